// Many steps of a symmetric splitting of x'' = a(t, x), in high precision.
#pragma once

#include "reference/dynamics/system.hpp"

namespace reference::dynamics {

/// Order 2 is velocity Verlet; 4, 6 and 8 are the symplectic methods. The state is the positions
/// and then the velocities, and the steps divide the time from `start` to `end` equally.
std::vector<Wide> split(const System& system, unsigned order, double start, double end,
                        std::size_t step_count, std::span<const double> state);

} // namespace reference::dynamics
