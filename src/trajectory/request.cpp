#include "trajectory/request.hpp"

#include "ode/samples.hpp"

namespace math_engine::trajectory {
namespace {

Status check_interval(const Request& request, ode::Segment& interval) {
    const double start = request.local_start_seconds;
    const double end = request.local_end_seconds;
    const bool backward = (request.flags & MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD) != 0;
    interval = ode::Segment::between(start, end, backward ? -1 : 1);
    MATH_ENGINE_TRY(check_finite<"request.local_start_seconds">(start));
    MATH_ENGINE_TRY(check_range<"request.local_end_seconds",
                                "not be before the start, nor after it with the BACKWARD flag">(
        end, interval.in_order(start, end) && abs(end) <= DBL_MAX));
    MATH_ENGINE_REQUIRE(interval.length <= DBL_MAX, OVERFLOW,
                        "request.local_end_seconds - request.local_start_seconds overflows");
    return ok;
}

Status check_limits(const StateError& asked, const Context& context, adaptive::Limits& limits) {
    constexpr Text name = "request.absolute_tolerances.";
    MATH_ENGINE_TRY(check_not_negative<name + "position_m">(asked.position_m));
    MATH_ENGINE_TRY(check_not_negative<name + "velocity_mps">(asked.velocity_mps));
    MATH_ENGINE_TRY(check_not_negative<name + "attitude_rad">(asked.attitude_rad));
    MATH_ENGINE_TRY(check_not_negative<name + "spin_radps">(asked.spin_radps));
    const auto or_context = [&](double own) { return own > 0 ? own : context.absolute_tolerance; };
    limits = adaptive::limits_of(context);
    // A quaternion moves by half the angle.
    limits.tolerances =
        adaptive::tolerances_of(or_context(asked.position_m), or_context(asked.velocity_mps),
                                or_context(0.5 * asked.attitude_rad), or_context(asked.spin_radps),
                                context.relative_tolerance);
    return ok;
}

Status check_samples(const Request& request, Plan& plan) {
    MATH_ENGINE_REQUIRE(request.sample_count <= SIZE_MAX / sizeof(State), INVALID_SIZE,
                        "request.sample_count must be the length of an array of states");
    return ode::check_sample_times<"request.sample_times_seconds">(
        request.sample_times_seconds, request.sample_count, plan.interval, plan.sample_times);
}

Status check_stops(const Request& request, std::span<const StopCondition>& conditions) {
    constexpr Text name = "request.stop_conditions";
    MATH_ENGINE_REQUIRE(request.stop_condition_count <= MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS,
                        INVALID_SIZE, "request.stop_condition_count must be at most 64");
    for (std::size_t i = 0; i < request.stop_condition_count; ++i) {
        const StopCondition* const condition = request.stop_conditions + i;
        MATH_ENGINE_TRY(check_versioned<name>(condition));
        MATH_ENGINE_TRY(
            ode::check_direction<name + ".direction">(bare_direction(condition->direction)));
        MATH_ENGINE_TRY(check_zero<name + ".reserved0">(condition->reserved0));
        MATH_ENGINE_REQUIRE(condition->function != nullptr, INVALID_ARGUMENT,
                            "request.stop_conditions.function must not be NULL");
        MATH_ENGINE_TRY(
            check_not_negative<name + ".surface_tolerance">(condition->surface_tolerance));
        MATH_ENGINE_TRY(check_zero<name + ".reserved">(condition->reserved));
    }
    conditions = {request.stop_conditions, request.stop_condition_count};
    return ok;
}

} // namespace

Status make_plan(const Request* request, const Context& context, Plan& plan) {
    MATH_ENGINE_TRY(check_versioned<"request">(request));
    MATH_ENGINE_TRY(check_method<"request.method">(request->method));
    MATH_ENGINE_REQUIRE(request->flags <= (MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR |
                                           MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD),
                        INVALID_ARGUMENT, "request.flags has an unknown bit");
    MATH_ENGINE_TRY(check_zero<"request.reserved">(request->reserved));
    plan.method_id = request->method;
    plan.method = request->method == MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64
                      ? &adaptive::dormand_prince_54
                      : &adaptive::dormand_prince_853;
    plan.estimates_error =
        (request->flags & MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR) != 0;
    MATH_ENGINE_TRY(check_interval(*request, plan.interval));
    MATH_ENGINE_TRY(check_limits(request->absolute_tolerances, context, plan.limits));
    MATH_ENGINE_TRY(check_samples(*request, plan));
    return check_stops(*request, plan.stop_conditions);
}

} // namespace math_engine::trajectory
