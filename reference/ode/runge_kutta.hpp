// One step of any explicit Runge-Kutta method in MPFR, with its dense output.
#pragma once

#include "reference/ode/series.hpp"

namespace reference::ode {

/// Rows of weights for the slopes; a row may be short. A stage's time is the sum of its row.
struct Tableau {
    std::vector<Numbers> stages; ///< Stage 0, the start, has no weights.
    std::size_t result;          ///< The stage that ends the step. Later ones serve `dense` alone.
    Numbers error{};             ///< The result's weights less those of an embedded method.
    /// At a share s of the step, with r = 1 - s, the dense output is the cubic that has both ends'
    /// values and slopes, plus s^2 r^2 (d0 + s (d1 + r (d2 + s d3))) for these rows.
    std::vector<Numbers> dense{};
};

/// All three hold 30 digits or more.
const Tableau& classical_tableau();
const Tableau& dormand_prince_54_tableau();
const Tableau& dormand_prince_853_tableau();

class RungeKuttaStep {
  public:
    /// Keeps references to the first two.
    RungeKuttaStep(const Tableau& tableau, Series& f, Number time, Number step, Numbers state);

    Numbers end() { return start_ + change(tableau_.stages[tableau_.result]); }
    Numbers error_estimate() { return change(tableau_.error); }
    /// The dense output at a share of the step.
    Numbers at(const Number& share);

  private:
    /// The step times the weighted slopes, which are evaluated when they are first needed.
    Numbers change(const Numbers& weights);

    const Tableau& tableau_;
    Series& f_;
    Number time_;
    Number step_;
    Numbers start_;
    std::vector<Numbers> slopes_;
};

} // namespace reference::ode
