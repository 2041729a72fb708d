// The systems on which the general solver is raced. Like the forces, each costs every contender one
// call that is not inlined.
#pragma once

#include "bench/integrators/equal_error.hpp"
#include "verify/problems/problem.hpp"

namespace bench {

struct System {
    const char* id;
    verify::problems::Problem problem;
    std::vector<std::size_t> components; ///< Those of the problem that move, if not all do.
    Force force;
    /// True errors are multiples of this. It is as small as rounding lets every contender go.
    double error_scale;

    Task task() const;
    TrueError true_error() const;
};

std::vector<System> systems();

/// Each has the id of a file in examples/models, and that file's order of states. The spans are
/// short enough for rounding to let rk8pd reach a true error of 1e-13.
std::vector<System> modelled_systems();

/// y' = -y, for any number of states.
math_engine_status_t decay(double time, const double* state, std::size_t count, void* user_data,
                           double* out_rate);

} // namespace bench
