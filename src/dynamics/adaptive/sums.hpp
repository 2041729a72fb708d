// Weighted sums of a substep's slopes: its stages, its error estimates and its dense output.
#pragma once

#include "dynamics/adaptive/method.hpp"

#include <iterator>

namespace math_engine::adaptive {

// A row of a tableau as a template argument, so that its zeros are known while compiling.

template <const auto& Weights>
constexpr const auto& row() {
    return Weights;
}

template <const auto& Table, std::size_t I>
constexpr const auto& row_of() {
    return Table[I];
}

/// The sum over j of (h weights[j]) slopes[j]. The length h goes in first, so that a shorter
/// substep can cure an overflow.
template <class L, auto Row, std::size_t Last = std::size(Row()) - 1>
inline Point<L> weighted(const Substep& substep) {
    constexpr double weight = Row()[Last];
    if constexpr (weight == 0) {
        return weighted<L, Row, Last - 1>(substep);
    } else if constexpr (Last == 0) {
        return (substep.length * weight) * Point<L>::load(substep.slopes[0]);
    } else {
        Point<L> earlier = weighted<L, Row, Last - 1>(substep);
        return earlier + (substep.length * weight) * Point<L>::load(substep.slopes[Last]);
    }
}

/// The error that each component is allowed in a substep that ends at y1.
template <class L>
inline Point<L> allowance(const Tolerances& tolerances, const Substep& substep,
                          const Point<L>& y1) {
    Point<L> absolute = Point<L>::load(tolerances.absolute);
    Point<L> y0 = Point<L>::load(substep.origin);
    return Point<L>::of(
        [&](Part p) { return absolute[p] + tolerances.relative * max(abs(y0[p]), abs(y1[p])); });
}

template <class L>
inline double error_norm(const Point<L>& error, const Point<L>& allowed) {
    return Point<L>::of([&](Part p) { return error[p] / allowed[p]; }).max_norm();
}

/// Fills `dense` once every stage has run.
template <class Tableau>
[[gnu::flatten]] inline void fill_dense(const Substep& substep, DenseOutput& dense) {
    using P = Point<Narrow>;
    // Weights in the hundreds would magnify the rounding of what the slopes have in common.
    P first = P::load(substep.slopes[0]);
    const auto change = [&](std::size_t j) { return P::load(substep.slopes[j]) - first; };
    const auto weigh = [&](const auto& weights) {
        P sum = weights[1] * change(1);
        for (std::size_t j = 2; j < Tableau::stages; ++j) {
            sum = sum + weights[j] * change(j);
        }
        return sum;
    };
    P mean = weigh(Tableau::a[Tableau::result_stage]);
    first.store(dense.rows[0]);
    mean.store(dense.rows[1]);
    (2 * mean - change(Tableau::result_stage)).store(dense.rows[2]);
    dense.row_count = 3;
    for (const auto& weights : Tableau::dense) {
        weigh(weights).store(dense.rows[dense.row_count++]);
    }
}

} // namespace math_engine::adaptive
