// What the ready-made forces share: the checks of a call, and its commit.
#pragma once

#include "core/disjoint.hpp"
#include "rigid/body.hpp"

namespace math_engine::forces {

using Vector = math_engine_vec3_f64_t;

template <Text Name>
inline Status check_call(const State* state, std::uint64_t frame_id, const Vector* out_linear,
                         const Vector* out_angular) {
    Context by_default{};
    by_default.unit_tolerance = default_unit_tolerance;
    MATH_ENGINE_TRY(check_state<"state">(state, by_default));
    MATH_ENGINE_REQUIRE(state->frame_id == frame_id, INVALID_ARGUMENT,
                        message<Name + ".frame_id must equal state.frame_id">);
    MATH_ENGINE_TRY(check_pointer<"out_linear_acceleration_mps2">(out_linear));
    MATH_ENGINE_TRY(check_pointer<"out_angular_acceleration_radps2">(out_angular));
    return check_disjoint(buffer<"out_linear_acceleration_mps2">(out_linear),
                          buffer<"out_angular_acceleration_radps2">(out_angular));
}

inline Status commit(const Accelerations<double>& accelerations, Vector& out_linear,
                     Vector& out_angular) {
    MATH_ENGINE_REQUIRE(is_finite(accelerations), OVERFLOW, "the force's accelerations overflow");
    out_linear = to_abi(accelerations.linear);
    out_angular = to_abi(accelerations.angular);
    return ok;
}

} // namespace math_engine::forces
