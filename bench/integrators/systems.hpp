// The systems on which the general solver is raced. Like the forces, each costs every contender one
// call that is not inlined.
#pragma once

#include "bench/integrators/forces.hpp"
#include "verify/problems/problem.hpp"

namespace bench {

struct System {
    const char* id;
    verify::problems::Problem problem;
    std::vector<std::size_t> components; ///< Those of the problem that move, if not all do.
    Force force;
    /// True errors are multiples of this. It is as small as rounding lets every contender go.
    double error_scale;
};

std::vector<System> systems();

/// y' = -y, for any number of states.
math_engine_status_t decay(double time, const double* state, std::size_t count, void* user_data,
                           double* out_rate);

} // namespace bench
