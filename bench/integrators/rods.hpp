// A body under gravity, as a user would write it for each step: its weight for the inertial step,
// and Euler's equations in principal axes for the rigid one.
#pragma once

#include <math_engine/math_engine_inertial.h>

#include <type_traits>

namespace bench {

inline constexpr math_engine_inertia_f64_t rod_inertia{2e-4, 0.0834, 0.0835, 0, 0, 0};

std::remove_pointer_t<math_engine_load_f64_fn> weight;
std::remove_pointer_t<math_engine_batch_load_f64_fn> weights;
std::remove_pointer_t<math_engine_rigid_acceleration_f64_fn> falling_rod;
std::remove_pointer_t<math_engine_batch_acceleration_f64_fn> falling_rods;

} // namespace bench
