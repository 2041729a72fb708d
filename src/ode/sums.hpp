// The weighted sums of a step's slopes that make its stages, error estimates and dense output.
// `slope(j)` loads some components of slope j, in any type that adds and scales.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>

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

/// A stage's number, which a slope's loader may test while compiling.
template <std::size_t J>
using Index = std::integral_constant<std::size_t, J>;

/// The sum over j of (h weights[j]) slope(j). The length h goes in first, so that a shorter step
/// can cure an overflow.
template <auto Row, std::size_t Last = std::size(Row()) - 1, class Length, class Slope>
inline auto weighted(const Length& h, const Slope& slope) {
    constexpr double weight = Row()[Last];
    if constexpr (weight == 0) {
        return weighted<Row, Last - 1>(h, slope);
    } else if constexpr (Last == first_nonzero<Row>()) {
        return (h * weight) * slope(Index<Last>{});
    } else {
        const auto earlier = weighted<Row, Last - 1>(h, slope);
        return earlier + (h * weight) * slope(Index<Last>{});
    }
}

} // namespace math_engine::ode
