// The ready-made stop at a plane, whose function along a substep is a known polynomial.
#pragma once

#include "trajectory/path.hpp"
#include "trajectory/request.hpp"

namespace math_engine::trajectory {

inline bool is_plane(const StopCondition& condition) {
    return condition.function == math_engine_plane_stop_f64;
}

/// Whether the condition is a valid plane, and the whole substep is well clear of its surface.
bool stays_clear_of_plane(const Path& path, const StopCondition& condition);

} // namespace math_engine::trajectory
