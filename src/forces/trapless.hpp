// The ready-made forces for a caller that knows the traps to be off, so that a step reads the
// control word once and not at each evaluation.
#pragma once

#include <math_engine/math_engine_dynamics.h>
#include <math_engine/math_engine_forces.h>

#include <type_traits>

namespace math_engine::forces {

using Force = std::remove_pointer_t<math_engine_rigid_acceleration_f64_fn>;

Force trapless_projectile;
Force trapless_rigid_body;

/// Any other callback is returned as it is.
inline Force* trapless(Force* callback) {
    return callback == math_engine_projectile_acceleration_f64   ? trapless_projectile
           : callback == math_engine_rigid_body_acceleration_f64 ? trapless_rigid_body
                                                                 : callback;
}

} // namespace math_engine::forces
