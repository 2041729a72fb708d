#pragma once

// The result of a run. report.json is this value, and every other rendering is drawn from it. That
// of `run` holds no clock and no path, so equal runs give equal files.

#include "verify/results/tally.hpp"

namespace verify {

struct EngineIdentity {
    std::string file{};
    std::string sha256{};
    std::string version{};
    std::string build_info{};
};

/// The value of `key=` in the build info, up to the next space; empty if it has none.
std::string build_field(const EngineIdentity& engine, const std::string& key);

/// None if the engine does not say.
std::optional<Version> version_of(const EngineIdentity& engine);

struct Shard {
    std::uint64_t index = 1; ///< From 1.
    std::uint64_t count = 1;
};

struct Settings {
    std::string profile{};
    std::uint64_t seed = 0;
    std::vector<std::string> only{};
    Shard shard{};
    Tiers tiers = Tiers::both;
    std::vector<std::string> required{}; ///< The globs of --require.
    bool engine_given = false;           ///< With --engine, which a replay then needs too.
};

struct StudyResult {
    std::string id{};
    std::string subject{};
    std::vector<std::string> fields{};
    std::uint64_t planned_cases = 0;
    bool in_this_version = true;
    Tally tally{};
};

/// The outcome of a slow check that runs apart: coverage, fuzzing, proofs and the like.
struct OutsideEvidence {
    struct Figure {
        std::string name{};
        std::string value{};
        std::string unit{};
        std::string target{};
        std::string note{};
    };

    std::string kind{};
    bool passed = false;
    std::string summary{};
    std::vector<Figure> figures{};
    std::string commit{};
    std::string sources{}; ///< The digest of the engine's sources that it was gathered on.
};

/// What a report on a user's model says first. The rest of its page is its studies' rows and plots.
/// Its claims' witnesses have no tokens, since `command` repeats them all.
struct ModelPage {
    struct Fact {
        std::string name{};
        std::string text{};
    };

    std::string title{};      ///< "Study of kepler.ode"
    std::string conclusion{}; ///< A sentence or two.
    std::string command{};
    std::vector<Fact> facts{};
};

struct Report {
    EngineIdentity engine{};
    std::vector<std::string> processors{};
    Settings settings{};
    bool stopped_early = false;
    bool tiered = false; ///< False in a report of release 1.0, whose claims state no tier.
    std::vector<StudyResult> studies{};
    std::map<std::string, OutsideEvidence> evidence{}; ///< By kind.
    std::optional<ModelPage> model{};
};

/// From the least to the most alarming.
enum class Status {
    not_in_this_version,
    not_implemented,
    not_run,
    held,
    unreached,
    stopped,
    violated
};

Status status_of(const Report& report, const StudyResult& study, const ClaimTally& claim);
std::string_view name_of(Status status);
std::string_view name_of(Evidence evidence);
std::string_view name_of(Tier tier);

constexpr bool is_failure(Status status) {
    return status > Status::held;
}

struct Totals {
    std::uint64_t claims = 0;
    std::uint64_t held = 0;
    std::uint64_t failed = 0;
    std::uint64_t cases = 0;
    std::uint64_t searched = 0;
    std::uint64_t not_implemented = 0; ///< Claims.
    std::uint64_t lost = 0;            ///< Cases, as is the next.
    std::uint64_t untried = 0;

    void add(const Report& report, const StudyResult& study);
};

Totals totals_of(const Report& report);

/// The functions that some claim needed and the engine lacks.
Functions not_implemented(const Report& report);

/// Replays a case of this report, from the directory that holds its engine. No token gives none.
std::string replay_command(const Report& report, std::string_view token);

} // namespace verify
