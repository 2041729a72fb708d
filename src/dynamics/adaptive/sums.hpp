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

/// One pair of the sum over j of (h weights[j]) slopes[j]. The length h goes in first, so that a
/// shorter substep can cure an overflow.
template <auto Row, std::size_t Last = std::size(Row()) - 1>
[[gnu::always_inline]] inline Pair weighted_pair(const Substep& substep, std::size_t pair) {
    constexpr double weight = Row()[Last];
    if constexpr (weight == 0) {
        return weighted_pair<Row, Last - 1>(substep, pair);
    } else {
        const Pair h{substep.length, substep.length};
        const Pair term = (h * weight) * substep.slopes[Last].pairs[pair];
        if constexpr (Last == 0) {
            return term;
        } else {
            return weighted_pair<Row, Last - 1>(substep, pair) + term;
        }
    }
}

template <auto Row>
[[gnu::always_inline]] inline Components weighted(const Substep& substep) {
    const auto at = [&](std::size_t pair) { return weighted_pair<Row>(substep, pair); };
    return {{at(0), at(1), at(2), at(3), at(4), at(5), at(6)}};
}

/// The error that each component is allowed between y0 and y1.
inline Components allowance(const Tolerances& tolerances, const Components& y0,
                            const Components& y1) {
    return each_pair([&](Pair absolute, Pair a,
                         Pair b) { return absolute + tolerances.relative * max(abs(a), abs(b)); },
                     tolerances.absolute, y0, y1);
}

inline double error_norm(const Components& error, const Components& allowed) {
    return max_norm(each_pair([](Pair e, Pair a) { return e / a; }, error, allowed));
}

/// Fills `dense` once every stage has run, and spoils the slopes.
template <class Tableau>
inline void fill_dense(const Substep& substep, DenseOutput& dense) {
    // Weights in the hundreds would magnify the rounding of what the slopes have in common.
    Components* const change = substep.slopes;
    const Components first = change[0];
    for (std::size_t j = 0; j < Tableau::stages; ++j) {
        change[j] = change[j] - first;
    }
    const auto weigh = [&](const auto& weights) {
        Components sum{};
        for (std::size_t j = 1; j < Tableau::stages; ++j) {
            sum = sum + weights[j] * change[j];
        }
        return sum;
    };
    const Components mean = weigh(Tableau::a[Tableau::result_stage]);
    dense.rows[0] = first;
    dense.rows[1] = mean;
    dense.rows[2] = 2 * mean - change[Tableau::result_stage];
    dense.row_count = 3;
    for (const auto& weights : Tableau::dense) {
        dense.rows[dense.row_count++] = weigh(weights);
    }
}

} // namespace math_engine::adaptive
