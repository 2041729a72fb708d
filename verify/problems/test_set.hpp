// The problems on which every method of the general solver is studied.
#pragma once

#include "verify/problems/problem.hpp"

namespace verify::problems {

/// σ = 10, ρ = 28 and β = 8/3, for 4 s.
Problem lorenz();

/// Euler's equations alone, for the moments of inertia 1, 2 and 3.
Problem free_body();

/// A spinning baseball, from the bat until just after it lands.
Problem fly_ball();
inline constexpr double fly_ball_landing = 5.410251948029569;

/// A week of a circular orbit at 400 km and 51.6°, with J2 and drag, from an ascending node. In km.
Problem low_orbit();

/// The true solution of a problem, and how large an error in its start or its steps can become.
struct Truth {
    explicit Truth(const Problem& problem);

    Solution solution;
    /// The change of the final state for a relative change of the start, or else the state's size.
    double sensitivity;
};

struct TestProblem {
    Problem problem;
    /// A power of two: how long the start takes to change by about its own size.
    double time_scale;
    /// Fixed steps that give the whole problem a few digits.
    double step_count;
    /// A surface that the solution crosses: where this component has this value.
    std::size_t component;
    double level;
};

const std::vector<TestProblem>& test_set();

/// Found once in each process.
const Truth& truth_of(std::size_t index);

} // namespace verify::problems
