#include "checks.hpp"

#include "ball.hpp"

#include <cstdint>

namespace plain {
namespace {

thread_local const char* last_message = "";

/// Whether `other` starts inside `storage`. It divides, since count * size may overflow.
bool starts_inside(const Storage& other, const Storage& storage) {
    const auto first = reinterpret_cast<std::uintptr_t>(storage.address);
    const auto start = reinterpret_cast<std::uintptr_t>(other.address);
    return first != 0 && start >= first && (start - first) / storage.size < storage.count;
}

bool has_unit_length(const math_engine_quat_f64_t& q, double tolerance) {
    return magnitude(length(q).middle - 1) <= tolerance;
}

} // namespace

Status require(bool condition, Status status, const char* message) {
    if (condition) {
        return ok;
    }
    last_message = message;
    return status;
}

bool disjoint(std::initializer_list<Storage> arguments) {
    for (const Storage& a : arguments) {
        for (const Storage& b : arguments) {
            if (&a != &b && starts_inside(a, b)) {
                return false;
            }
        }
    }
    return true;
}

Status check_context(const Context* context) {
    REQUIRE_STRUCT(context);
    REQUIRE(context->mode >= 1 && context->mode <= 4, UNSUPPORTED);
    REQUIRE(context->reserved0 == 0 && all_zero(context->reserved), INVALID_ARGUMENT);
    REQUIRE_NUMBER(context->absolute_tolerance, > 0);
    REQUIRE_NUMBER(context->relative_tolerance, >= 0);
    REQUIRE_NUMBER(context->relative_tolerance, < 1);
    REQUIRE_NUMBER(context->unit_tolerance, >= 0x1p-50);
    REQUIRE_NUMBER(context->unit_tolerance, <= 0.5);
    REQUIRE_NUMBER(context->zero_tolerance, >= 0);
    REQUIRE_NUMBER(context->zero_tolerance, < 1);
    REQUIRE_NUMBER(context->maximum_step_seconds, >= 0);
    REQUIRE(context->max_evaluations >= 1, INVALID_ARGUMENT);
    return ok;
}

Status check_computing_context(const Context* context) {
    TRY(check_context(context));
    REQUIRE(context->mode != MATH_ENGINE_MODE_FINANCE_FIXED, UNSUPPORTED);
    return ok;
}

Status check_state(const State* state, const Context& context) {
    REQUIRE_STRUCT(state);
    REQUIRE(state->unit_system == MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1, INVALID_ARGUMENT);
    REQUIRE(state->reserved0 == 0 && all_zero(state->reserved), INVALID_ARGUMENT);
    REQUIRE(state->frame_id != 0, INVALID_ARGUMENT);
    REQUIRE(is_finite(state->position_m), NON_FINITE);
    REQUIRE(is_finite(state->linear_velocity_mps), NON_FINITE);
    REQUIRE(is_finite(state->linear_acceleration_mps2), NON_FINITE);
    REQUIRE(is_finite(state->orientation), NON_FINITE);
    REQUIRE(is_finite(state->angular_velocity_radps), NON_FINITE);
    REQUIRE(is_finite(state->angular_acceleration_radps2), NON_FINITE);
    REQUIRE(has_unit_length(state->orientation, context.unit_tolerance), INVALID_ARGUMENT);
    return ok;
}

} // namespace plain

const char* math_engine_last_error_message() {
    return plain::last_message;
}
