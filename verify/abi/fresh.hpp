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

/// The model of the examples: a mass on a spring that bounces on a floor, beside a state whose rate
/// jumps. Its items are 3 states, 3 parameters, an output and 3 events.
inline constexpr std::string_view example_model = R"(par k=4, bounce=0.875, deadline=1.375
x'' = 1/(1 + t^2) - k*x - abs(x')*x'/8
z' = if((t > 0) & (t < 1.25))then(-z)else(z/8)
init x=1, x'=-2, z=3
aux energy = k*x^2 + x'^2
event near: x - 0.875
global 0 x - 0.75 {x' = -bounce*x'}
stop late: abs(t - 0.5) - deadline
@ t0=0.25, total=3, dt=0.125
)";
/// What the examples compile, and what they look for in the model.
inline constexpr std::string_view example_text = "p a=2\nx'=-a*x";
inline constexpr std::string_view example_decimal = "-12.5e-1";
inline constexpr std::string_view example_name = "Bounce";

/// As the length of a model or of its workspace, it stands for the length that the engine asks for.
/// The numbers around it stand for those around that length.
inline constexpr Word just_enough = 1000;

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
