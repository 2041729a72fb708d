// A tolerance means something different to every solver, so they are compared at equal true error.
#pragma once

#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"

namespace bench {

/// Of a final state.
using TrueError = std::function<double(std::span<const double> end)>;

struct Rival {
    const char* name;
    std::function<Solver(const Task&)> make;
};

/// Times one run at each tolerance.
Loop solve_each(const Solver& solver, const std::vector<double>& tolerances);

/// The note gives the evaluations of the engine and of the first rival.
Field at_equal_error(const Solver& ours, const Task& task, const TrueError& true_error,
                     const std::vector<Rival>& rivals);

} // namespace bench
