// Our engine's trajectory, with the fault in its stops that PLANTED_FAULT names, if any.
#include "tests/implementations/wrapper.hpp"

#include <cmath>
#include <vector>

namespace {

using Condition = math_engine_stop_condition_f64_t;

Status spoiled_value(double time, const State* state, void* data, double* out_value) {
    const auto* given = static_cast<const Condition*>(data);
    const Status status = given->function(time, state, given->user_data, out_value);
    if (planted("sees_only_signs")) {
        *out_value = std::copysign(1.0, *out_value);
    }
    if (planted("stops_short_of_noise") && std::abs(*out_value) < 100 * given->surface_tolerance) {
        *out_value = -std::abs(*out_value);
    }
    return status;
}

Condition spoiled(const Condition& given) {
    Condition condition = given;
    condition.function = spoiled_value;
    condition.user_data = const_cast<Condition*>(&given);
    if (planted("ignores_direction")) {
        condition.direction |= MATH_ENGINE_STOP_EITHER;
    }
    return condition;
}

} // namespace

// It reads the conditions unchecked, so it suits only studies of valid calls.
Status math_engine_trajectory_integrate_f64(
    math_engine_rigid_acceleration_f64_fn acceleration, void* user_data, const State* initial,
    const math_engine_trajectory_request_f64_t* request, const Context* context, double* workspace,
    size_t workspace_count, math_engine_trajectory_progress_f64_t* progress, State* out_samples,
    State* out_state, math_engine_trajectory_result_f64_t* out_result) {
    std::vector<Condition> conditions(request->stop_condition_count);
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        conditions[i] = spoiled(request->stop_conditions[i]);
    }
    math_engine_trajectory_request_f64_t asked = *request;
    asked.stop_conditions = conditions.data();
    return REAL(math_engine_trajectory_integrate_f64)(
        acceleration, user_data, initial, &asked, context, workspace, workspace_count,
        planted("keeps_no_progress") ? nullptr : progress, out_samples, out_state, out_result);
}
