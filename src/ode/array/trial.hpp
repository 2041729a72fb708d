// The state space of any number of doubles: its arrays, and what a method is given in it.
#pragma once

#include <math_engine/math_engine_ode.h>

#include "dynamics/budget.hpp"
#include "numeric/quad.hpp"
#include "ode/step.hpp"

namespace math_engine::ode::implicit {
class Radau;
}

namespace math_engine::ode::symplectic {
struct Coordinates;
}

namespace math_engine::ode::array {

/// Arrays are padded with zeros to whole blocks, so that no loop has a remainder.
inline constexpr std::size_t block = 4;
inline constexpr std::size_t most_stages = 16;

/// The caller's right-hand side.
struct Rate {
    math_engine_ode_rate_f64_fn function;
    void* user_data;
    std::size_t count;
    Budget& budget;
    /// The times that it may be asked about. They leave out a segment's breakpoints.
    double earliest = 0;
    double latest = 0;

    /// The slope is not checked here: it goes into the next stage, whose own check finds it.
    [[gnu::always_inline]] Status evaluate(double time, const double* state, double* slope) const {
        MATH_ENGINE_TRY(budget.spend());
        return check_callback_status<"problem.rate">(budget.traps.call(
            function, min(max(time, earliest), latest), state, count, user_data, slope));
    }
};

struct Trial : Step {
    Rate rate;
    bool is_of_model = false;
    std::size_t padded = 0;
    /// The last block of a slope before the rate writes it.
    double unwritten_tail[block]{};

    double* absolute_tolerances = nullptr;
    double* relative_tolerances = nullptr;
    double* origin = nullptr; ///< The accepted state, whose slope is `slopes[0]`.
    double* result = nullptr;
    double* stage = nullptr; ///< Free for other uses once the dense output is made.
    double* slopes[most_stages]{};
    double* rows = nullptr; ///< Of the dense output, `stride` apart.
    std::size_t stride = 0;
    std::size_t row_count = 0;
    bool has_power_rows = false; ///< Else they are nested; see ode/dense.hpp.
    double unit = 0;             ///< Of time in the Taylor series; 0 if the step has none.

    // For a symplectic method. A carry is what rounding has left out of a phase.
    const symplectic::Coordinates* coordinates = nullptr;
    double* carry = nullptr;
    double* result_carry = nullptr;

    implicit::Radau* radau = nullptr; ///< If the method can be implicit.

    /// The error that state i may have when it is of this size.
    [[nodiscard]] double allowance(std::size_t i, double size) const {
        return absolute_tolerances[i] + relative_tolerances[i] * size;
    }

    /// The dense output. It does not reproduce `result` to the last bit.
    Status state_at(double fraction, double* out) const;
};

inline Status unstable_fixed_step() {
    return fail(MATH_ENGINE_STATUS_OVERFLOW,
                "the state overflows; options.fixed_step may be too long to be stable");
}

inline Status non_finite_rate(const Trial& trial) {
    return fail(MATH_ENGINE_STATUS_NON_FINITE,
                trial.is_of_model
                    ? "the rates of problem.model must be finite along the solution"
                    : "problem.rate must write a finite value to every element of out_rate");
}

} // namespace math_engine::ode::array
