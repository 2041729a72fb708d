// An event function that is a polynomial along a step: where it can have no more than one zero, and
// where that is.
#pragma once

#include "numeric/binary64.hpp"

#include <span>

namespace math_engine::ode {

struct Polynomial {
    static constexpr std::size_t most_terms = 24;

    double constant;
    /// By their powers. `constant` stands in for the first.
    std::span<const double> terms;

    struct Tangent {
        double value;
        double slope;
    };

    [[nodiscard]] Tangent at(double x) const {
        Tangent tangent{0, 0};
        for (std::size_t k = terms.size(); k-- > 0;) {
            tangent = {tangent.value * x + (k > 0 ? terms[k] : constant),
                       tangent.slope * x + tangent.value};
        }
        return tangent;
    }

    /// A bound on how far it moves from 0 to x.
    [[nodiscard]] double variation(double x) const {
        double sum = 0;
        for (std::size_t k = terms.size(); k-- > 1;) {
            sum = (sum + abs(terms[k])) * x;
        }
        return sum;
    }

    /// The part of that in the last two terms, which stands for those that were cut off.
    [[nodiscard]] double tail(double x) const;

    /// A point after `start`, and up to `end`, until which it is monotone or clear of zero.
    [[nodiscard]] double simple_until(double start, double end) const;

    /// Between two points at which its signs differ.
    [[nodiscard]] double root(double left, double right) const;
};

} // namespace math_engine::ode
