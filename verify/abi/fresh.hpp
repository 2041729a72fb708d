// Structs as their `_init` functions make them. Those are on trial, and a library may lack them.
#pragma once

#include <math_engine/math_engine.h>

#include "verify/abi/rules.hpp"

namespace verify::abi {

using Context = math_engine_context_t;
using State = math_engine_motion_state_f64_t;
using Vec3 = math_engine_vec3_f64_t;
using Quat = math_engine_quat_f64_t;

inline constexpr std::size_t batch_workspace_count = 4096;

/// The frame of the examples.
inline constexpr Word frame = 7;

/// A zeroed struct with its size and version.
template <class Struct>
Struct versioned() {
    Struct fresh{};
    fresh.struct_size = sizeof fresh;
    fresh.struct_version = 1;
    return fresh;
}

/// A zeroed input in SI units.
template <class Struct>
Struct in_frame(Word frame_id) {
    auto fresh = versioned<Struct>();
    fresh.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    fresh.frame_id = frame_id;
    return fresh;
}

inline State state_at_rest(Word frame_id) {
    auto state = in_frame<State>(frame_id);
    state.orientation.w = 1;
    return state;
}

inline Context default_context(std::uint32_t mode) {
    constexpr double tolerances[] = {1e-6, 1e-9, 1e-12, 1e-9};
    auto context = versioned<Context>();
    context.mode = mode;
    context.absolute_tolerance = context.relative_tolerance = tolerances[mode - 1];
    context.unit_tolerance = 1e-6;
    context.zero_tolerance = 1e-12;
    context.max_evaluations = 1'000'000;
    return context;
}

} // namespace verify::abi
