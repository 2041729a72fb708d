#include "verify/oracles/integrator.hpp"

#include "verify/abi/fresh.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace verify::dynamics {

Study study_of(const Integrator& integrator, const std::string& topic, Study study,
               void (*judge)(const Integrator&, const Engine&, const Input&, Findings&)) {
    study.id = std::string("dynamics.") + integrator.id + "." + topic;
    study.subject = integrator.subject();
    study.judge = std::bind_front(judge, std::cref(integrator));
    return study;
}

math_engine_vec3_f64_t to_vec3(const Vector<double>& v) {
    return {v.x, v.y, v.z};
}

math_engine_motion_state_f64_t to_motion_state(std::span<const double> components) {
    const auto [position, velocity, q, spin] = RigidState<double>::from(components);
    math_engine_motion_state_f64_t state{};
    state.struct_size = sizeof state;
    state.struct_version = MATH_ENGINE_MOTION_STATE_F64_VERSION_1;
    state.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    state.frame_id = frame_id;
    state.position_m = to_vec3(position);
    state.linear_velocity_mps = to_vec3(velocity);
    state.orientation = {q.w, q.v.x, q.v.y, q.v.z};
    state.angular_velocity_radps = to_vec3(spin);
    return state;
}

RigidState<double> to_rigid_state(const math_engine_motion_state_f64_t& state) {
    return {Vector<double>::from(state.position_m), Vector<double>::from(state.linear_velocity_mps),
            Quaternion<double>::from(state.orientation),
            Vector<double>::from(state.angular_velocity_radps)};
}

Acceleration<double> accelerations_of(const math_engine_motion_state_f64_t& state) {
    return {Vector<double>::from(state.linear_acceleration_mps2),
            Vector<double>::from(state.angular_acceleration_radps2)};
}

bool is_valid(const math_engine_motion_state_f64_t& state) {
    const std::vector<double> components = to_rigid_state(state).components();
    math_engine_motion_state_f64_t rebuilt = to_motion_state(components);
    rebuilt.linear_acceleration_mps2 = state.linear_acceleration_mps2;
    rebuilt.angular_acceleration_radps2 = state.angular_acceleration_radps2;
    const long double length = norm(Quaternion<long double>::from(state.orientation));
    return same_bits(state, rebuilt) && std::abs(length - 1) <= 4 * unit_roundoff &&
           std::all_of(components.begin(), components.end(),
                       [](double x) { return std::isfinite(x); });
}

std::vector<double> substep_ends(std::span<const Evaluation> log) {
    std::vector<double> ends;
    for (auto call = log.begin() + 1; call != log.end(); ++call) {
        const Acceleration<double> accepted = accelerations_of(call->body);
        if (!same_bits(accepted, accelerations_of(call[-1].body))) {
            const auto source =
                std::find_if(std::reverse_iterator(call), log.rend(),
                             [&](const Evaluation& it) { return same_bits(it.answer, accepted); });
            ends.push_back(source == log.rend() ? NAN : source->time);
        }
    }
    ends.push_back(std::ranges::max(log, {}, &Evaluation::time).time);
    return ends;
}

Driver::Driver(const Engine& library, const Integrator& method, Problem solved, std::uint32_t mode)
    : engine(library), integrator(method), problem(std::move(solved)),
      context(abi::default_context(mode)), request(abi::versioned<decltype(request)>()),
      result(abi::versioned<decltype(result)>()) {
    request.method = integrator.method;
    request.requested_step_seconds = 0.01;
    integrator.space.load(*this);
}

math_engine_status_t Driver::step() {
    const math_engine_status_t status = integrator.space.step(*this);
    if (status == MATH_ENGINE_STATUS_OK) {
        request.local_start_seconds = result.local_end_seconds;
    }
    return status;
}

math_engine_status_t Driver::step(double seconds) {
    request.requested_step_seconds = seconds;
    return step();
}

math_engine_status_t Driver::march(std::uint64_t steps, double seconds) {
    math_engine_status_t status = MATH_ENGINE_STATUS_OK;
    for (std::uint64_t i = 0; i < steps && status == MATH_ENGINE_STATUS_OK; ++i) {
        status = step(seconds);
    }
    return status;
}

void Driver::set_boundary(double seconds) {
    request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
    request.event_boundary_local_seconds = seconds;
}

void Driver::set_tolerance(double tolerance) {
    context.absolute_tolerance = tolerance;
    context.relative_tolerance = tolerance;
}

} // namespace verify::dynamics
