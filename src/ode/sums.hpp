// The weighted sums of a step's slopes that make its stages, error estimates and dense output.
// `slope(j)` loads some components of slope j, in any type that adds and scales.
#pragma once

#include <cstddef>
#include <iterator>

namespace math_engine::ode {

// A row of a tableau as a template argument, so that its zeros are known while compiling.

template <const auto& Weights>
constexpr const auto& row() {
    return Weights;
}

template <const auto& Table, std::size_t I>
constexpr const auto& row_of() {
    return Table[I];
}

template <auto Row>
constexpr std::size_t first_nonzero() {
    std::size_t j = 0;
    while (Row()[j] == 0) {
        ++j;
    }
    return j;
}

/// The sum over j of (h weights[j]) slope(j). The length h goes in first, so that a shorter step
/// can cure an overflow.
template <auto Row, std::size_t Last = std::size(Row()) - 1, class Slope>
inline auto weighted(double h, const Slope& slope) {
    constexpr double weight = Row()[Last];
    if constexpr (weight == 0) {
        return weighted<Row, Last - 1>(h, slope);
    } else if constexpr (Last == first_nonzero<Row>()) {
        return (h * weight) * slope(Last);
    } else {
        const auto earlier = weighted<Row, Last - 1>(h, slope);
        return earlier + (h * weight) * slope(Last);
    }
}

} // namespace math_engine::ode
