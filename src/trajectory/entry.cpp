// The trajectory's entry points: check, compute, commit.
#include "core/disjoint.hpp"
#include "trajectory/solver.hpp"

using namespace math_engine;
using namespace math_engine::trajectory;

namespace {

Status check_log(const EventLog* log) {
    MATH_ENGINE_TRY(check_versioned<"log">(log));
    MATH_ENGINE_TRY(check_pointer<"log.records">(log->records));
    MATH_ENGINE_REQUIRE(log->capacity <= SIZE_MAX / sizeof(State), INVALID_SIZE,
                        "log.capacity must be the length of an array of states");
    return check_zero<"log.reserved">(log->reserved);
}

/// `log` has passed its checks, or is NULL.
Status follow(math_engine_rigid_acceleration_f64_fn acceleration, void* user_data,
              const State* initial, const Request* request, const Context* context,
              double* workspace, size_t workspace_count, Progress* progress, EventLog* log,
              State* out_samples, State* out_state, Result* out_result) {
    const SuspendedTraps traps;
    Plan plan;
    MATH_ENGINE_REQUIRE(acceleration != nullptr, INVALID_ARGUMENT, "acceleration must not be NULL");
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_state<"initial">(initial, *context));
    MATH_ENGINE_TRY(make_plan(request, *context, plan));
    plan.has_log = log != nullptr;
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
    const EventLog lists = log != nullptr ? *log : EventLog{};
    MATH_ENGINE_TRY(check_disjoint(
        buffer<"initial">(initial),
        optional_buffer<"request.sample_times_seconds">(times.data(), times.size()),
        optional_buffer<"request.stop_conditions">(conditions.data(), conditions.size()),
        buffer<"workspace">(workspace, workspace_count), optional_buffer<"progress">(progress),
        optional_buffer<"out_samples">(out_samples, times.size()), buffer<"out_state">(out_state),
        buffer<"out_result">(out_result), optional_buffer<"log">(log),
        optional_buffer<"log.records">(lists.records, lists.capacity),
        optional_buffer<"log.states">(lists.states, lists.capacity)));
    const State start = *initial;
    Checkpoint checkpoint;
    MATH_ENGINE_TRY(load_checkpoint(progress, plan, start, checkpoint));

    RigidForce force(acceleration, user_data, start, *context, traps);
    const Status status = solve({plan, force, start, workspace, out_samples, lists}, checkpoint);
    checkpoint.evaluations += force.budget.spent();

    if (progress != nullptr) {
        save_checkpoint(checkpoint, status == ok, plan, start, *progress);
    }
    if (log != nullptr) {
        log->count = static_cast<std::size_t>(checkpoint.events);
    }
    MATH_ENGINE_TRY(status);
    checkpoint.run.at.write(*out_state, start.frame_id);
    *out_result = result_of(plan, checkpoint);
    return ok;
}

} // namespace

Status math_engine_stop_condition_f64_init(math_engine_stop_f64_fn function, void* user_data,
                                           uint32_t direction, StopCondition* out_condition) {
    MATH_ENGINE_REQUIRE(function != nullptr, INVALID_ARGUMENT, "function must not be NULL");
    MATH_ENGINE_TRY(ode::check_direction<"direction">(bare_direction(direction)));
    MATH_ENGINE_TRY(init_versioned<"out_condition">(out_condition));
    out_condition->direction = direction;
    out_condition->function = function;
    out_condition->user_data = user_data;
    out_condition->surface_tolerance = 1e-9;
    return ok;
}

Status math_engine_trajectory_event_log_f64_init(ode::EventRecord* records, State* states,
                                                 size_t capacity, EventLog* out_log) {
    MATH_ENGINE_TRY(check_pointer<"records">(records));
    MATH_ENGINE_TRY(init_versioned<"out_log">(out_log));
    out_log->records = records;
    out_log->states = states;
    out_log->capacity = capacity;
    return ok;
}

Status math_engine_trajectory_request_f64_init(uint32_t method, Request* out_request) {
    MATH_ENGINE_TRY(check_method<"method">(method));
    MATH_ENGINE_TRY(init_versioned<"out_request">(out_request));
    out_request->method = method;
    return ok;
}

Status math_engine_trajectory_progress_f64_init(Progress* out_progress) {
    return init_versioned<"out_progress">(out_progress);
}

Status math_engine_trajectory_result_f64_init(Result* out_result) {
    return init_versioned<"out_result">(out_result);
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
    return follow(acceleration, user_data, initial, request, context, workspace, workspace_count,
                  progress, nullptr, out_samples, out_state, out_result);
}

Status math_engine_trajectory_record_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                         void* user_data, const State* initial,
                                         const Request* request, const Context* context,
                                         double* workspace, size_t workspace_count,
                                         Progress* progress, EventLog* log, State* out_samples,
                                         State* out_state, Result* out_result) {
    MATH_ENGINE_TRY(check_log(log));
    return follow(acceleration, user_data, initial, request, context, workspace, workspace_count,
                  progress, log, out_samples, out_state, out_result);
}
