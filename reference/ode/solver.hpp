// The true solution of an initial value problem, by Taylor series of high order in MPFR. It shares
// no idea with a Runge-Kutta method, and its series give the state at any time for no more work.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "reference/ode/flow.hpp"

namespace reference::ode {

struct Crossing {
    Wide time;
    bool rising = false; ///< As time increases, also in a backward solution.
};

class Solution {
  public:
    /// The whole Flow from `start_time` to `end_time`, which may be the earlier. Throws
    /// std::domain_error if it does not get there.
    Solution(const System& system, const std::vector<Term>& start, const Term& start_time,
             const Term& end_time, unsigned digits = 30);

    /// Both throw std::out_of_range for a time that was not solved for.
    std::vector<Wide> at(const Term& time) const;
    /// Each component in decimal, with the digits that were asked for.
    std::vector<std::string> decimals_at(const Term& time) const;

    /// Every change of sign of `condition`, a term in time and the components, in the order of the
    /// solution. They are the roots of its own Taylor series, however close together.
    std::vector<Crossing> crossings(const Term& condition) const;

  private:
    std::vector<Number> numbers_at(const Term& time) const;

    Problem problem_;
    unsigned digits_;
    std::shared_ptr<Flow> flow_;
};

} // namespace reference::ode
