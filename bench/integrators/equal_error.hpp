// A tolerance means something different to every solver, so they are compared at equal true error.
#pragma once

#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"

namespace bench {

/// Of a final state. Solvers are matched where it is 1e-6, 1e-7, 1e-8 and 1e-9.
using TrueError = std::function<double(std::span<const double> end)>;

struct Rival {
    const char* name;
    Solver (*make)(const Task&);
};

/// Times one run at each tolerance.
Loop solve_each(const Solver& solver, const std::vector<double>& tolerances);

/// The note gives the evaluations of the engine and of the first rival.
Field at_equal_error(const Solver& ours, const Task& task, const TrueError& true_error,
                     const std::vector<Rival>& rivals);

} // namespace bench
