#include "verify/oracles/trajectory.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace verify::dynamics {

std::vector<double> components_of(const math_engine_motion_state_f64_t& state) {
    return to_rigid_state(state).components();
}

Trajectory::Trajectory(const Engine& engine, const Integrator& integrator, const Problem& problem,
                       double tolerance)
    : driver(engine, integrator, problem), engine_(engine) {
    request.method = integrator.method;
    request.local_end_seconds = problem.duration;
    driver.set_tolerance(tolerance);
}

math_engine_stop_condition_f64_t& Trajectory::stop_when(Condition condition,
                                                        std::uint32_t direction) {
    const auto ask = [](double time, const math_engine_motion_state_f64_t* state, void* data,
                        double* value) -> math_engine_status_t {
        const Watch& watch = *static_cast<const Watch*>(data);
        watch.owner->conditions_saw_valid_states &= is_valid(*state);
        *value = watch.condition(time, to_rigid_state(*state));
        return MATH_ENGINE_STATUS_OK;
    };
    watches_.push_back({std::move(condition), this});
    auto& added = conditions_.emplace_back(abi::versioned<math_engine_stop_condition_f64_t>());
    added.direction = direction;
    added.function = ask;
    added.user_data = &watches_.back();
    added.surface_tolerance = 1e-9;
    return added;
}

math_engine_stop_condition_f64_t& Trajectory::stop_at(math_engine_plane_f64_t& plane,
                                                      std::uint32_t direction) {
    auto& added = stop_when({}, direction);
    added.function = ENGINE_FUNCTION(engine_, math_engine_plane_stop_f64);
    added.user_data = &plane;
    return added;
}

void Trajectory::sample_evenly(std::size_t count) {
    const double duration = request.local_end_seconds - request.local_start_seconds;
    for (std::size_t left = count; left-- > 0;) {
        sample_times.push_back(request.local_end_seconds -
                               duration * static_cast<double>(left) / static_cast<double>(count));
    }
}

void Trajectory::use_force(math_engine_rigid_acceleration_f64_fn force, void* description) {
    force_ = force;
    description_ = description;
}

math_engine_status_t Trajectory::run(std::optional<std::size_t> log_capacity) {
    samples.resize(sample_times.size());
    request.sample_times_seconds = sample_times.data();
    request.sample_count = sample_times.size();
    request.stop_conditions = conditions_.data();
    request.stop_condition_count = conditions_.size();
    std::vector<double> workspace(MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64, NAN);
    auto* const kept = keeps_progress ? &progress : nullptr;
    if (!log_capacity) {
        return ENGINE_FUNCTION(engine_, math_engine_trajectory_integrate_f64)(
            force_, description_, &driver.body, &request, &driver.context, workspace.data(),
            workspace.size(), kept, samples.data(), &end, &result);
    }
    records.resize(*log_capacity);
    recorded_states.resize(*log_capacity);
    auto log = abi::versioned<math_engine_trajectory_event_log_f64_t>();
    log.records = records.data();
    log.states = recorded_states.data();
    log.capacity = *log_capacity;
    const math_engine_status_t status = ENGINE_FUNCTION(engine_, math_engine_trajectory_record_f64)(
        force_, description_, &driver.body, &request, &driver.context, workspace.data(),
        workspace.size(), kept, &log, samples.data(), &end, &result);
    records.resize(log.count);
    recorded_states.resize(log.count);
    return status;
}

double share_of_allowance(const Trajectory& trajectory, const std::vector<double>& state,
                          const std::vector<Wide>& exact) {
    const double allowance = trajectory.driver.context.absolute_tolerance *
                             static_cast<double>(trajectory.result.accepted_step_count);
    const std::vector<double> truth = nearest(exact);
    double share = 0;
    for (const Group& group : trajectory.driver.problem.groups) {
        share = std::max(share, group.error(state, exact) / (allowance * (1 + group.size(truth))));
    }
    return share;
}

void judge_accelerations(math_engine_rigid_acceleration_f64_fn force, void* description,
                         const Problem& problem, double linear_limit, double angular_limit,
                         Findings& findings) {
    const math_engine_motion_state_f64_t state = to_motion_state(problem.start);
    math_engine_vec3_f64_t linear{NAN, NAN, NAN};
    math_engine_vec3_f64_t angular = linear;
    if (findings.holds("status",
                       force(0, &state, description, &linear, &angular) == MATH_ENGINE_STATUS_OK)) {
        const auto exact =
            reference::dynamics::Stepper(problem.system).derivative(0, problem.start);
        findings.within(
            "linear", largest_error({{linear.x, linear.y, linear.z}}, std::span(exact).subspan(3)),
            linear_limit);
        findings.within(
            "angular", largest_error({{angular.x, angular.y, angular.z}}, std::span(exact).last(3)),
            angular_limit);
        findings.result(linear, angular);
    }
}

void add_trajectory_studies(std::vector<Study>& studies, const std::string& topic,
                            const Study& study,
                            void (*judge)(const Integrator&, const Engine&, const Input&,
                                          Findings&)) {
    for (const Integrator& integrator : adaptive_integrators) {
        Study& added = studies.emplace_back(study_of(integrator, topic, study, judge));
        added.id.replace(0, std::string_view("dynamics.rigid").size(), "trajectory");
        added.subject = std::string("Trajectory: ") + integrator.name;
        added.claims.push_back({"status", "A valid trajectory succeeds."});
    }
}

} // namespace verify::dynamics
