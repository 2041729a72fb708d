// What the ready-made forces share: the checks of a call, and its commit.
#pragma once

#include "core/disjoint.hpp"
#include "rigid/body.hpp"

namespace math_engine::forces {

using Vector = math_engine_vec3_f64_t;

template <Text Name, Text Linear = "out_linear_acceleration_mps2",
          Text Angular = "out_angular_acceleration_radps2">
inline Status check_call(const State* state, std::uint64_t frame_id, const Vector* out_linear,
                         const Vector* out_angular) {
    Context by_default{};
    by_default.unit_tolerance = default_unit_tolerance;
    MATH_ENGINE_TRY(check_state<"state">(state, by_default));
    MATH_ENGINE_REQUIRE(state->frame_id == frame_id, INVALID_ARGUMENT,
                        message<Name + ".frame_id must equal state.frame_id">);
    MATH_ENGINE_TRY(check_pointer<Linear>(out_linear));
    MATH_ENGINE_TRY(check_pointer<Angular>(out_angular));
    return check_disjoint(buffer<Linear>(out_linear), buffer<Angular>(out_angular));
}

template <Text Sentence = "the force's accelerations overflow">
inline Status commit(const Accelerations<double>& accelerations, Vector& out_linear,
                     Vector& out_angular) {
    MATH_ENGINE_REQUIRE(is_finite(accelerations), OVERFLOW, message<Sentence>);
    out_linear = to_abi(accelerations.linear);
    out_angular = to_abi(accelerations.angular);
    return ok;
}

template <Text Name>
inline Status check_load_call(const State* state, std::uint64_t frame_id, const Vector* out_force,
                              const Vector* out_torque) {
    return check_call<Name, "out_force_n", "out_torque_nm">(state, frame_id, out_force, out_torque);
}

inline Status commit_load(const Accelerations<double>& load, Vector& out_force,
                          Vector& out_torque) {
    return commit<"the force or the torque overflows">(load, out_force, out_torque);
}

} // namespace math_engine::forces
