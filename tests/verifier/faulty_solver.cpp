// The real engine, but for one fault in the general solver, which SOLVER_FAULT names.

#include <dlfcn.h>
#include <math_engine/math_engine_ode.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

using Event = math_engine_ode_event_f64_t;
using Problem = math_engine_ode_problem_f64_t;
using Options = math_engine_ode_options_f64_t;
using Outputs = math_engine_ode_outputs_f64_t;

bool planted(std::string_view fault) {
    static const char* const setting = std::getenv("SOLVER_FAULT");
    return setting != nullptr && fault == setting;
}

math_engine_status_t fast_rate(double time, const double* state, std::size_t count, void* data,
                               double* rate) {
    const Problem& problem = *static_cast<const Problem*>(data);
    const math_engine_status_t status = problem.rate(time, state, count, problem.user_data, rate);
    std::for_each(rate, rate + count, [](double& component) { component *= 1 + 1e-5; });
    return status;
}

math_engine_status_t raised_function(double time, const double* state, std::size_t count,
                                     void* data, double* value) {
    const Event& event = *static_cast<const Event*>(data);
    const math_engine_status_t status = event.function(time, state, count, event.user_data, value);
    *value += planted("blind") ? 1e3 : 1e-3;
    return status;
}

math_engine_status_t same_action(double time, double* state, std::size_t count, void* data) {
    const Event& event = *static_cast<const Event*>(data);
    return event.action(time, state, count, event.user_data);
}

Event spoiled(const Event& given) {
    Event event = given;
    if (planted("raised_surface") || planted("blind")) {
        event.function = raised_function;
        event.action = given.action != nullptr ? same_action : nullptr;
        event.user_data = const_cast<Event*>(&given);
    }
    if (planted("either_direction")) {
        event.direction = MATH_ENGINE_EVENT_EITHER;
    }
    return event;
}

void spoil_steps(Problem& problem, Options& options, math_engine_context_t& context,
                 const Outputs& outputs) {
    const double interval = std::abs(problem.end_time - problem.start_time);
    if (planted("no_breakpoints")) {
        problem.breakpoint_count = 0;
    }
    if (planted("one_tolerance")) {
        options.absolute_tolerances = options.relative_tolerances = nullptr;
    }
    if (planted("stuck_tolerance")) {
        context.absolute_tolerance = context.relative_tolerance = 1e-6;
    }
    if (planted("no_step_limits")) {
        options.first_step = options.longest_step = interval;
    }
    if (planted("timid_steps")) {
        options.longest_step = interval * std::sqrt(std::sqrt(context.absolute_tolerance));
    }
    if (planted("outputs_change_steps") &&
        (outputs.global_error != nullptr ||
         (problem.event_count == 1 && problem.events->action == nullptr))) {
        options.longest_step = options.fixed_step = interval / 1001;
    }
}

void spoil_outputs(const Outputs& outputs, std::size_t count,
                   math_engine_ode_result_f64_t& result) {
    for (std::size_t i = 0; planted("rough_samples") && i < result.sample_count * count; ++i) {
        outputs.samples[i] *= 1 + 1e-6;
    }
    if (planted("small_estimate") && outputs.global_error != nullptr) {
        std::for_each(outputs.global_error, outputs.global_error + count,
                      [](double& error) { error /= 2; });
    }
    if (planted("miscounts")) {
        ++result.accepted_step_count;
        ++result.sample_count;
    }
}

} // namespace

// Only for studies that pass every argument.
math_engine_status_t math_engine_ode_solve_f64(const Problem* problem, const double* initial,
                                               const Options* options,
                                               const math_engine_context_t* context,
                                               double* workspace, std::size_t workspace_count,
                                               math_engine_ode_progress_f64_t* progress,
                                               const Outputs* outputs, double* out_state,
                                               math_engine_ode_result_f64_t* out_result) {
    static const auto real = reinterpret_cast<decltype(&math_engine_ode_solve_f64)>(
        dlsym(RTLD_NEXT, "math_engine_ode_solve_f64"));
    Problem own_problem = *problem;
    Options own_options = *options;
    math_engine_context_t own_context = *context;
    std::vector<Event> events(problem->event_count);
    std::transform(problem->events, problem->events + events.size(), events.begin(), spoiled);
    own_problem.events = events.data();
    if (planted("reversed_events")) {
        std::ranges::reverse(events);
    }
    if (planted("fast_rate")) {
        own_problem.rate = fast_rate;
        own_problem.user_data = const_cast<Problem*>(problem);
    }
    spoil_steps(own_problem, own_options, own_context, *outputs);

    const math_engine_status_t status =
        real(&own_problem, initial, &own_options, &own_context, workspace, workspace_count,
             progress, outputs, out_state, out_result);
    if (status == MATH_ENGINE_STATUS_OK) {
        spoil_outputs(*outputs, problem->state_count, *out_result);
    }
    return planted("silent_accumulation") && status == MATH_ENGINE_STATUS_EVENTS_ACCUMULATE
               ? MATH_ENGINE_STATUS_OK
               : status;
}
