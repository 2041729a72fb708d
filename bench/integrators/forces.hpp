// The forces that are raced. Each is written once, and wrapped for the engine and for the peers in
// a translation unit of its own, so that every contender pays for one call that is not inlined.
#pragma once

#include <math_engine/math_engine_dynamics.h>
#include <math_engine/math_engine_forces.h>
#include <math_engine/math_engine_ode.h>

#include <array>
#include <span>

namespace bench {

/// Position, velocity, orientation and spin.
using Components = std::array<double, 13>;

struct Force {
    math_engine_rigid_acceleration_f64_fn for_engine;
    /// The rates of all components. An orientation is used as it comes, not normalised.
    void (*for_peers)(const double* y, double* rates);
    /// A system that is no rigid body has this in place of `for_engine`.
    math_engine_ode_rate_f64_fn for_general_solver = nullptr;
};

extern const Force ball_force;
extern const Force top_force;
extern const Force kepler_force;

/// The Ball's force, for the engine's ready-made projectile.
math_engine_projectile_f64_t baseball();

/// a = -x.
math_engine_status_t springs(double time, const double* position, const double* velocity,
                             std::size_t count, void* user_data, double* out_acceleration);

/// Accelerations: of a plane orbit about a unit mass, and of the outer solar system.
math_engine_status_t central_pull(double time, const double* position, std::size_t count,
                                  void* user_data, double* out_acceleration);
math_engine_status_t planets_pull(double time, const double* position, std::size_t count,
                                  void* user_data, double* out_acceleration);

math_engine_motion_state_f64_t state_of(std::span<const double> y);
Components components_of(const math_engine_motion_state_f64_t& state);

} // namespace bench
