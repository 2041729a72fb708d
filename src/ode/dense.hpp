// Dense output. At a fraction s of a step, with t = 1 - s, it is
// y0 + h s (r0 + s (r1 + t (r2 + t (r3 + s (r4 + t (r5 + s r6)))))), which stays accurate for a
// tiny s. The first three of these nested rows are the cubic Hermite interpolant. The Taylor and
// symplectic methods have power rows instead: y0 + s (r0 + s (r1 + ...)).
#pragma once

#include <cstddef>
#include <iterator>

namespace math_engine::ode {

inline constexpr std::size_t hermite_rows = 3;
inline constexpr std::size_t most_nested_rows = 7;
inline constexpr bool followed_by_s[] = {true, false, false, true, false, true};

template <class Tableau>
constexpr std::size_t dense_rows() {
    if constexpr (requires { Tableau::dense; }) {
        return hermite_rows + std::size(Tableau::dense);
    }
    return hermite_rows;
}

/// Calls `store(index, row)` for each row, once every stage has run.
template <class Tableau, class Slope, class Store>
inline void make_dense_rows(const Slope& slope, const Store& store) {
    // Weights in the hundreds would magnify the rounding of what the slopes have in common.
    const auto first = slope(0);
    const auto change = [&](std::size_t j) { return slope(j) - first; };
    const auto weigh = [&](const auto& weights) {
        auto sum = weights[1] * change(1);
        for (std::size_t j = 2; j < Tableau::stages; ++j) {
            sum = sum + weights[j] * change(j);
        }
        return sum;
    };
    const auto mean = weigh(Tableau::a[Tableau::result_stage]);
    store(0, first);
    store(1, mean);
    store(2, 2 * mean - change(Tableau::result_stage));
    if constexpr (dense_rows<Tableau>() > hermite_rows) {
        std::size_t index = hermite_rows;
        for (const auto& weights : Tableau::dense) {
            store(index++, weigh(weights));
        }
    }
}

template <class T>
struct Interpolated {
    T value;
    T slope;
};

/// Horner's rule for the nested sum and its derivative, from the innermost `row(index)` out.
template <class T, class Row>
inline Interpolated<T> interpolate(const T& origin, const Row& row, std::size_t row_count, double h,
                                   double s) {
    T sum = row(row_count - 1);
    T rate{};
    for (std::size_t index = row_count - 1; index-- > 0;) {
        const double factor = followed_by_s[index] ? s : 1 - s;
        rate = factor * rate + (followed_by_s[index] ? 1 : -1) * sum;
        sum = row(index) + factor * sum;
    }
    return {origin + (h * s) * sum, sum + s * rate};
}

template <class T, class Row, class Fraction>
inline T sum_powers(const T& origin, const Row& row, std::size_t row_count, const Fraction& s) {
    T sum = 0.0;
    for (std::size_t index = row_count; index-- > 0;) {
        sum = row(index) + s * sum;
    }
    return origin + s * sum;
}

} // namespace math_engine::ode
