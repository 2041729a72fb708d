// The checks of a problem, its options and its outputs, and what they ask for.
#pragma once

#include "ode/array/methods.hpp"
#include "ode/implicit/band.hpp"

#include <span>

namespace math_engine::model {
class System;
}

namespace math_engine::ode::array {

using Problem = math_engine_ode_problem_f64_t;
using Options = math_engine_ode_options_f64_t;
using Outputs = math_engine_ode_outputs_f64_t;
using Jacobian = math_engine_ode_jacobian_f64_t;
using Event = math_engine_ode_event_f64_t;

/// All that the lengths of the workspace and of the dense output depend on.
struct Shape {
    const Method* method;
    std::size_t state_count;
    std::size_t event_count;
    // The first so many of each are the caller's. The others belong to a model's switches.
    std::size_t shown_count;
    std::size_t shown_event_count;
    implicit::Pattern pattern{}; ///< Of the states alone, without their sensitivities.

    [[nodiscard]] bool has_jacobian() const { return method->implicit != Implicit::never; }
};

/// One for each state, or one for all.
struct Tolerance {
    const double* each;
    double all;

    double operator[](std::size_t i) const { return each != nullptr ? each[i] : all; }
};

/// How finely to solve. Lengths that the caller left open are 0.
struct Limits {
    double first_step;
    double longest_step;
    double fixed_step;
};

/// It copies the caller's structs, which a callback is then free to change.
struct Plan : Shape {
    math_engine_ode_rate_f64_fn rate;
    void* user_data;
    math_engine_ode_jacobian_f64_fn jacobian = nullptr;
    model::System* system = nullptr;                      ///< If the problem is a model.
    const symplectic::Coordinates* coordinates = nullptr; ///< If it is solved as x'' = a(t, x).
    Segment interval;
    std::span<const Event> events;
    std::span<const double> breakpoints;
    Tolerance absolute;
    Tolerance relative;
    Limits limits;
    Outputs outputs;
    std::span<const double> sample_times;
};

template <Text Name>
inline Status check_method(std::uint32_t id) {
    MATH_ENGINE_REQUIRE(find_method(id) != nullptr, UNSUPPORTED,
                        message<Name + " must be a math_engine_ode_method_f64_t">);
    return ok;
}

template <Text Name>
inline Status check_state_count(std::size_t count) {
    MATH_ENGINE_REQUIRE(count >= 1 && count <= MATH_ENGINE_ODE_MAX_COUNT, INVALID_SIZE,
                        message<Name + " must be from 1 to MATH_ENGINE_ODE_MAX_COUNT">);
    return ok;
}

// `jacobian`, `options` and `outputs` may be NULL.

Status choose_method(const Options* options, std::uint32_t by_default, const Method*& out);

Status check_interval(double start, double end, Segment& interval);

/// Gives a shape its pattern, if its method has a Jacobian.
Status set_pattern(const implicit::Pattern& pattern, Shape& shape);

/// Completes a plan that has its shape and its interval.
Status plan_run(const Options* options, const Context& context, const Outputs* outputs, Plan& plan);

// For a problem with callbacks.

Status find_shape(const Problem* problem, const Jacobian* jacobian, const Options* options,
                  Shape& shape);

Status make_plan(const Problem* problem, const Jacobian* jacobian, const Options* options,
                 const Context& context, const Outputs* outputs, Plan& plan);

} // namespace math_engine::ode::array
