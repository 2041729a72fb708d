#include "verify/workload/scene.hpp"

namespace verify::workload {
namespace {

using Vector = math_engine_vec3_f64_t;

Vector operator*(double factor, const Vector& v) {
    return {factor * v.x, factor * v.y, factor * v.z};
}

} // namespace

Scene::Scene(Ledger& into, Numbers& numbers, const Context& shared)
    : ledger(into), context(shared) {
    numbers.keep_everyday();
    initial = draw_state(ledger, numbers);
    method = numbers.pick(std::array{MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64,
                                     MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64});
    start = numbers.pick(std::array{0.0, 0.0, -0.7, 1e6});
    duration = numbers.scale(-4, 2);
    moment_ = start + numbers.fraction() * duration;
    const bool careless = numbers.chance(0.15); // Then the turn alone limits a substep.
    context.absolute_tolerance = careless ? numbers.scale(0, 10) : numbers.scale(-36, -4);
    context.relative_tolerance = numbers.chance(0.3) ? 0 : numbers.scale(-36, -8);
    context.maximum_step_seconds = numbers.chance(0.7) ? 0 : duration / numbers.integer(1, 10);

    force_ = static_cast<Force>(numbers.integer(0, static_cast<int>(Force::stiffening)));
    Vector& spin = initial.angular_velocity_radps;
    switch (force_) {
    case Force::thruster: // The torque moves the axis at about the rate where method 6 changes
                          // chart.
        spin = numbers.scale(0, 10) * spin;
        strength_ = numbers.scale(-30, 0);
        torque_.y = numbers.chance(0.5) ? 0 : numbers.scale(-10, -5) * spin.x * spin.x;
        break;
    case Force::spin_up:
        torque_ = numbers.scale(0, 14) * spin;
        break;
    case Force::kick:
        strength_ = numbers.scale(0, 120);
        break;
    case Force::stiffening:
        strength_ = numbers.scale(0, 12);
        break;
    default:
        spin = numbers.pick(std::array{0.0, 0.125, 1.0}) * spin;
    }
}

math_engine_status_t Scene::accelerate(double time, const State* state, void* scene,
                                       Vector* out_linear, Vector* out_angular) {
    const Scene& self = *static_cast<const Scene*>(scene);
    self.ledger.add(time, *state);
    const Vector& x = state->position_m;
    const Vector& v = state->linear_velocity_mps;
    const math_engine_quat_f64_t& q = state->orientation;
    const double squared_radius = x.x * x.x + x.y * x.y + x.z * x.z;
    Vector& a = *out_linear = {0, 0, -8};
    *out_angular = self.torque_;
    switch (self.force_) {
    case Force::orbit:
        a = -400 / (squared_radius * root(squared_radius)) * x;
        break;
    case Force::tumble:
        a = {q.w - x.x, time - self.start - x.y, -v.z};
        *out_angular = -8 * Vector{q.x, 2 * q.y, 3 * q.z};
        break;
    case Force::thruster:
        a.x = self.strength_ * (q.w * q.y + q.x * q.z);
        break;
    case Force::kick:
        a.y = time < self.moment_ ? 0 : self.strength_;
        break;
    case Force::wall:
        a.x = root(self.initial.position_m.x + 1 - x.x);
        break;
    case Force::pole:
        a.x = 4 + v.x * v.x;
        break;
    case Force::stiffening:
        a = -self.strength_ * squared_radius * x;
        break;
    default:
        break;
    }
    return MATH_ENGINE_STATUS_OK;
}

void run_substeps(Ledger& ledger, Numbers& numbers, const Context& context) {
    Scene scene(ledger, numbers, context);
    scene.context.max_evaluations = numbers.chance(0.1) ? 3000 : 300;
    math_engine_integrator_step_request_f64_t request;
    CALL(math_engine_integrator_step_request_f64_init, scene.method, &request);
    request.local_start_seconds = scene.start;
    request.requested_step_seconds = scene.duration;
    math_engine_integrator_step_result_f64_t result;
    CALL(math_engine_integrator_step_result_f64_init, &result);
    std::array<double, 1024> workspace;
    State end{};
    CALL(math_engine_rigid_integrator_step_f64, Scene::accelerate, &scene, &scene.initial, &request,
         &scene.context, workspace.data(), workspace.size(), &end, &result);
    ledger.add(end, result);
}

} // namespace verify::workload
