// Runs a tape in a workspace: for values, for derivatives along a direction, and for Taylor series.
//
// `held` is the values at which the switches are held. If it is NULL, each is as its formula has
// it.
#pragma once

#include "core/workspace.hpp"
#include "model/problem.hpp"
#include "model/reach.hpp"
#include "model/recurrences.hpp"

#include <utility>

namespace math_engine::model {

/// From one slot's coefficients to the next one's. A shift finds a slot.
inline constexpr std::size_t series_stride = std::bit_ceil(most_order + 1);

inline constexpr std::size_t no_item = SIZE_MAX;

/// How the time, the states and one item move together.
struct Direction {
    double time;
    const double* states;
    std::size_t item; ///< It moves by 1. May be `no_item`.
};

/// Where a series is taken, and how.
struct Expansion {
    double time;
    const double* state; ///< With its sensitivities.
    const double* held;
    /// The series is in (t - time) / unit. A power of two near the step keeps the coefficients
    /// from overflow and underflow, and changes no bit of the sum.
    double unit;
    std::size_t order;
};

inline Status check_initial(const double* state, std::size_t width) {
    MATH_ENGINE_REQUIRE(is_finite(state, width), NON_FINITE,
                        "an initial value of the model, or a derivative of one, is not finite");
    return ok;
}

class Evaluator : public Problem {
  public:
    Evaluator(const Problem& problem, Allotment& memory);

    /// Applies the settings. It comes before all else.
    void evaluate_constants();

    /// With the sensitivities.
    void write_initial(double* out);

    /// Sets the time and the states.
    void move_to(double time, const double* state);

    /// Slots from `begin` to `end`, given those that they read.
    void evaluate(Slot begin, Slot end, const double* held);

    /// Moves there, and evaluates all slots up to `end`.
    void evaluate_at(double time, const double* state, const double* held, Slot end) {
        move_to(time, state);
        evaluate(tape.constants_end, end, held);
    }

    /// With those of the sensitivities. False if one is not finite.
    bool write_rates(double time, const double* state, const double* held, double* out);

    /// Slots up to `end`, once they and their slopes are evaluated.
    void differentiate(const Direction& direction, Slot end);

    /// Coefficient k of the states and sensitivities goes to `rows + (k - 1) * row_stride`. The
    /// series of other slots up to the slopes then reach one order less.
    void expand(const Expansion& expansion, double* rows, std::size_t row_stride);

    /// The series of the slots up to the slopes, where the states follow the polynomials in `rows`.
    void expand_along(const Expansion& expansion, const double* rows, std::size_t row_stride);

    [[nodiscard]] double value(Slot slot) const { return values_[slot]; }
    [[nodiscard]] double derivative(Slot slot) const { return derivatives_[slot]; }
    [[nodiscard]] const double* series(Slot slot) const { return series_ + slot * series_stride; }

    /// Of the last expansion.
    [[nodiscard]] Formulas<double> formulas(std::size_t term_count) const {
        return {series_, series_stride, 1, term_count};
    }

    /// One for each state and parameter; NaN where the text's value holds.
    [[nodiscard]] std::span<const double> replacements() const {
        return {replacements_, tape.input_count()};
    }

  private:
    void begin_series(const Expansion& expansion);
    void expand_sensitivity(const Expansion& expansion, std::size_t index, double* rows,
                            std::size_t row_stride);

    double* replacements_;
    double* values_;
    double* derivatives_;
    double* series_;
    double* derivative_series_;
    bool constants_have_series_ = false;
};

} // namespace math_engine::model
