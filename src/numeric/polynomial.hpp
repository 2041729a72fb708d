// What exp and sincos share. T needs only +, - and *, with itself and with a double.
#pragma once

#include <cstddef>

namespace math_engine {

/// The integer nearest x, for |x| < 2^51. The sum has no room for a fraction; std::rint would be a
/// library call on baseline x86-64.
template <class T>
inline T nearest_integer(T x) {
    constexpr double shift = 0x1.8p52;
    return (x + shift) - shift;
}

/// c[First] + c[First + 1] x + ..., as a polynomial in x^2 over independent pairs, which halves
/// the chain of dependent operations in Horner's rule.
template <std::size_t First = 0, class T, std::size_t N>
inline T polynomial(const double (&c)[N], T x) {
    T pair = c[First] + c[First + 1] * x;
    if constexpr (First + 2 == N) {
        return pair;
    } else if constexpr (First + 3 == N) {
        return pair + (x * x) * c[First + 2];
    } else {
        return pair + (x * x) * polynomial<First + 2>(c, x);
    }
}

} // namespace math_engine
