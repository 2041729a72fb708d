#include "verify/oracles/integrator.hpp"

#include "verify/abi/fresh.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace verify::dynamics {
namespace {

/// In doubles, by method.
constexpr std::array<std::size_t, 7> rigid_workspace_counts{130, 1, 1, 1, 78, 130, 260};

bool all_nan(std::span<const double> values) {
    return std::all_of(values.begin(), values.end(), [](double x) { return std::isnan(x); });
}

std::vector<double> join(std::span<const double> first, std::span<const double> second) {
    std::vector<double> both(first.begin(), first.end());
    both.insert(both.end(), second.begin(), second.end());
    return both;
}

} // namespace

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

Driver::Driver(const Engine& engine, const Integrator& integrator, Problem solved,
               std::uint32_t mode)
    : problem(std::move(solved)), context(abi::default_context(mode)),
      request(abi::versioned<decltype(request)>()), result(abi::versioned<decltype(result)>()),
      engine_(engine), integrator_(integrator) {
    request.method = integrator.method;
    request.requested_step_seconds = 0.01;
    if (integrator.rigid) {
        body = to_motion_state(problem.start);
        workspace_.resize(rigid_workspace_counts.at(integrator.method));
    } else {
        const auto middle = problem.start.begin() + std::ssize(problem.start) / 2;
        position.assign(problem.start.begin(), middle);
        velocity.assign(middle, problem.start.end());
        workspace_.resize(4 * position.size());
    }
}

math_engine_status_t Driver::step() {
    const math_engine_status_t status = integrator_.rigid ? rigid_step() : second_order_step();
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

std::vector<double> Driver::state() const {
    return integrator_.rigid ? to_rigid_state(body).components() : join(position, velocity);
}

math_engine_status_t Driver::accelerate_body(double time,
                                             const math_engine_motion_state_f64_t* state,
                                             void* driver, math_engine_vec3_f64_t* linear,
                                             math_engine_vec3_f64_t* angular) {
    Driver& self = *static_cast<Driver*>(driver);
    const RigidState<double> seen = to_rigid_state(*state);
    const Acceleration<double> answer = self.problem.rigid_force(time, seen);
    ++self.evaluations;
    if (self.logging) {
        const bool blank =
            all_nan({{linear->x, linear->y, linear->z, angular->x, angular->y, angular->z}});
        self.log.push_back({time, seen.components(), blank, *state, answer});
    }
    *linear = to_vec3(answer.linear);
    *angular = to_vec3(answer.angular);
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t Driver::accelerate(double time, const double* x, const double* v,
                                        std::size_t count, void* driver, double* a) {
    Driver& self = *static_cast<Driver*>(driver);
    ++self.evaluations;
    if (self.logging) {
        self.log.push_back({time, join({x, count}, {v, count}), all_nan({a, count})});
    }
    self.problem.second_order_force(time, {x, count}, {v, count}, {a, count});
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t Driver::rigid_step() {
    math_engine_motion_state_f64_t next;
    std::memset(&next, 0xa5, sizeof next); // So that a field left unwritten shows.
    const math_engine_status_t status =
        ENGINE_FUNCTION(engine_, math_engine_rigid_integrator_step_f64)(
            accelerate_body, this, &body, &request, &context, workspace_.data(), workspace_.size(),
            &next, &result);
    if (status == MATH_ENGINE_STATUS_OK) {
        body = next;
    }
    return status;
}

math_engine_status_t Driver::second_order_step() {
    const std::size_t count = position.size();
    const bool reads_previous = &integrator_ == &position_verlet;
    if (reads_previous && previous.empty()) {
        const double h = request.requested_step_seconds;
        previous.resize(count);
        problem.second_order_force(time(), position, velocity, previous);
        for (std::size_t i = 0; i < count; ++i) {
            previous[i] = position[i] - h * (velocity[i] - h * previous[i] / 2);
        }
    }
    for (std::vector<double>* output : {&next_position_, &next_velocity_, &next_previous_}) {
        output->assign(count, NAN);
    }
    const math_engine_status_t status = ENGINE_FUNCTION(engine_, math_engine_second_order_step_f64)(
        accelerate, this, position.data(), velocity.data(),
        previous.empty() ? nullptr : previous.data(), count, &request, &context, workspace_.data(),
        workspace_.size(), next_position_.data(), next_velocity_.data(), next_previous_.data(),
        &result);
    if (status == MATH_ENGINE_STATUS_OK) {
        position.swap(next_position_);
        velocity.swap(next_velocity_);
        previous.swap(next_previous_);
    }
    return status;
}

} // namespace verify::dynamics
