// The observed order of a method. Every halving of the step counts, from a first step that is fixed
// beforehand down to where rounding takes over: a best or a fitted slope would hide a fault.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "verify/framework/findings.hpp"
#include "verify/problems/problem.hpp"

namespace verify::ode {

struct Convergence {
    static constexpr std::uint64_t checkpoints = 4;

    std::string subject;
    std::uint32_t order;
    std::uint64_t fewest_steps; ///< Where the asymptotic range begins.
    /// What one rounding in each of so many steps adds up to.
    std::function<double(double steps)> rounding_floor;
    /// The states after each equal part of a run in so many steps, or none if it failed.
    std::function<std::vector<std::vector<double>>(std::uint64_t steps)> march;
    bool drawn;
};

/// Judges one claim for each of the problem's groups.
void judge_convergence(const Convergence& study, const problems::Problem& problem,
                       const problems::Solution& truth, Findings& findings);

Claim convergence_claim(std::uint32_t order, const char* group);

} // namespace verify::ode
