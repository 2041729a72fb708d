// The context and the motion state, which most calls take.
#pragma once

#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

using Context = math_engine_context_t;
using State = math_engine_motion_state_f64_t;
using Vec3 = math_engine_vec3_f64_t;
using Quat = math_engine_quat_f64_t;

inline constexpr Word frame = 7;
inline constexpr std::uint32_t binary_modes[] = {
    MATH_ENGINE_MODE_GAME_FAST, MATH_ENGINE_MODE_PC_PRECISION, MATH_ENGINE_MODE_FULL};

/// A zeroed input in SI units.
template <class Struct>
Struct in_frame(Word frame_id) {
    auto fresh = versioned<Struct>();
    fresh.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    fresh.frame_id = frame_id;
    return fresh;
}

/// What the `_init` of such an input writes, when its one other argument is frame_argument().
template <class Struct>
Struct only_framed(const Call& call) {
    return in_frame<Struct>(call.get<Word>("frame_id"));
}

inline Argument frame_argument() {
    return value<nonzero>("frame_id", frame);
}

/// What the header says that `_init` writes.
Context default_context(std::uint32_t mode);
State state_at_rest(Word frame_id);

/// The argument "context", with the scripted cancel function and a small budget.
Argument context_argument(std::uint32_t mode);
Argument state_argument(std::string_view name, double size = 1);

/// Queries and steps refuse FINANCE_FIXED.
void require_binary_mode(const Call& call, Faults& faults);
/// Within `tolerance`, or else that of the call's context.
void require_unit_orientation(const Call& call, std::string_view state, Faults& faults,
                              std::optional<double> tolerance = {});

/// Whether a state is valid, with an orientation as near to unit length as normalising leaves it.
bool is_engine_made(const State& state);

} // namespace verify::contract
