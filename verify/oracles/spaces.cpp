// How a driver steps a rigid body, and how it steps positions and velocities.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics {
namespace {

constexpr std::array both_accelerations{&Acceleration<double>::linear,
                                        &Acceleration<double>::angular};

bool all_nan(std::span<const double> values) {
    return std::all_of(values.begin(), values.end(), [](double x) { return std::isnan(x); });
}

std::vector<double> join(std::span<const double> first, std::span<const double> second) {
    std::vector<double> both(first.begin(), first.end());
    both.insert(both.end(), second.begin(), second.end());
    return both;
}

void load_body(Driver& driver) {
    constexpr std::array<std::size_t, 7> workspace_counts{130, 1, 1, 1, 78, 130, 260};
    driver.body = to_motion_state(driver.problem.start);
    driver.workspace.resize(workspace_counts.at(driver.integrator.method));
}

math_engine_status_t step_body(Driver& driver) {
    math_engine_motion_state_f64_t next;
    std::memset(&next, 0xa5, sizeof next); // So that a field left unwritten shows.
    const math_engine_status_t status =
        ENGINE_FUNCTION(driver.engine, math_engine_rigid_integrator_step_f64)(
            Driver::accelerate_body, &driver, &driver.body, &driver.request, &driver.context,
            driver.workspace.data(), driver.workspace.size(), &next, &driver.result);
    if (status == MATH_ENGINE_STATUS_OK) {
        driver.body = next;
    }
    return status;
}

math_engine_status_t accelerate_points(double time, const double* x, const double* v,
                                       std::size_t count, void* driver, double* a) {
    Driver& self = *static_cast<Driver*>(driver);
    ++self.evaluations;
    if (self.logging) {
        self.log.push_back({time, join({x, count}, {v, count}), all_nan({a, count})});
    }
    self.problem.second_order_force(time, {x, count}, {v, count}, {a, count});
    return MATH_ENGINE_STATUS_OK;
}

void load_points(Driver& driver) {
    const std::vector<double>& start = driver.problem.start;
    const auto middle = start.begin() + std::ssize(start) / 2;
    driver.position.assign(start.begin(), middle);
    driver.velocity.assign(middle, start.end());
    driver.workspace.resize(4 * driver.position.size());
}

math_engine_status_t step_points(Driver& driver) {
    std::vector<double>& position = driver.position;
    std::vector<double>& velocity = driver.velocity;
    std::vector<double>& previous = driver.previous;
    const std::size_t count = position.size();
    if (&driver.integrator == &position_verlet && previous.empty()) {
        const double h = driver.request.requested_step_seconds;
        previous.resize(count);
        driver.problem.second_order_force(driver.time(), position, velocity, previous);
        for (std::size_t i = 0; i < count; ++i) {
            previous[i] = position[i] - h * (velocity[i] - h * previous[i] / 2);
        }
    }
    for (auto* output : {&driver.next_position, &driver.next_velocity, &driver.next_previous}) {
        output->assign(count, NAN);
    }
    const math_engine_status_t status =
        ENGINE_FUNCTION(driver.engine, math_engine_second_order_step_f64)(
            accelerate_points, &driver, position.data(), velocity.data(),
            previous.empty() ? nullptr : previous.data(), count, &driver.request, &driver.context,
            driver.workspace.data(), driver.workspace.size(), driver.next_position.data(),
            driver.next_velocity.data(), driver.next_previous.data(), &driver.result);
    if (status == MATH_ENGINE_STATUS_OK) {
        position.swap(driver.next_position);
        velocity.swap(driver.next_velocity);
        previous.swap(driver.next_previous);
    }
    return status;
}

} // namespace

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

constinit const Space rigid_space{
    .name = "Rigid step",
    .fit = [](const Problem& body) { return body; },
    .accelerations = both_accelerations,
    .coupled = [](std::size_t, double damping) { return tumbler(damping); },
    .conservative = top,
    .load = load_body,
    .step = step_body,
    .state = [](const Driver& driver) { return to_rigid_state(driver.body).components(); },
    .twin = [](Stepper& stepper, Method method, double time, double step,
               std::span<const double> state, std::span<const double>,
               double) { return stepper.rigid(method, time, step, state); }};

constinit const Space second_order_space{
    .name = "Second-order step",
    .fit = [](const Problem& body) { return body.translation(); },
    .accelerations = std::span(both_accelerations).first(1),
    .coupled = ring,
    .conservative = [] { return oscillator().translation(); },
    .load = load_points,
    .step = step_points,
    .state = [](const Driver& driver) { return join(driver.position, driver.velocity); },
    .twin =
        [](Stepper& stepper, Method method, double time, double step, std::span<const double> state,
           std::span<const double> previous, double spacing) {
            return stepper.second_order(method, time, step, state, previous, spacing);
        }};

} // namespace verify::dynamics
