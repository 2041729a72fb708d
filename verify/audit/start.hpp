// The start of the model's run, and where a row stands to it.
#pragma once

#include "reference/ode/system.hpp"
#include "verify/check/sheet.hpp"

namespace verify::audit {

class Start {
  public:
    explicit Start(const reference::ode::Problem& problem);

    const reference::ode::Wide& time() const { return time_; }

    /// Of a row's time: a few ulps, or half its last digit if it has enough to be a rounded one.
    double rounding_of(const sheets::Row& row) const;
    /// With its sign, and 0 within rounding.
    double distance_to(const sheets::Row& row) const;

    /// Empty, unless the first row shows that the run began at another time or state.
    std::string advice_on(const sheets::Row& first) const;

  private:
    reference::ode::Wide time_;
    std::vector<reference::ode::Wide> state_;
};

} // namespace verify::audit
