#pragma once

#include "verify/results/report.hpp"

namespace verify {

struct Tolerance {
    /// How much worse a figure may get, as a share of its old value; and how much the share of
    /// results with errors, or bounds, above any one size may grow.
    double margin = 0;
    bool same_bits = false;
};

struct Differences {
    std::vector<std::string> regressions{};
    std::vector<std::string> notes{}; ///< What could not be compared.
    std::uint64_t studies = 0;
    std::uint64_t spreads = 0;
    std::uint64_t figures = 0;
    std::uint64_t on_same_inputs = 0; ///< Studies.
    std::uint64_t with_same_bits = 0;
};

/// Throws std::runtime_error if the two cannot answer the question.
Differences compare(const Report& before, const Report& after, const Tolerance& tolerance);

/// Only what `compare` reads of its first report: small enough to keep under version control.
Report baseline_of(Report report);

} // namespace verify
