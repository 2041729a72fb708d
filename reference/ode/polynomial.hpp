// Polynomials in one variable, lowest power first.
#pragma once

#include "reference/ode/number.hpp"

namespace reference::ode {

using Polynomial = Numbers;

Number evaluate(const Polynomial& p, const Number& x);

/// q such that q(x) = p(offset + x).
Polynomial shifted(Polynomial p, const Number& offset);

/// Points from 0 to `end`, both included, between which p changes sign at most once. So no pair of
/// roots is too close to be told apart, unless rounding hides the dip between them.
Numbers isolating_points(const Polynomial& p, const Number& end);

/// The least point of (before, after], to rounding, from which p has the sign that it has at
/// `after`. It must change sign at most once there.
Number sign_change(const Polynomial& p, Number before, Number after);

/// Every point of (0, end) at which p changes sign, in order.
Numbers sign_changes(const Polynomial& p, const Number& end);

} // namespace reference::ode
