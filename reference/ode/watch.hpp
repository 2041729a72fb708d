// Decides when one event fires, from the series of its formula in each step. Sides and slopes are
// taken in the direction of the run.
#pragma once

#include <optional>

#include "reference/ode/polynomial.hpp"
#include "reference/ode/system.hpp"

namespace reference::ode {

class Watch {
  public:
    Watch(const Event& event, int direction);

    /// Starts a step, and returns the first offset up to `trial` at which the formula reaches zero
    /// from one side, or leaves it so as to fire. `fresh` is the start, or just after assignments.
    const std::optional<Number>& begin(Polynomial formula, Size band, const Number& trial,
                                       bool fresh);

    /// An assignment has stopped the formula or turned it back, and it goes through all the same.
    bool falls_through() const { return falls_through_; }

    /// Ends the step, and returns the side to which the event fires, or 0. A formula that is within
    /// `error` of zero, and will be there within the time `soon`, counts as there.
    int end(const Number& step, Size error, Size soon);

    /// What the series' own error adds to the next step's band, while the formula is near zero.
    Size slack() const { return slack_; }
    const Polynomial& formula() const { return formula_; }

  private:
    void take_stock();

    int fires_to_;      ///< The side, or 0 for either.
    bool acts_;         ///< It stops or assigns.
    int side_ = 0;      ///< 0 on the surface.
    bool armed_ = true; ///< On the surface, and not from its own firing.
    int fired_to_ = 0;  ///< At the end of the last step.
    int turned_from_ = 0;
    bool falls_through_ = false;
    Size last_size_ = 0;
    Size slack_ = 0;

    Polynomial formula_;
    Size band_ = 0;
    std::optional<Number> zero_;
    int zero_leads_to_ = 0;
};

} // namespace reference::ode
