// Polynomials in one variable, lowest power first.
#pragma once

#include <optional>

#include "reference/ode/number.hpp"

namespace reference::ode {

using Polynomial = Numbers;

/// One polynomial for each component.
using Expansion = std::vector<Polynomial>;

/// How many multiplications the functions here have made on this thread.
double polynomial_work();

Number evaluate(const Polynomial& p, const Number& x);
Numbers evaluate(const Expansion& y, const Number& x);

Polynomial derivative(const Polynomial& p);

/// The largest at x of the terms from the power `first` on, within a factor of 2.
Size largest_term(const Polynomial& p, const Number& x, std::size_t first = 0);

/// The x at which the last terms of a series are within `absolute`, or within `relative` times one
/// of its first terms. Three are asked, as symmetry can make one or two of them vanish. Infinite if
/// all three do, or if there is nothing to compare them with.
Size convergent_step(const Polynomial& series, Size absolute, Size relative = 0);

/// Every point of (0, end) at which p changes sign, in order. No two are too close to be told
/// apart, unless rounding hides the dip between them.
Numbers sign_changes(const Polynomial& p, const Number& end);

/// How a function goes from 0 to `end`, if values within a band around zero count as no side.
struct Passage {
    int side = 0;                     ///< The one that was given, or else the first that it takes.
    std::optional<Number> crossing{}; ///< Its zero on the first way from there to the other side.
};

Passage passage(const Polynomial& p, const Number& end, Size band, int side);

} // namespace reference::ode
