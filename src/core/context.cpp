#include "core/context.hpp"

#include "core/float_environment.hpp"

using namespace math_engine;

namespace {

double default_tolerance(std::uint32_t mode) {
    switch (mode) {
    case MATH_ENGINE_MODE_GAME_FAST:
        return 1e-6;
    case MATH_ENGINE_MODE_FULL:
        return 1e-12;
    default:
        return 1e-9;
    }
}

} // namespace

math_engine_status_t math_engine_context_init(uint32_t mode, math_engine_context_t* out_context) {
    MATH_ENGINE_TRY(check_pointer<"out_context">(out_context));
    MATH_ENGINE_REQUIRE(is_known_mode(mode), UNSUPPORTED,
                        "mode must be a MATH_ENGINE_MODE_* value");
    *out_context = versioned<Context>();
    out_context->mode = mode;
    out_context->absolute_tolerance = default_tolerance(mode);
    out_context->relative_tolerance = default_tolerance(mode);
    out_context->unit_tolerance = default_unit_tolerance;
    out_context->zero_tolerance = 1e-12;
    out_context->max_evaluations = 1000000;
    return ok;
}

math_engine_status_t math_engine_context_validate(const math_engine_context_t* context) {
    return with_default_arithmetic<check_context_fields>(context);
}
