// Sine and cosine without libm, whose bits differ between processors. There is no branch and no
// integer, so SIMD lanes run the same text. The bounds are proved in verify/proofs/elementary for
// rounding to nearest; under directed rounding, sincos is good to about 1e-9.
#pragma once

#include "numeric/coefficients.hpp"
#include "numeric/polynomial.hpp"

namespace math_engine {

/// The largest x^2 that sinc_cos takes; a little over (pi/4)^2.
inline constexpr double sinc_cos_limit = 0.62;
/// The largest |x| that sincos takes.
inline constexpr double sincos_limit = 0x1p20;

/// Bounds on the absolute error of each output, in units of 2^-53.
inline constexpr double sinc_cos_error_units = 1.5;
inline constexpr double sincos_error_units = 2.5;

template <class T>
struct SincCos {
    T sinc; ///< sin(x) / x
    T cos;
};

template <class T>
struct SinCos {
    T sin;
    T cos;
};

/// From x^2 in [0, sinc_cos_limit], which spares a small rotation its square root and division.
template <class T>
inline SincCos<T> sinc_cos(T x_squared) {
    return {1.0 + x_squared * polynomial(coefficients::sinc, x_squared),
            1.0 + x_squared * polynomial(coefficients::cos, x_squared)};
}

template <class T>
inline T count_quarter_turns(T x) {
    return nearest_integer(x * coefficients::inverse_half_pi);
}

/// x - count pi/2. The first product and the first difference are exact.
template <class T>
inline T remove_quarter_turns(T x, T count) {
    return (x - count * coefficients::half_pi[0]) - count * coefficients::half_pi[1];
}

/// The sine and cosine of what remove_quarter_turns leaves.
template <class T>
inline SinCos<T> sincos_reduced(T r) {
    const SincCos<T> kernel = sinc_cos(r * r);
    return {r * kernel.sinc, kernel.cos};
}

/// Adds count pi/2 to the angle. Every factor is 0, 1 or -1, so nothing is rounded.
template <class T>
inline SinCos<T> add_quarter_turns(SinCos<T> angle, T count) {
    const T half_turns = nearest_integer(count * 0.5);
    const T odd_quarter = count - 2.0 * half_turns;
    const T odd_half = half_turns - 2.0 * nearest_integer(half_turns * 0.5);
    const T sign = 1.0 - 2.0 * (odd_half * odd_half);
    const T sin = sign * odd_quarter;
    const T cos = sign * (1.0 - odd_quarter * odd_quarter);
    return {cos * angle.sin + sin * angle.cos, cos * angle.cos - sin * angle.sin};
}

/// For |x| <= sincos_limit.
template <class T>
inline SinCos<T> sincos(T x) {
    const T count = count_quarter_turns(x);
    return add_quarter_turns(sincos_reduced(remove_quarter_turns(x, count)), count);
}

} // namespace math_engine
