// The stretch of time that a call covers, and how a step's request gives it.
#pragma once

#include <math_engine/math_engine_dynamics.h>

#include "core/checks.hpp"

namespace math_engine {

using StepRequest = math_engine_integrator_step_request_f64_t;

struct Interval {
    double start;
    double end;
    double length;

    /// Exactly `end` at the full length, and never past it.
    [[nodiscard]] double time_at(double elapsed) const {
        return elapsed < length ? min(start + elapsed, end) : end;
    }

    /// Exactly `start` at 0, even if that is -0.
    [[nodiscard]] double time_at_fraction(double fraction) const {
        return fraction == 0 ? start : time_at(fraction * length);
    }
};

struct StepPlan {
    Interval interval;
    double requested_length;
    bool has_boundary;
    bool cut_short; ///< The boundary is before the requested end by more than rounding.
};

/// Two units in the last place of the largest argument: 0.7 + 0.1 rounds below 0.8.
inline double boundary_slack(double start, double requested, double boundary) {
    const double largest = max(max(abs(start), requested), max(abs(boundary), DBL_MIN));
    return 0x1p-51 * std::bit_cast<double>(bits_of(largest) >> 52 << 52);
}

/// Checks all of a request but its method.
inline Status plan_step(const StepRequest* request, StepPlan& plan) {
    MATH_ENGINE_TRY(check_versioned<"request">(request));
    const double start = request->local_start_seconds;
    const double requested = request->requested_step_seconds;
    const double boundary = request->event_boundary_local_seconds;
    MATH_ENGINE_REQUIRE(request->flags <= MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY,
                        INVALID_ARGUMENT, "request.flags has an unknown bit");
    MATH_ENGINE_TRY(check_finite<"request.local_start_seconds">(start));
    MATH_ENGINE_TRY(check_positive<"request.requested_step_seconds">(requested));
    MATH_ENGINE_TRY(check_zero<"request.reserved_scalar">(bits_of(request->reserved_scalar) << 1));
    MATH_ENGINE_TRY(check_zero<"request.reserved">(request->reserved));

    double end = start + requested;
    plan.requested_length = requested;
    plan.has_boundary = request->flags != 0;
    plan.cut_short = false;
    if (plan.has_boundary) {
        const double slack = boundary_slack(start, requested, boundary);
        MATH_ENGINE_TRY(check_finite<"request.event_boundary_local_seconds">(boundary));
        MATH_ENGINE_REQUIRE(boundary >= start && boundary - end <= slack, INVALID_ARGUMENT,
                            "request.event_boundary_local_seconds must lie in the requested step");
        plan.cut_short = end - boundary > slack;
        end = boundary;
    } else {
        MATH_ENGINE_TRY(
            check_range<"request.event_boundary_local_seconds",
                        "be 0 without the EVENT_BOUNDARY flag">(boundary, boundary == 0));
        MATH_ENGINE_REQUIRE(end > start, STEP_UNDERFLOW,
                            "request.requested_step_seconds is too small to move "
                            "request.local_start_seconds");
    }
    plan.interval = {start, end, end - start};
    MATH_ENGINE_REQUIRE(plan.interval.length <= DBL_MAX, OVERFLOW,
                        "request.local_start_seconds + request.requested_step_seconds overflows");
    return ok;
}

} // namespace math_engine
