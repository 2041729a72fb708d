#pragma once

// What the cases of one study came to. A tally's size does not grow with their number, and
// merging is exact, commutative and associative.

#include "verify/framework/study.hpp"
#include "verify/results/histogram.hpp"

#include <optional>

namespace verify {

struct Measurement {
    double value = 0;
    double limit = 0;
    double load = 0; ///< As in Findings::Check.
    bool minimum = false;
};

/// One check of one case, kept to stand for the rest.
struct Witness {
    bool passed = true;
    std::optional<Measurement> measurement{};
    std::string what{};
    std::string token{};
};

/// Whether the limit is a minimum. Release 1.0 did not record it, but the verdict tells.
inline bool is_minimum(const Measurement& measured, bool passed) {
    return measured.minimum ||
           (passed ? measured.value > measured.limit : measured.value < measured.limit);
}

/// Violations outrank passes, and then the heavier load outranks the lighter.
inline std::pair<bool, double> severity(bool passed, const std::optional<Measurement>& measured) {
    return {!passed, measured ? measured->load : -1};
}
inline std::pair<bool, double> severity(const Witness& witness) {
    return severity(witness.passed, witness.measurement);
}

/// Names of functions, sorted and distinct.
using Functions = std::vector<std::string>;

struct ClaimTally {
    Claim claim{};
    std::uint64_t cases = 0;
    std::uint64_t violations = 0; ///< In cases, those of the search included.
    std::optional<Witness> worst{};
    double sampled_load = 0; ///< The heaviest before the search.
    Functions lacks{};       ///< Those whose absence kept a case from reaching the claim.
};

struct Spread {
    Histogram ulps{};
    double worst = 0;
};

struct Accuracy {
    Cloud bounds{};
    std::map<std::string, Spread, std::less<>> regions{};
};

struct FigureTally {
    Figure figure{};
    std::uint64_t inputs = 0; ///< A hash of the cases that gave it.
};

struct Plot {
    std::uint64_t case_index = 0;
    Chart chart{};
    Series series{};
};

struct Row {
    std::uint64_t case_index = 0;
    Table table{};
    std::vector<std::string> cells{};
};

/// An input whose judging did not end: a crash, a hang, an exit or an exception.
struct Stop {
    std::uint64_t block = 0;
    std::string reason{};
    std::string token{};
    bool in_search = false;
};

struct Tally {
    std::uint64_t cases = 0;
    std::uint64_t searched = 0; ///< Further inputs, tried by the worst-case search.
    std::uint64_t inputs = 0;   ///< Sums of hashes, one for each case.
    std::uint64_t results = 0;
    std::optional<Stop> stop{}; ///< The first among the cases, or else in the search.
    std::uint64_t lost = 0;     ///< Cases that ended in a stop.
    std::uint64_t untried = 0;  ///< Cases of blocks that were given up after too many stops.
    Functions functions{};      ///< Those that the judge called.
    std::vector<ClaimTally> claims{};
    std::map<std::string, Accuracy, std::less<>> accuracy{}; ///< By subject.
    std::map<std::string, FigureTally> figures{};            ///< By name.
    std::vector<Plot> plots{};
    std::vector<Row> rows{};
};

Tally empty_tally(const std::vector<Claim>& claims);

/// Adds a claim that has one case.
void judge_once(Tally& tally, const Claim& claim, Witness witness);

bool has_failure(const Tally& tally);

void merge(Functions& sum, const Functions& more);
void merge(ClaimTally& sum, const ClaimTally& more);
void merge(Accuracy& sum, const Accuracy& more);
void merge(std::map<std::string, FigureTally>& sum, const FigureTally& more);
/// Both must be of the same study. Of two stops in one block, that of `sum` stands.
void merge(Tally& sum, const Tally& more);

/// Puts plots and rows in the order of their cases, and drops repeats and any past the limit.
void settle_exhibits(Tally& tally);

} // namespace verify
