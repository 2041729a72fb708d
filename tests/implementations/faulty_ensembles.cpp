// Our engine's ensembles, with the fault that PLANTED_FAULT names, if any. It reads its arguments
// unchecked, so it suits only studies of valid calls.
#include "tests/implementations/wrapper.hpp"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace {

using Range = math_engine_batch_range_t;

/// What both calls share. `solve(range, context)` calls our engine.
template <class Solve>
Status with_faults(Range range, Context context, double* workspace_end, Status* statuses,
                   size_t* failed_count, Solve solve) {
    if (planted("starts_at_zero")) {
        range.count += range.first;
        range.first = 0;
    }
    if (planted("ignores_cancel")) {
        context.cancel = nullptr;
    }
    if (planted("budget_overrun")) {
        context.max_evaluations += 1;
    }
    if (planted("loose_tolerance")) {
        context.absolute_tolerance = context.relative_tolerance = 1e-3;
    }
    const Status status = solve(&range, &context);
    if (status != ok) {
        return status;
    }
    Status* const first = statuses + range.first;
    if (planted("failure_spreads") && std::count(first, first + range.count, -1000) != 0) {
        std::fill_n(first, range.count, -1000);
        *failed_count = range.count;
    }
    if (planted("asks_again") && context.cancel != nullptr) {
        context.cancel(context.cancel_user_data);
    }
    if (planted("counts_one_failure")) {
        *failed_count = std::min<size_t>(*failed_count, 1);
    }
    if (planted("overruns_workspace")) {
        *workspace_end = 0;
    }
    if (planted("resets_rounding")) {
        std::fesetround(FE_TONEAREST);
    }
    if (planted("resets_traps")) {
        std::fesetenv(FE_DFL_ENV);
    }
    return planted("refuses_later_members") && range.first != 0
               ? MATH_ENGINE_STATUS_INVALID_ARGUMENT
               : ok;
}

} // namespace

Status math_engine_ensemble_solve_f64(
    const math_engine_model_problem_f64_t* problem,
    const math_engine_ensemble_settings_f64_t* settings, const Range* range,
    const math_engine_ode_options_f64_t* options, const Context* context, double* workspace,
    size_t workspace_count, const math_engine_ode_outputs_f64_t* outputs, double* out_states,
    math_engine_ode_result_f64_t* out_results, Status* out_statuses, size_t* out_failed_count) {
    const Status status = with_faults(
        *range, *context, workspace + workspace_count, out_statuses, out_failed_count,
        [&](const Range* members, const Context* changed) {
            return REAL(math_engine_ensemble_solve_f64)(
                problem, settings, members, options, changed, workspace, workspace_count, outputs,
                out_states, out_results, out_statuses, out_failed_count);
        });
    const size_t ninth = range->first + 8;
    if (planted("ninth_is_off") && status == ok && range->count > 8 && out_results != nullptr &&
        out_statuses[ninth] == ok) {
        out_results[ninth].end_time = std::nextafter(out_results[ninth].end_time, 0);
    }
    return status;
}

Status math_engine_ensemble_integrate_f64(
    const math_engine_ensemble_bodies_f64_t* bodies, const Range* range,
    const math_engine_trajectory_request_f64_t* request, const Context* context, double* workspace,
    size_t workspace_count, const math_engine_ensemble_outputs_f64_t* outputs, State* out_states,
    math_engine_trajectory_result_f64_t* out_results, Status* out_statuses,
    size_t* out_failed_count) {
    if (planted("writes_on_failure")) {
        std::copy_n(bodies->initial + range->first, range->count, out_states + range->first);
    }
    return with_faults(*range, *context, workspace + workspace_count, out_statuses,
                       out_failed_count, [&](const Range* members, const Context* changed) {
                           return REAL(math_engine_ensemble_integrate_f64)(
                               bodies, members, request, changed, workspace, workspace_count,
                               outputs, out_states, out_results, out_statuses, out_failed_count);
                       });
}
