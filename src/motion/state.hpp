// The motion state, and the checks of what the motion structs have in common.
#pragma once

#include <math_engine/math_engine_motion.h>

#include "core/context.hpp"
#include "numeric/quaternion.hpp"
#include "numeric/screen.hpp"

namespace math_engine {

using State = math_engine_motion_state_f64_t;

template <Text Name>
inline Status check_frame(std::uint64_t frame_id) {
    MATH_ENGINE_REQUIRE(frame_id != 0, INVALID_ARGUMENT, message<Name + " must not be 0">);
    return ok;
}

/// The size, version, unit system, frame and reserved words of an input struct.
template <Text Name, class Input>
inline Status check_input_header(const Input* input) {
    MATH_ENGINE_TRY(check_versioned<Name>(input));
    MATH_ENGINE_REQUIRE(input->unit_system == MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1,
                        INVALID_ARGUMENT, message<Name + ".unit_system must be SI_V1">);
    MATH_ENGINE_TRY(check_frame<Name + ".frame_id">(input->frame_id));
    return check_zero<Name + ".reserved">(input->reserved);
}

/// A zeroed input struct in SI units.
template <class Input>
inline Input input_in_frame(std::uint64_t frame_id) {
    auto input = versioned<Input>();
    input.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    input.frame_id = frame_id;
    return input;
}

inline State state_at_rest(std::uint64_t frame_id) {
    auto state = input_in_frame<State>(frame_id);
    state.orientation.w = 1;
    return state;
}

/// | |q| − 1 | ≤ tolerance, squared to save the root. NaN fails.
template <class T>
inline auto has_unit_length(const Quaternion<T>& q, double tolerance) {
    return abs((squared_norm(q) - 1.0) - tolerance * tolerance) <= 2 * tolerance;
}

/// Names the field that a failed check of all the numbers at once stumbled on.
template <Text Name>
[[gnu::cold, gnu::noinline]] Status explain_bad_numbers(const State& state) {
    MATH_ENGINE_TRY(check_finite<Name + ".position_m">(state.position_m));
    MATH_ENGINE_TRY(check_finite<Name + ".linear_velocity_mps">(state.linear_velocity_mps));
    MATH_ENGINE_TRY(
        check_finite<Name + ".linear_acceleration_mps2">(state.linear_acceleration_mps2));
    MATH_ENGINE_TRY(check_finite<Name + ".orientation">(state.orientation));
    MATH_ENGINE_TRY(check_finite<Name + ".angular_velocity_radps">(state.angular_velocity_radps));
    MATH_ENGINE_TRY(
        check_finite<Name + ".angular_acceleration_radps2">(state.angular_acceleration_radps2));
    return fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT,
                message<Name + ".orientation must have unit length within context.unit_tolerance; "
                               "see math_engine_quat_f64_normalize">);
}

template <Text Name>
inline Status check_state(const State* state, const Context& context) {
    MATH_ENGINE_TRY(check_input_header<Name>(state));
    MATH_ENGINE_TRY(check_zero<Name + ".reserved0">(state->reserved0));
    if (finite_between<offsetof(State, position_m), offsetof(State, reserved)>(*state) &&
        has_unit_length(from_abi(state->orientation), context.unit_tolerance)) [[likely]] {
        return ok;
    }
    return explain_bad_numbers<Name>(*state);
}

} // namespace math_engine
