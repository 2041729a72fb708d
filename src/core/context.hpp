// The checks of a context. They are inline because every query and step begins with them.
#pragma once

#include "core/checks.hpp"

namespace math_engine {

using Context = math_engine_context_t;

inline constexpr double default_unit_tolerance = 1e-6;

inline bool is_known_mode(std::uint32_t mode) {
    return mode >= MATH_ENGINE_MODE_GAME_FAST && mode <= MATH_ENGINE_MODE_FINANCE_FIXED;
}

template <Text Name>
inline Status check_fraction(double x) {
    return check_range<Name, "be in [0, 1)">(x, x >= 0 && x < 1);
}

/// Accepts any known mode, FINANCE_FIXED too.
inline Status check_context_fields(const Context* context) {
    MATH_ENGINE_TRY(check_versioned<"context">(context));
    MATH_ENGINE_REQUIRE(is_known_mode(context->mode), UNSUPPORTED,
                        "context.mode must be a MATH_ENGINE_MODE_* value");
    MATH_ENGINE_TRY(check_zero<"context.reserved0">(context->reserved0));
    MATH_ENGINE_TRY(check_positive<"context.absolute_tolerance">(context->absolute_tolerance));
    MATH_ENGINE_TRY(check_fraction<"context.relative_tolerance">(context->relative_tolerance));
    const double unit = context->unit_tolerance;
    MATH_ENGINE_TRY(check_range<"context.unit_tolerance", "be in [2^-50, 0.5]">(
        unit, unit >= 0x1p-50 && unit <= 0.5));
    MATH_ENGINE_TRY(check_fraction<"context.zero_tolerance">(context->zero_tolerance));
    MATH_ENGINE_TRY(
        check_not_negative<"context.maximum_step_seconds">(context->maximum_step_seconds));
    MATH_ENGINE_REQUIRE(context->max_evaluations != 0, INVALID_ARGUMENT,
                        "context.max_evaluations must be at least 1");
    return check_zero<"context.reserved">(context->reserved);
}

/// A context that a query or step can run in.
inline Status check_context(const Context* context) {
    MATH_ENGINE_TRY(check_context_fields(context));
    MATH_ENGINE_REQUIRE(context->mode != MATH_ENGINE_MODE_FINANCE_FIXED, UNSUPPORTED,
                        "context.mode FINANCE_FIXED has no binary motion or dynamics");
    return ok;
}

} // namespace math_engine
