#include "step.hpp"

#include <algorithm>
#include <cfloat>

namespace plain {
namespace {

double ulp(double x) {
    return std::ldexp(DBL_EPSILON, std::ilogb(std::max(x, DBL_MIN)));
}

} // namespace

Status Step::begin(const Request* request, const Context* its_context) {
    TRY(check_computing_context(its_context));
    REQUIRE_STRUCT(request);
    REQUIRE(request->flags <= MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY, INVALID_ARGUMENT);
    REQUIRE(request->reserved_scalar == 0 && all_zero(request->reserved), INVALID_ARGUMENT);
    REQUIRE(is_finite(request->local_start_seconds), NON_FINITE);
    REQUIRE_NUMBER(request->requested_step_seconds, > 0);

    context = *its_context;
    start = request->local_start_seconds;
    end = start + request->requested_step_seconds;
    REQUIRE(is_finite(end), OVERFLOW);
    if (request->flags == 0) {
        REQUIRE_NUMBER(request->event_boundary_local_seconds, == 0);
        REQUIRE(end > start, STEP_UNDERFLOW);
    } else {
        const double slack =
            2 * ulp(std::max({std::abs(start), request->requested_step_seconds, std::abs(end)}));
        REQUIRE_NUMBER(request->event_boundary_local_seconds, >= start);
        REQUIRE(request->event_boundary_local_seconds - end <= slack, INVALID_ARGUMENT);
        cut_short = end - request->event_boundary_local_seconds > slack;
        end = request->event_boundary_local_seconds;
        result.flags = MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED;
    }
    span = end - start;
    REQUIRE(is_finite(span), OVERFLOW);
    result.local_start_seconds = start;
    result.local_end_seconds = end;
    result.requested_step_seconds = request->requested_step_seconds;
    result.accepted_step_seconds = span;
    return ok;
}

Status Step::check_cancel() const {
    return require(context.cancel == nullptr || context.cancel(context.cancel_user_data) == 0,
                   MATH_ENGINE_STATUS_CANCELLED, "expected context->cancel to return 0");
}

StepResult Step::finish(uint32_t method, uint32_t order, bool adaptive,
                        std::span<const double> first, std::span<const double> second) {
    result.method = method;
    result.method_order = order;
    if (span > 0) {
        result.flags |= MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED;
    }
    if (!adaptive) {
        result.flags |= MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED;
        result.accepted_step_count = span > 0 ? 1 : 0;
    } else if (span > 0) {
        result.flags |= MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE;
    }
    long double squares = 0; // Its range holds the square of any double.
    for (const auto& values : {first, second}) {
        for (const long double value : values) {
            squares += value * value;
        }
    }
    result.final_state_norm =
        static_cast<double>(std::min<long double>(std::sqrt(squares), DBL_MAX));
    return result;
}

bool all_finite(std::span<const double> values) {
    return std::all_of(values.begin(), values.end(), [](double x) { return is_finite(x); });
}

} // namespace plain

using namespace plain;

Status math_engine_integrator_step_request_f64_init(uint32_t method, Request* out_request) {
    REQUIRE(out_request != nullptr, INVALID_ARGUMENT);
    REQUIRE(method <= MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64, UNSUPPORTED);
    *out_request = blank<Request>();
    out_request->method = method;
    out_request->requested_step_seconds = 0.01;
    return ok;
}

Status math_engine_integrator_step_result_f64_init(StepResult* out_result) {
    REQUIRE(out_result != nullptr, INVALID_ARGUMENT);
    *out_result = blank<StepResult>();
    return ok;
}
