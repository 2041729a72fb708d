// e^-x in each precision, and with its error tracked.
#pragma once

#include "numeric/absolute.hpp"
#include "numeric/exp.hpp"
#include "numeric/fused.hpp"
#include "numeric/wide.hpp"

namespace math_engine {

// The doubles need a normal result; the Wide ones take any x up to exp_limit. Narrowing an x below
// the least normal double moves e^-x by less than 2^-1074 of itself.

inline double decay(double x) {
    const auto [significand, exponent] = exp_negative(x);
    return significand * power_of_two(exponent);
}

template <Binary64 W>
inline DoubleWord<W> decay(const DoubleWord<W>& x) {
    const auto [significand, exponent] =
        exp_negative(DoubleWord<double>{static_cast<double>(x.hi), static_cast<double>(x.lo)});
    const double scale = power_of_two(exponent);
    return {W(significand.hi * scale), W(significand.lo * scale)};
}

inline Wide decay(Wide x) {
    const auto [significand, exponent] = exp_negative(narrow(x));
    return Wide(significand, exponent);
}

inline DoubleWord<Wide> decay(const DoubleWord<Wide>& x) {
    const auto [significand, exponent] =
        exp_negative(DoubleWord<double>{narrow(x.hi), narrow(x.lo)});
    return {Wide(significand.hi, exponent), Wide(significand.lo, exponent)};
}

/// A relative error in x is magnified x times, which the magnitude carries.
template <class T, int N>
inline Absolute<T, std::max(N + 1, exp_error_units* one_rounding)> decay(const Relative<T, N>& x) {
    const T left = decay(x.value);
    return {left, leading(left) * (Word<T>(1.0) + leading(x.value))};
}

} // namespace math_engine
