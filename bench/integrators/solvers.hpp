// The engine and its peers behind one interface. Whatever a solver allocates, it allocates once.
#pragma once

#include "bench/integrators/forces.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace bench {

/// From time 0, in `calls` equal intervals.
struct Task {
    Force force;
    std::vector<double> start;
    double duration;
    int calls = 1;
    double loosest_tolerance = 0.01; ///< That is worth trying.
    double longest_step = 0;         ///< For the general solver; 0 keeps its default.
    double tightest_tolerance = 1e-15;
    std::vector<double> true_errors{1e-6, 1e-7, 1e-8, 1e-9}; ///< At which solvers are matched.
};

struct Answer {
    std::vector<double> end;
    std::uint64_t evaluations; ///< 0 from a solver that does not count them.

    Answer(std::span<const double> state, std::uint64_t count)
        : end(state.begin(), state.end()), evaluations(count) {}
};

/// The tolerance is both the absolute and the relative one. A fixed method ignores it.
using Solver = std::function<Answer(double tolerance)>;

/// What the peers that need one are given as a first step, s.
inline constexpr double first_step = 0.01;

Solver rigid_step(std::uint32_t method, const Task& task);
Solver general_solver(std::uint32_t method, const Task& task);

Solver odeint_rk4(const Task& task);
/// It keeps its step size and its last stage from one interval to the next.
Solver odeint_dopri5(const Task& task);
Solver odeint_fehlberg78(const Task& task);
Solver odeint_bulirsch_stoer(const Task& task);
Solver gsl_rk8pd(const Task& task);
Solver sundials_dormand_prince(const Task& task);
/// Velocities by Euler's rule, then the pose by btTransformUtil::integrateTransform.
Solver bullet_semi_implicit(const Task& task);

} // namespace bench
