// The Euclidean norm, free of spurious overflow and underflow, and at most DBL_MAX.
#pragma once

#include "numeric/binary64.hpp"

namespace math_engine {

/// `sum_of_squares(scale)` sums the squares of the finite components, each times `scale`. It is
/// called only if `plain`, that sum for a scale of 1, may have left the range of a double.
template <class SumOfSquares>
inline double euclidean_norm(double plain, SumOfSquares sum_of_squares) {
    const bool tiny = plain < 0x1p-900;
    if (!tiny && plain < DBL_MAX) [[likely]] {
        return sqrt(plain);
    }
    const double scale = power_of_two(tiny ? 600 : -600);
    return min(sqrt(sum_of_squares(scale)) / scale, DBL_MAX);
}

} // namespace math_engine
