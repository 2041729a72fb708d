// Our engine with a fault, which PLANTED_FAULT names, in how the general solver fails and resumes,
// or in what version 1.1 added to trajectories.
#include "tests/implementations/wrapper.hpp"

#include <cfenv>
#include <cmath>
#include <string>
#include <vector>

namespace {

using TrajectoryRequest = math_engine_trajectory_request_f64_t;
using TrajectoryResult = math_engine_trajectory_result_f64_t;
using Conditions = std::vector<math_engine_stop_condition_f64_t>;

Status reported(Status status) {
    const struct {
        const char* fault;
        Status from, to;
    } changes[] = {
        {"hides_code", -1000, MATH_ENGINE_STATUS_CALLBACK_FAILED},
        {"wrong_status", MATH_ENGINE_STATUS_NON_FINITE, MATH_ENGINE_STATUS_OVERFLOW},
        {"never_full", MATH_ENGINE_STATUS_OUTPUT_FULL, MATH_ENGINE_STATUS_BUDGET_EXHAUSTED},
        {"never_accumulates", MATH_ENGINE_STATUS_EVENTS_ACCUMULATE,
         MATH_ENGINE_STATUS_STEP_UNDERFLOW}};
    for (const auto& [fault, from, to] : changes) {
        status = status == from && planted(fault) ? to : status;
    }
    return status;
}

Status own_plane(double time, const State* state, void* plane, double* out_value) {
    return REAL(math_engine_plane_stop_f64)(time, state, plane, out_value);
}

/// The arguments may then point to the copies.
void spoil(const TrajectoryRequest*& request, TrajectoryRequest& copy, Conditions& conditions) {
    if (!planted("pays_for_spin") && !planted("unknown_plane") && !planted("follows_the_run")) {
        return;
    }
    redirect(request, copy);
    conditions.assign(copy.stop_conditions, copy.stop_conditions + copy.stop_condition_count);
    copy.stop_conditions = conditions.data();
    for (auto& condition : conditions) {
        if (planted("pays_for_spin")) {
            condition.direction &= ~std::uint32_t{MATH_ENGINE_STOP_IGNORES_ORIENTATION};
        }
        if (planted("unknown_plane") && condition.function == REAL(math_engine_plane_stop_f64)) {
            condition.function = own_plane;
        }
        if (planted("follows_the_run") &&
            (copy.flags & MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD) != 0 &&
            (condition.direction & MATH_ENGINE_STOP_EITHER) != MATH_ENGINE_STOP_EITHER) {
            condition.direction ^= MATH_ENGINE_STOP_EITHER;
        }
    }
}

} // namespace

Status math_engine_ode_solve_f64(const math_engine_ode_problem_f64_t* problem,
                                 const double* initial,
                                 const math_engine_ode_options_f64_t* options,
                                 const Context* context, double* workspace, size_t workspace_count,
                                 math_engine_ode_progress_f64_t* progress,
                                 const math_engine_ode_outputs_f64_t* outputs, double* out_state,
                                 math_engine_ode_result_f64_t* out_result) {
    Context settings{};
    if (planted("ignores_cancel")) {
        redirect(context, settings);
        settings.cancel = nullptr;
    }
    if (planted("budget_overrun")) {
        redirect(context, settings);
        ++settings.max_evaluations;
    }
    math_engine_ode_options_f64_t shorter{};
    if (planted("dense_changes_steps") && outputs != nullptr && outputs->dense != nullptr) {
        redirect(options, shorter);
        shorter.longest_step /= 4;
    }
    if (planted("starts_again") && is_readable(progress)) {
        progress->phase = MATH_ENGINE_ODE_PHASE_NOT_STARTED;
    }
    if (planted("overruns_workspace")) {
        workspace[workspace_count] = 0;
    }
    if (planted("resets_rounding")) {
        std::fesetround(FE_TONEAREST);
    }
    const std::string before = REAL(math_engine_last_error_message)();
    const Status status =
        REAL(math_engine_ode_solve_f64)(problem, initial, options, context, workspace,
                                        workspace_count, progress, outputs, out_state, out_result);
    if (planted("not_reentrant") && status == ok &&
        before != REAL(math_engine_last_error_message)()) {
        out_state[0] = 0;
    }
    return reported(status);
}

Status math_engine_ode_dense_evaluate_f64(const double* dense, size_t dense_count, double time,
                                          size_t state_count, double* out_state) {
    const Status status = REAL(math_engine_ode_dense_evaluate_f64)(
        dense, dense_count + (planted("reads_too_far") ? 1 : 0), time, state_count, out_state);
    if (status == ok && planted("dense_is_off")) {
        out_state[0] *= 1 + 1e-12;
    }
    return status;
}

Status math_engine_trajectory_integrate_f64(
    math_engine_rigid_acceleration_f64_fn acceleration, void* user_data, const State* initial,
    const TrajectoryRequest* request, const Context* context, double* workspace,
    size_t workspace_count, math_engine_trajectory_progress_f64_t* progress, State* out_samples,
    State* out_state, TrajectoryResult* out_result) {
    TrajectoryRequest asked{};
    Conditions conditions;
    spoil(request, asked, conditions);
    const Status status = REAL(math_engine_trajectory_integrate_f64)(
        acceleration, user_data, initial, request, context, workspace, workspace_count, progress,
        out_samples, out_state, out_result);
    if (status == ok && planted("initial_attitude")) {
        out_state->orientation = initial->orientation;
    }
    return status;
}

Status math_engine_trajectory_record_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                         void* user_data, const State* initial,
                                         const TrajectoryRequest* request, const Context* context,
                                         double* workspace, size_t workspace_count,
                                         math_engine_trajectory_progress_f64_t* progress,
                                         math_engine_trajectory_event_log_f64_t* log,
                                         State* out_samples, State* out_state,
                                         TrajectoryResult* out_result) {
    const Status status = REAL(math_engine_trajectory_record_f64)(
        acceleration, user_data, initial, request, context, workspace, workspace_count, progress,
        log, out_samples, out_state, out_result);
    if (status == ok && planted("drops_a_record") && log->count != 0) {
        --log->count;
    }
    if (status == ok && planted("logs_the_start") && log->count != 0) {
        log->states[0] = *initial;
    }
    return reported(status);
}
