#include "ode/array/request.hpp"

#include "ode/array/dense_output.hpp"
#include "ode/events/log.hpp"
#include "ode/events/probe.hpp"
#include "ode/samples.hpp"

namespace math_engine::ode::array {
namespace {

constexpr std::size_t longest_array = SIZE_MAX / sizeof(double);

Status check_events(const Problem& problem) {
    constexpr Text name = "problem.events";
    MATH_ENGINE_TRY(problem.event_count == 0 ? ok : check_pointer<name>(problem.events));
    for (const Event& event : std::span(problem.events, problem.event_count)) {
        MATH_ENGINE_TRY(check_versioned<name>(&event));
        MATH_ENGINE_TRY(check_direction<name + ".direction">(event.direction));
        MATH_ENGINE_REQUIRE(event.flags <= MATH_ENGINE_ODE_EVENT_TERMINAL, INVALID_ARGUMENT,
                            "problem.events.flags has an unknown bit");
        MATH_ENGINE_REQUIRE(event.function != nullptr, INVALID_ARGUMENT,
                            "problem.events.function must not be NULL");
        MATH_ENGINE_TRY(check_not_negative<name + ".surface_tolerance">(event.surface_tolerance));
        MATH_ENGINE_TRY(check_zero<name + ".reserved">(event.reserved));
    }
    return ok;
}

Status check_breakpoints(const Problem& problem) {
    constexpr Text name = "problem.breakpoints";
    MATH_ENGINE_REQUIRE(problem.breakpoint_count <= longest_array, INVALID_SIZE,
                        "problem.breakpoint_count must be the length of an array");
    MATH_ENGINE_TRY(problem.breakpoint_count == 0 ? ok : check_pointer<name>(problem.breakpoints));
    double earliest = -DBL_MAX;
    for (const double time : std::span(problem.breakpoints, problem.breakpoint_count)) {
        MATH_ENGINE_TRY(
            check_range<name, "never decrease">(time, time >= earliest && time <= DBL_MAX));
        earliest = time;
    }
    return ok;
}

Status check_jacobian(const Jacobian* jacobian) {
    MATH_ENGINE_TRY(check_versioned<"jacobian">(jacobian));
    MATH_ENGINE_REQUIRE(jacobian->flags <= MATH_ENGINE_ODE_JACOBIAN_BANDED, INVALID_ARGUMENT,
                        "jacobian.flags has an unknown bit");
    MATH_ENGINE_TRY(check_zero<"jacobian.reserved0">(jacobian->reserved0));
    MATH_ENGINE_REQUIRE(jacobian->lower_bandwidth <= MATH_ENGINE_ODE_MAX_COUNT, INVALID_SIZE,
                        "jacobian.lower_bandwidth must be at most MATH_ENGINE_ODE_MAX_COUNT");
    MATH_ENGINE_REQUIRE(jacobian->upper_bandwidth <= MATH_ENGINE_ODE_MAX_COUNT, INVALID_SIZE,
                        "jacobian.upper_bandwidth must be at most MATH_ENGINE_ODE_MAX_COUNT");
    return check_zero<"jacobian.reserved">(jacobian->reserved);
}

implicit::Pattern pattern_of(const Jacobian* jacobian, std::size_t size) {
    if (jacobian == nullptr || jacobian->flags != MATH_ENGINE_ODE_JACOBIAN_BANDED) {
        return {{size, size - 1, size - 1}, implicit::Storage::dense(size)};
    }
    const implicit::Band band{size, jacobian->lower_bandwidth, jacobian->upper_bandwidth};
    return {band, implicit::Storage::banded(band)};
}

Status check_options(const Options& options, const Context& context, Plan& plan) {
    MATH_ENGINE_TRY(check_zero<"options.flags">(options.flags));
    MATH_ENGINE_TRY(check_not_negative<"options.first_step">(options.first_step));
    MATH_ENGINE_TRY(check_not_negative<"options.longest_step">(options.longest_step));
    MATH_ENGINE_TRY(plan.method->adaptive
                        ? check_not_negative<"options.fixed_step">(options.fixed_step)
                        : check_positive<"options.fixed_step">(options.fixed_step));
    MATH_ENGINE_TRY(check_zero<"options.reserved">(options.reserved));
    plan.absolute = {options.absolute_tolerances, context.absolute_tolerance};
    plan.relative = {options.relative_tolerances, context.relative_tolerance};
    for (std::size_t i = 0; i < plan.shown_count; ++i) {
        MATH_ENGINE_TRY(check_positive<"options.absolute_tolerances">(plan.absolute[i]));
        MATH_ENGINE_TRY(check_fraction<"options.relative_tolerances">(plan.relative[i]));
    }
    const double longest =
        options.longest_step > 0 ? options.longest_step : context.maximum_step_seconds;
    plan.limits = plan.method->adaptive ? Limits{options.first_step, longest, 0}
                                        : Limits{0, 0, options.fixed_step};
    return ok;
}

Status check_outputs(const Outputs& outputs, Plan& plan) {
    const std::size_t most_states = longest_array / plan.shown_count;
    MATH_ENGINE_REQUIRE(outputs.sample_count <= most_states, INVALID_SIZE,
                        "outputs.sample_count must be the length of an array of states");
    MATH_ENGINE_TRY(check_sample_times<"outputs.sample_times">(
        outputs.sample_times, outputs.sample_count, plan.interval, plan.sample_times));
    MATH_ENGINE_TRY(outputs.sample_count == 0 ? ok
                                              : check_pointer<"outputs.samples">(outputs.samples));
    MATH_ENGINE_TRY(check_event_arrays(outputs));
    MATH_ENGINE_REQUIRE(
        outputs.event_capacity <= most_states &&
            outputs.event_capacity <= SIZE_MAX / sizeof(math_engine_event_record_f64_t),
        INVALID_SIZE, "outputs.event_capacity must be the length of an array of states");
    MATH_ENGINE_REQUIRE(outputs.dense != nullptr || outputs.dense_capacity == 0, INVALID_ARGUMENT,
                        "outputs.dense must not be NULL if there is an outputs.dense_capacity");
    MATH_ENGINE_REQUIRE(
        outputs.dense == nullptr || (outputs.dense_capacity >= DenseLayout::of(plan).count(0) &&
                                     outputs.dense_capacity <= longest_array),
        INVALID_SIZE, "outputs.dense_capacity must be what math_engine_ode_dense_count_f64 gives");
    return check_zero<"outputs.reserved">(outputs.reserved);
}

} // namespace

Status choose_method(const Options* options, std::uint32_t by_default, const Method*& out) {
    if (options != nullptr) {
        MATH_ENGINE_TRY(check_versioned<"options">(options));
        MATH_ENGINE_TRY(check_method<"options.method">(options->method));
    }
    out = find_method(options != nullptr ? options->method : by_default);
    return ok;
}

Status check_interval(double start, double end, Segment& interval) {
    MATH_ENGINE_TRY(check_finite<"problem.start_time">(start));
    MATH_ENGINE_TRY(check_finite<"problem.end_time">(end));
    interval = Segment::between(start, end, end < start ? -1 : 1);
    MATH_ENGINE_REQUIRE(interval.length <= DBL_MAX, OVERFLOW,
                        "problem.end_time - problem.start_time overflows");
    return ok;
}

Status set_pattern(const implicit::Pattern& pattern, Shape& shape) {
    if (shape.has_jacobian()) {
        // A row of the factors has 8 doubles for each element, and is at most twice as long.
        MATH_ENGINE_REQUIRE(pattern.storage.row_length <= longest_array / 64 / pattern.band.size,
                            INVALID_SIZE,
                            "problem.state_count is too large for any array to hold the matrices "
                            "of an implicit method; give a narrower band");
        shape.pattern = pattern;
    }
    return ok;
}

Status plan_run(const Options* options, const Context& context, const Outputs* outputs,
                Plan& plan) {
    MATH_ENGINE_TRY(check_options(options != nullptr ? *options : Options{}, context, plan));
    MATH_ENGINE_TRY(outputs == nullptr ? ok : check_versioned<"outputs">(outputs));
    plan.outputs = outputs != nullptr ? *outputs : Outputs{};
    return check_outputs(plan.outputs, plan);
}

Status find_shape(const Problem* problem, const Jacobian* jacobian, const Options* options,
                  Shape& shape) {
    MATH_ENGINE_TRY(check_versioned<"problem">(problem));
    MATH_ENGINE_TRY(check_state_count<"problem.state_count">(problem->state_count));
    MATH_ENGINE_REQUIRE(problem->event_count <= MATH_ENGINE_ODE_MAX_COUNT, INVALID_SIZE,
                        "problem.event_count must be at most MATH_ENGINE_ODE_MAX_COUNT");
    const Method* method = nullptr;
    MATH_ENGINE_TRY(choose_method(options, MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64, method));
    MATH_ENGINE_REQUIRE(!method->takes_series, UNSUPPORTED,
                        "options.method needs a model; call math_engine_model_solve_f64");
    shape = {method, problem->state_count, problem->event_count, problem->state_count,
             problem->event_count};
    MATH_ENGINE_TRY(jacobian == nullptr ? ok : check_jacobian(jacobian));
    return set_pattern(pattern_of(jacobian, problem->state_count), shape);
}

Status make_plan(const Problem* problem, const Jacobian* jacobian, const Options* options,
                 const Context& context, const Outputs* outputs, Plan& plan) {
    MATH_ENGINE_TRY(find_shape(problem, jacobian, options, plan));
    MATH_ENGINE_REQUIRE(problem->rate != nullptr, INVALID_ARGUMENT,
                        "problem.rate must not be NULL");
    MATH_ENGINE_TRY(check_interval(problem->start_time, problem->end_time, plan.interval));
    MATH_ENGINE_TRY(check_events(*problem));
    MATH_ENGINE_TRY(check_breakpoints(*problem));
    MATH_ENGINE_TRY(check_zero<"problem.reserved">(problem->reserved));
    plan.rate = problem->rate;
    plan.user_data = problem->user_data;
    plan.jacobian = jacobian != nullptr ? jacobian->function : nullptr;
    plan.events = {problem->events, problem->event_count};
    plan.breakpoints = {problem->breakpoints, problem->breakpoint_count};
    return plan_run(options, context, outputs, plan);
}

} // namespace math_engine::ode::array
