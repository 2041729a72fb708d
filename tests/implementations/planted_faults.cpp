// A few of our engine's functions, with the fault that the variable PLANTED_FAULT names, if any.
// Each fault is one that a header forbids.
#include "tests/implementations/wrapper.hpp"

#include <algorithm>
#include <cmath>

namespace {

Status reported(Status status) {
    if (planted("wrong_status") && status == MATH_ENGINE_STATUS_NON_FINITE) {
        return MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    }
    const bool gave_up = status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED ||
                         status == MATH_ENGINE_STATUS_STEP_UNDERFLOW;
    return planted("gives_up_silently") && gave_up ? ok : status;
}

void spoil(Context& context) {
    if (planted("budget_overrun") && context.max_evaluations != 0) {
        context.max_evaluations = std::max(context.max_evaluations, context.max_evaluations + 1);
    }
    if (planted("ignores_cancel")) {
        context.cancel = nullptr;
    }
    if (planted("ignores_cap")) {
        context.maximum_step_seconds = 0;
    }
    if (planted("twice_the_tolerance")) {
        context.absolute_tolerance *= 2;
        context.relative_tolerance *= 2;
    }
    if (planted("tolerance_floor")) {
        context.absolute_tolerance = std::max(context.absolute_tolerance, 1e-7);
    }
}

Status spoil(Status status, StepResult* result) {
    if (status == ok && planted("wrong_flag")) {
        result->flags &= ~std::uint32_t{MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED};
    }
    if (status == ok && planted("hides_rejections")) {
        result->rejected_step_count = 0;
    }
    if (status != ok && planted("writes_on_failure") && is_readable(result)) {
        result->evaluation_count = 0;
    }
    return reported(status);
}

thread_local bool last_wrap_succeeded = false;

} // namespace

const char* math_engine_last_error_message() {
    const bool blank = planted("no_message") || (planted("clears_message") && last_wrap_succeeded);
    return blank ? "" : REAL(math_engine_last_error_message)();
}

Status math_engine_cyclic_wrap_f64(double value, double lower, double upper, double* out_value) {
    if (planted("stale_message") && out_value == nullptr) {
        return MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    }
    const Status status = planted("keeps_upper")
                              ? REAL(math_engine_cyclic_bound_f64)(value, lower, upper, out_value)
                              : REAL(math_engine_cyclic_wrap_f64)(value, lower, upper, out_value);
    if (status != ok && planted("writes_on_failure") && out_value != nullptr) {
        *out_value = 0;
    }
    last_wrap_succeeded = status == ok;
    return reported(status);
}

Status math_engine_cyclic_difference_f64(double from, double to, double lower, double upper,
                                         double* out_value) {
    if (planted("subtracts_first") && std::isfinite(to - from)) {
        return REAL(math_engine_cyclic_difference_f64)(0, to - from, lower, upper, out_value);
    }
    return REAL(math_engine_cyclic_difference_f64)(from, to, lower, upper, out_value);
}

Status math_engine_motion_linear_evaluate_f64(const State* state, double time,
                                              const Context* context,
                                              math_engine_motion_result_f64_t* out_result) {
    const Status status = REAL(math_engine_motion_linear_evaluate_f64)(
        state, planted("accepts_negative_time") ? std::abs(time) : time, context, out_result);
    if (status == ok && planted("understated_bound")) {
        out_result->error_bound /= 8;
    }
    if (status == ok && planted("loose_bound")) {
        out_result->error_bound *= 8;
    }
    if (status == ok && planted("wrong_flag")) {
        out_result->flags |= MATH_ENGINE_RESULT_FLAG_APPROXIMATE;
    }
    if (status != ok && planted("writes_on_failure") && is_readable(out_result)) {
        out_result->residual = 0;
    }
    return reported(status);
}

Status math_engine_second_order_step_f64(math_engine_second_order_acceleration_f64_fn acceleration,
                                         void* user_data, const double* x, const double* v,
                                         const double* previous, size_t count,
                                         const Request* request, const Context* context,
                                         double* workspace, size_t workspace_count, double* out_x,
                                         double* out_v, double* out_previous,
                                         StepResult* out_result) {
    Context settings{};
    Request asked{};
    redirect(context, settings);
    redirect(request, asked);
    spoil(settings);
    if (planted("wrong_order") && asked.method == MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64) {
        asked.method = MATH_ENGINE_SECOND_ORDER_SEMI_IMPLICIT_EULER_F64;
    }
    return spoil(REAL(math_engine_second_order_step_f64)(
                     acceleration, user_data, x, v, previous, count, request, context, workspace,
                     workspace_count, out_x, out_v, out_previous, out_result),
                 out_result);
}

Status math_engine_rigid_integrator_step_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                             void* user_data, const State* current,
                                             const Request* request, const Context* context,
                                             double* workspace, size_t workspace_count,
                                             State* out_state, StepResult* out_result) {
    Context settings{};
    Request asked{};
    redirect(context, settings);
    redirect(request, asked);
    spoil(settings);
    if (planted("wrong_order") &&
        asked.method == MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64) {
        asked.method = MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
    }
    State snapped{};
    if (planted("snaps_to_zero") && is_readable(current) &&
        std::abs(current->position_m.x) < 1e-12) {
        redirect(current, snapped);
        snapped.position_m.x = 0;
    }
    if (planted("stops_short")) {
        asked.requested_step_seconds -= std::abs(asked.local_start_seconds) * 0x1p-53;
    }
    return spoil(REAL(math_engine_rigid_integrator_step_f64)(
                     acceleration, user_data, current, request, context, workspace, workspace_count,
                     out_state, out_result),
                 out_result);
}
