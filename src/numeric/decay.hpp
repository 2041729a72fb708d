// e^-x in each precision, and with its error tracked.
#pragma once

#include "numeric/absolute.hpp"
#include "numeric/exp.hpp"
#include "numeric/wide.hpp"

namespace math_engine {

// The doubles need a normal result; the Wide ones take any x up to exp_limit. Narrowing an x below
// the least normal double moves e^-x by less than 2^-1074 of itself.

inline double decay(double x) {
    const auto [significand, exponent] = exp_negative(x);
    return significand * power_of_two(exponent);
}

inline DoubleWord<double> decay(const DoubleWord<double>& x) {
    const auto [significand, exponent] = exp_negative(x);
    return {significand.hi * power_of_two(exponent), significand.lo * power_of_two(exponent)};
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
