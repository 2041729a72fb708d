#include "bench/integrators/forces.hpp"

#include "bench/integrators/rates.hpp"
#include "verify/problems/solar_system.hpp"

namespace bench {
namespace {

using State = math_engine_motion_state_f64_t;

/// For the inertia (1, 2, 3), as a user who knows the principal axes would write it.
Acceleration top(const Body& body) {
    const V w = rotate(conjugate(body.orientation), body.spin);
    return {{}, rotate(body.orientation, V{-w.y * w.z, w.z * w.x, -1.0 / 3 * w.x * w.y})};
}

Acceleration kepler(const Body& body) {
    const double squared = dot(body.position, body.position);
    return {(-1 / (squared * std::sqrt(squared))) * body.position};
}

template <Acceleration Law(const Body&)>
[[gnu::flatten]] math_engine_status_t for_engine(double, const State* state, void*,
                                                 math_engine_vec3_f64_t* linear,
                                                 math_engine_vec3_f64_t* angular) {
    const Acceleration a = Law(Body::from(components_of(*state)));
    *linear = {a.linear.x, a.linear.y, a.linear.z};
    *angular = {a.angular.x, a.angular.y, a.angular.z};
    return MATH_ENGINE_STATUS_OK;
}

} // namespace

const Force ball_force{for_engine<ball>, for_peers<ball>};
const Force top_force{for_engine<top>, for_peers<top>};
const Force kepler_force{for_engine<kepler>, for_peers<kepler>};

math_engine_projectile_f64_t baseball() {
    math_engine_projectile_f64_t ball;
    math_engine_projectile_f64_init(1, &ball);
    ball.gravity_mps2.z = -9.81;
    ball.fluid_density_kg_per_m3 = 1.2;
    ball.reference_area_m2 = 0.00426;
    ball.characteristic_length_m = 0.0369;
    ball.mass_kg = 0.145;
    ball.spin_decay_per_second = 0.04;
    ball.coefficients = {0.35, 0, 0.4};
    return ball;
}

math_engine_status_t springs(double, const double* position, const double*, std::size_t count,
                             void*, double* out_acceleration) {
    for (std::size_t i = 0; i < count; ++i) {
        out_acceleration[i] = -position[i];
    }
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t central_pull(double, const double* position, std::size_t, void*,
                                  double* out_acceleration) {
    const double x = position[0];
    const double y = position[1];
    const double square = x * x + y * y;
    const double pull = -1 / (square * std::sqrt(square));
    out_acceleration[0] = pull * x;
    out_acceleration[1] = pull * y;
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t planets_pull(double, const double* position, std::size_t, void*,
                                  double* out_acceleration) {
    verify::problems::solar_system::accelerate(position, out_acceleration);
    return MATH_ENGINE_STATUS_OK;
}

State state_of(std::span<const double> y) {
    State state;
    math_engine_motion_state_f64_init(1, &state);
    state.position_m = {y[0], y[1], y[2]};
    state.linear_velocity_mps = {y[3], y[4], y[5]};
    state.orientation = {y[6], y[7], y[8], y[9]};
    state.angular_velocity_radps = {y[10], y[11], y[12]};
    return state;
}

Components components_of(const State& state) {
    const auto& x = state.position_m;
    const auto& v = state.linear_velocity_mps;
    const auto& q = state.orientation;
    const auto& spin = state.angular_velocity_radps;
    return {x.x, x.y, x.z, v.x, v.y, v.z, q.w, q.x, q.y, q.z, spin.x, spin.y, spin.z};
}

} // namespace bench
