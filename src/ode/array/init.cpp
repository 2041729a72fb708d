// The constructors of the general solver's structs.
#include "ode/array/progress.hpp"

using namespace math_engine;
using namespace math_engine::ode::array;

Status math_engine_ode_problem_f64_init(math_engine_ode_rate_f64_fn rate, void* user_data,
                                        size_t state_count, double start_time, double end_time,
                                        Problem* out_problem) {
    MATH_ENGINE_REQUIRE(rate != nullptr, INVALID_ARGUMENT, "rate must not be NULL");
    MATH_ENGINE_TRY(check_state_count<"state_count">(state_count));
    MATH_ENGINE_TRY(init_versioned<"out_problem">(out_problem));
    out_problem->rate = rate;
    out_problem->user_data = user_data;
    out_problem->state_count = state_count;
    out_problem->start_time = start_time;
    out_problem->end_time = end_time;
    return ok;
}

Status math_engine_ode_event_f64_init(math_engine_ode_event_f64_fn function, void* user_data,
                                      uint32_t direction, Event* out_event) {
    MATH_ENGINE_REQUIRE(function != nullptr, INVALID_ARGUMENT, "function must not be NULL");
    MATH_ENGINE_TRY(ode::check_direction<"direction">(direction));
    MATH_ENGINE_TRY(init_versioned<"out_event">(out_event));
    out_event->direction = direction;
    out_event->function = function;
    out_event->user_data = user_data;
    return ok;
}

Status math_engine_ode_jacobian_f64_init(math_engine_ode_jacobian_f64_fn function,
                                         Jacobian* out_jacobian) {
    MATH_ENGINE_TRY(init_versioned<"out_jacobian">(out_jacobian));
    out_jacobian->function = function;
    return ok;
}

Status math_engine_ode_options_f64_init(uint32_t method, Options* out_options) {
    MATH_ENGINE_TRY(check_method<"method">(method));
    MATH_ENGINE_TRY(init_versioned<"out_options">(out_options));
    out_options->method = method;
    return ok;
}

Status math_engine_ode_outputs_f64_init(Outputs* out_outputs) {
    return init_versioned<"out_outputs">(out_outputs);
}

Status math_engine_ode_progress_f64_init(Progress* out_progress) {
    return init_versioned<"out_progress">(out_progress);
}

Status math_engine_ode_result_f64_init(math_engine_ode_result_f64_t* out_result) {
    return init_versioned<"out_result">(out_result);
}
