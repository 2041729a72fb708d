// A rigid step with valid arguments, for a test to change and run.
#pragma once

#include <math_engine/math_engine_dynamics.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>

namespace tests {

using State = math_engine_motion_state_f64_t;
using Vector = math_engine_vec3_f64_t;
using Quat = math_engine_quat_f64_t;
/// Both outputs start as zero.
using Force = std::function<void(double time, const State&, Vector& linear, Vector& angular)>;

inline constexpr std::uint32_t explicit_euler = 1;
inline constexpr std::uint32_t semi_implicit_euler = 2;
inline constexpr std::uint32_t velocity_verlet = 3;
inline constexpr std::uint32_t rk4 = 4;
inline constexpr std::uint32_t fifth_order = 5;
inline constexpr std::uint32_t eighth_order = 6;

inline math_engine_status_t call_force(double time, const State* state, void* force, Vector* linear,
                                       Vector* angular) {
    *linear = *angular = {};
    (*static_cast<Force*>(force))(time, *state, *linear, *angular);
    return MATH_ENGINE_STATUS_OK;
}

/// What a step and a trajectory have in common.
struct Scene {
    Force force = [](double, const State&, Vector&, Vector&) {};
    State state{};
    State out{};
    math_engine_context_t context{};
    std::array<double, 400> workspace{};

    Scene() {
        math_engine_motion_state_f64_init(1, &state);
        math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    }
};

struct RigidCall : Scene {
    math_engine_integrator_step_request_f64_t request{};
    math_engine_integrator_step_result_f64_t result{};

    RigidCall(std::uint32_t method, double start, double step) {
        math_engine_integrator_step_request_f64_init(method, &request);
        math_engine_integrator_step_result_f64_init(&result);
        request.local_start_seconds = start;
        request.requested_step_seconds = step;
    }

    void end_at(double boundary) {
        request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
        request.event_boundary_local_seconds = boundary;
    }

    math_engine_status_t run() {
        return math_engine_rigid_integrator_step_f64(call_force, &force, &state, &request, &context,
                                                     workspace.data(), workspace.size(), &out,
                                                     &result);
    }
};

inline double distance(const Vector& a, const Vector& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

inline double distance(const Quat& a, const Quat& b) {
    return std::hypot(std::hypot(a.w - b.w, a.x - b.x), std::hypot(a.y - b.y, a.z - b.z));
}

inline Quat about_z(double angle) {
    return {std::cos(angle / 2), 0, 0, std::sin(angle / 2)};
}

} // namespace tests
