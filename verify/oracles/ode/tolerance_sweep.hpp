// What a tolerance buys from an adaptive method, and at what cost.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "verify/framework/findings.hpp"

namespace verify::ode {

struct Outcome {
    double tolerance;
    double error; ///< The largest true error at the end.
    std::uint64_t evaluations;
    std::uint64_t accepted;
    std::uint64_t rejected;
    double largest_error_norm;
};

struct ToleranceSweep {
    std::string problem;
    const char* method;
    std::uint32_t order;
    bool proportional; ///< Whether the error is claimed to follow the tolerance.
    double rounding_floor;
    /// Nothing if the run failed.
    std::function<std::optional<Outcome>(double tolerance)> solve;
    bool drawn;
};

Chart tolerance_chart(const std::string& problem);

/// Solves at each power of ten from 1e-5 to 1e-12, and judges `tolerance_claims`.
void judge_tolerances(const ToleranceSweep& sweep, Findings& findings);

std::vector<Claim> tolerance_claims(bool proportional);

} // namespace verify::ode
