// The real engine, but for one fault in solving models, which MODEL_FAULT names.

#include <dlfcn.h>
#include <math_engine/math_engine_certified.h>
#include <math_engine/math_engine_model.h>

#include <cmath>
#include <cstdlib>
#include <string_view>
#include <vector>

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

bool planted(std::string_view fault) {
    static const char* const setting = std::getenv("MODEL_FAULT");
    return setting != nullptr && fault == setting;
}

void spoil_state(const math_engine_ode_options_f64_t& options, double& state) {
    if (planted("biased_taylor") && options.method == MATH_ENGINE_ODE_TAYLOR_F64) {
        state += 1e-8;
    }
    if (planted("biased_rk4") && options.method == MATH_ENGINE_ODE_RK4_F64) {
        state += 1e-4;
    }
    if (planted("second_order_rk4") && options.method == MATH_ENGINE_ODE_RK4_F64) {
        state += options.fixed_step * options.fixed_step;
    }
    if (planted("nan") && options.method == MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64) {
        state = NAN;
    }
}

/// Stands between the engine and the caller's `on_row`.
math_engine_status_t spoil_row(std::uint32_t event, const math_engine_enclosure_f64_t* row,
                               std::size_t count, void* data) {
    const auto& request = *static_cast<const math_engine_certified_request_f64_t*>(data);
    std::vector<math_engine_enclosure_f64_t> spoilt(row, row + count);
    if (event == MATH_ENGINE_CERTIFIED_SAMPLE) {
        spoilt[1].radius *= planted("half_radius") ? 0.5 : 1;
        spoilt[1].correction += planted("false_correction") ? 1e-19 : 0;
    } else if (planted("false_event_time")) {
        spoilt[0].value += 1e-15;
    } else if (planted("uncertified_event")) {
        return MATH_ENGINE_STATUS_OK;
    }
    return request.on_row(event, spoilt.data(), count, request.user_data);
}

} // namespace

const char* math_engine_version_string() {
    return planted("old") ? "1.1.0" : REAL(math_engine_version_string)();
}

math_engine_status_t math_engine_model_compile(const char* text, std::size_t text_length,
                                               std::uint64_t* memory, std::size_t memory_count,
                                               math_engine_model_diagnostic_t* diagnostic,
                                               std::size_t* out_model_count) {
    return REAL(math_engine_model_compile)(text, planted("empty_text") ? 0 : text_length, memory,
                                           memory_count, diagnostic, out_model_count);
}

// Only for callers that pass every argument.
math_engine_status_t
math_engine_model_solve_f64(const math_engine_model_problem_f64_t* problem, const double* initial,
                            const math_engine_ode_options_f64_t* options,
                            const math_engine_context_t* context, double* workspace,
                            std::size_t workspace_count, math_engine_ode_progress_f64_t* progress,
                            const math_engine_ode_outputs_f64_t* outputs, double* out_state,
                            math_engine_ode_result_f64_t* out_result) {
    if (planted("crash") && options->method == MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64) {
        std::abort();
    }
    if (planted("no_taylor") && options->method == MATH_ENGINE_ODE_TAYLOR_F64) {
        return MATH_ENGINE_STATUS_UNSUPPORTED;
    }
    if (planted("gives_up")) {
        return MATH_ENGINE_STATUS_STEP_UNDERFLOW;
    }
    math_engine_context_t own_context = *context;
    if (planted("stuck_tolerance") && options->method == MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64) {
        own_context.relative_tolerance = 1e-5;
    }
    const math_engine_status_t status = REAL(math_engine_model_solve_f64)(
        problem, initial, options, &own_context, workspace, workspace_count, progress, outputs,
        out_state, out_result);
    if (status == MATH_ENGINE_STATUS_OK) {
        spoil_state(*options, out_state[0]);
        if (planted("late_event") && progress->event_count > 0) {
            outputs->event_records[0].time += 1e-3;
        }
        if (planted("lost_event") && progress->event_count > 0) {
            --progress->event_count;
        }
    }
    return status;
}

math_engine_status_t math_engine_certified_solve_f64(
    const math_engine_certified_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, std::size_t workspace_count, math_engine_enclosure_f64_t* last_row,
    math_engine_enclosure_f64_t* out_row, math_engine_certified_result_f64_t* out_result) {
    if (planted("certified_crash")) {
        std::abort();
    }
    math_engine_certified_request_f64_t callers = *request;
    math_engine_certified_request_f64_t own = *request;
    own.on_row = spoil_row;
    own.user_data = &callers;
    const math_engine_status_t status = REAL(math_engine_certified_solve_f64)(
        &own, context, workspace, workspace_count, last_row, out_row, out_result);
    if (planted("false_end")) {
        out_row[1].value += 1e-15;
    }
    return status;
}
