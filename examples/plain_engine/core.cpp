// The functions of math_engine_core.h.
#include "ball.hpp"
#include "checks.hpp"

#include <array>

using namespace plain;

Status math_engine_context_init(uint32_t mode, Context* out_context) {
    REQUIRE(out_context != nullptr, INVALID_ARGUMENT);
    REQUIRE(mode >= 1 && mode <= 4, UNSUPPORTED);
    constexpr std::array tolerances{1e-6, 1e-9, 1e-12, 1e-9};
    *out_context = blank<Context>();
    out_context->mode = mode;
    out_context->absolute_tolerance = tolerances[mode - 1];
    out_context->relative_tolerance = tolerances[mode - 1];
    out_context->unit_tolerance = 1e-6;
    out_context->zero_tolerance = 1e-12;
    out_context->max_evaluations = 1000000;
    return ok;
}

Status math_engine_context_validate(const Context* context) {
    const DefaultFloatSettings settings;
    return check_context(context);
}

const char* math_engine_status_name(Status status) {
    constexpr std::array names{"OK",
                               "INVALID_ARGUMENT",
                               "INVALID_SIZE",
                               "UNSUPPORTED_VERSION",
                               "UNSUPPORTED",
                               "NON_FINITE",
                               "OVERFLOW",
                               "DEGENERATE",
                               "WORKSPACE_TOO_SMALL",
                               "CANCELLED",
                               "BUDGET_EXHAUSTED",
                               "STEP_UNDERFLOW",
                               "CALLBACK_FAILED"};
    if (status <= 0 && status >= MATH_ENGINE_STATUS_CALLBACK_FAILED) {
        return names[static_cast<std::size_t>(-status)];
    }
    return status <= -1000 ? "CALLER_DEFINED" : "UNKNOWN";
}

const char* math_engine_version_string() {
    return "1.0.0";
}

const char* math_engine_build_info() {
    return "commit=unknown sources=unknown compiler=" __VERSION__ " target=unknown flags=unknown";
}

Status math_engine_quat_f64_normalize(const math_engine_quat_f64_t* quat,
                                      math_engine_quat_f64_t* out_quat) {
    const DefaultFloatSettings settings;
    REQUIRE(quat != nullptr && out_quat != nullptr, INVALID_ARGUMENT);
    REQUIRE(is_finite(*quat), NON_FINITE);
    const Quad quat_length = length(*quat).middle;
    REQUIRE(quat_length > 0, DEGENERATE);
    const auto scaled = [&](double part) { return static_cast<double>(part / quat_length); };
    *out_quat = {scaled(quat->w), scaled(quat->x), scaled(quat->y), scaled(quat->z)};
    return ok;
}
