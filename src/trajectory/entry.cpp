// The trajectory's entry points: check, compute, commit.
#include "core/disjoint.hpp"
#include "trajectory/distance.hpp"
#include "trajectory/travel.hpp"

using namespace math_engine;
using namespace math_engine::trajectory;

namespace {

using Result = math_engine_trajectory_result_f64_t;

Result result_of(const Plan& plan, const Journey& journey) {
    const adaptive::Course& course = journey.course;
    auto result = versioned<Result>();
    result.method = plan.method_id;
    result.method_order = static_cast<std::uint32_t>(plan.method->order);
    result.accepted_step_count = course.accepted;
    result.rejected_step_count = course.rejected;
    result.evaluation_count = journey.evaluations;
    result.sample_count = journey.samples_written;
    result.local_end_seconds = plan.interval.time_at(course.elapsed);
    result.elapsed_seconds = course.elapsed;
    result.maximum_local_error_norm = course.largest_error;
    if (journey.stopped != 0) {
        result.flags |= MATH_ENGINE_TRAJECTORY_STOPPED;
        result.stop_index = static_cast<std::uint32_t>(journey.stopped - 1);
    }
    if (plan.estimates_error) {
        result.flags |= MATH_ENGINE_TRAJECTORY_GLOBAL_ERROR_ESTIMATED;
        result.global_error = distance(body_of(course.at.y), body_of(journey.rerun.at.y));
    }
    return result;
}

} // namespace

Status math_engine_stop_condition_f64_init(math_engine_stop_f64_fn function, void* user_data,
                                           uint32_t direction, StopCondition* out_condition) {
    MATH_ENGINE_REQUIRE(function != nullptr, INVALID_ARGUMENT, "function must not be NULL");
    MATH_ENGINE_TRY(check_direction<"direction">(direction));
    MATH_ENGINE_TRY(check_pointer<"out_condition">(out_condition));
    *out_condition = versioned<StopCondition>();
    out_condition->direction = direction;
    out_condition->function = function;
    out_condition->user_data = user_data;
    out_condition->surface_tolerance = 1e-9;
    return ok;
}

Status math_engine_trajectory_request_f64_init(uint32_t method, Request* out_request) {
    MATH_ENGINE_TRY(check_method<"method">(method));
    MATH_ENGINE_TRY(check_pointer<"out_request">(out_request));
    *out_request = versioned<Request>();
    out_request->method = method;
    return ok;
}

Status math_engine_trajectory_progress_f64_init(Progress* out_progress) {
    MATH_ENGINE_TRY(check_pointer<"out_progress">(out_progress));
    *out_progress = versioned<Progress>();
    return ok;
}

Status math_engine_trajectory_result_f64_init(Result* out_result) {
    MATH_ENGINE_TRY(check_pointer<"out_result">(out_result));
    *out_result = versioned<Result>();
    return ok;
}

Status math_engine_trajectory_workspace_count_f64(uint32_t method, size_t* out_workspace_count) {
    MATH_ENGINE_TRY(check_method<"method">(method));
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_workspace_count));
    *out_workspace_count = MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64;
    return ok;
}

Status math_engine_trajectory_integrate_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                            void* user_data, const State* initial,
                                            const Request* request, const Context* context,
                                            double* workspace, size_t workspace_count,
                                            Progress* progress, State* out_samples,
                                            State* out_state, Result* out_result) {
    const SuspendedTraps traps;
    Plan plan;
    MATH_ENGINE_REQUIRE(acceleration != nullptr, INVALID_ARGUMENT, "acceleration must not be NULL");
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_state<"initial">(initial, *context));
    MATH_ENGINE_TRY(make_plan(request, *context, plan));
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        workspace_count >= MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64, WORKSPACE_TOO_SMALL,
        "workspace_count must be at least MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64");
    MATH_ENGINE_TRY(progress == nullptr ? ok : check_versioned<"progress">(progress));
    MATH_ENGINE_TRY(plan.sample_times.empty() ? ok : check_pointer<"out_samples">(out_samples));
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out_result));
    const auto times = plan.sample_times;
    const auto conditions = plan.stop_conditions;
    MATH_ENGINE_TRY(check_disjoint(
        buffer<"initial">(initial),
        optional_buffer<"request.sample_times_seconds">(times.data(), times.size()),
        optional_buffer<"request.stop_conditions">(conditions.data(), conditions.size()),
        buffer<"workspace">(workspace, workspace_count), optional_buffer<"progress">(progress),
        optional_buffer<"out_samples">(out_samples, times.size()), buffer<"out_state">(out_state),
        buffer<"out_result">(out_result)));
    const State start = *initial;
    Journey journey;
    MATH_ENGINE_TRY(load_journey(progress, plan, start, journey));

    RigidForce force(acceleration, user_data, start, *context, traps);
    const Status status = travel(plan, force, start, workspace, out_samples, journey);
    journey.evaluations += force.budget.spent();

    if (progress != nullptr) {
        save_journey(journey, status == ok, plan, start, *progress);
    }
    MATH_ENGINE_TRY(status);
    journey.course.at.write(*out_state, start.frame_id);
    *out_result = result_of(plan, journey);
    return ok;
}
