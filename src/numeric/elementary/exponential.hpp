// e^x to some 59 bits, which exp, pow and the hyperbolic functions each round once.
#pragma once

#include "numeric/coefficients.hpp"
#include "numeric/elementary/tables.hpp"
#include "numeric/polynomial.hpp"

namespace math_engine::elementary {

/// Beyond this |x|, e^x rounds to 0 or to infinity.
inline constexpr double exponential_limit = 750;

/// (head + tail) 2^exponent, with a head in [1, 2) and a tail below 1/128 of it.
struct Scaled {
    double head;
    double tail;
    int exponent;

    /// Two factors reach the subnormals and infinity. A subnormal result is rounded twice, which
    /// adds at most a quarter of an ulp.
    [[nodiscard]] double rounded() const {
        const int half = exponent / 2;
        return (head + tail) * power_of_two(half) * power_of_two(exponent - half);
    }
};

/// e^(x + correction) = 2^(count/64) e^r, for |x| up to the limit and a correction below 2^-15.
inline Scaled exponential(double x, double correction = 0) {
    const double steps = nearest_integer(x * (64 * coefficients::inverse_ln2));
    const double r = (x - steps * tables::exp_step[0]) - (steps * tables::exp_step[1] - correction);
    const int count = static_cast<int>(steps);
    const DoubleWord<double>& power = tables::powers_of_two[count & 63];
    const double growth = r + (r * r) * polynomial(tables::exp, r);
    return {power.hi, power.lo + power.hi * growth, count >> 6};
}

/// e^x for an x that is beyond the limit, or NaN.
inline double saturated_exponential(double x) {
    return x < 0 ? 0 : x * std::numeric_limits<double>::infinity();
}

} // namespace math_engine::elementary
