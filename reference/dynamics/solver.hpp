// The true solution of an initial value problem, by Taylor series of high order in MPFR. It shares
// no idea with a Runge-Kutta method, and its series give the state at any time for no more work.
#pragma once

#include <memory>
#include <vector>

#include "reference/dynamics/system.hpp"

namespace reference::dynamics {

struct Crossing {
    Wide time;
    bool rising = false;
};

class Solution {
  public:
    /// Solves from time 0 to `duration`. Each step keeps four digits more than `digits` (1 to 30)
    /// of the largest component, or of 1 if that is smaller; the work grows as their square.
    /// Throws std::domain_error at a singularity.
    Solution(const System& system, const std::vector<Term>& start, const Term& duration,
             unsigned digits = 30);

    /// Throws std::out_of_range for a time that was not solved for.
    std::vector<Wide> at(const Term& time) const;

    /// Where `condition`, a term in time and the components, changes sign, in order. It is looked
    /// at 16 times in each step, so a closer pair of crossings may be missed.
    std::vector<Crossing> crossings(const Term& condition) const;

  private:
    struct Pieces;
    std::shared_ptr<const Pieces> pieces_;
};

} // namespace reference::dynamics
