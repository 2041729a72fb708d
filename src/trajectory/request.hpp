// The checks of a trajectory's request, and what it asks for.
#pragma once

#include <math_engine/math_engine_trajectory.h>

#include "ode/events/probe.hpp"
#include "rigid/adaptive/stepper.hpp"

#include <span>

namespace math_engine::trajectory {

using Request = math_engine_trajectory_request_f64_t;
using StopCondition = math_engine_stop_condition_f64_t;
using StateError = math_engine_state_error_f64_t;

struct Plan {
    std::uint32_t method_id;
    const adaptive::Method* method;
    bool estimates_error;
    bool has_log;
    ode::Segment interval;
    adaptive::Limits limits;
    std::span<const double> sample_times;
    std::span<const StopCondition> stop_conditions;
};

template <Text Name>
inline Status check_method(std::uint32_t method) {
    MATH_ENGINE_REQUIRE(method == MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64 ||
                            method == MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64,
                        UNSUPPORTED, message<Name + " must name a Dormand-Prince method">);
    return ok;
}

/// Without the bits that may be added to it.
inline std::uint32_t bare_direction(std::uint32_t direction) {
    return direction &
           ~std::uint32_t{MATH_ENGINE_STOP_IGNORES_ORIENTATION | MATH_ENGINE_STOP_RECORD_ONLY};
}

Status make_plan(const Request* request, const Context& context, Plan& plan);

} // namespace math_engine::trajectory
