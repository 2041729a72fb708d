// e^-x without libm, whose bits differ between processors. The power of two is returned apart, so
// that a caller can scale by a factor far below the least subnormal. The bounds are proved in
// verify/proofs/elementary.
#pragma once

#include "numeric/coefficients.hpp"
#include "numeric/double_word.hpp"
#include "numeric/polynomial.hpp"

#include <cstddef>

namespace math_engine {

/// The largest x that exp_negative takes; e^-1500 times the largest double rounds to zero.
inline constexpr double exp_limit = 1500;

/// The relative error of exp_negative is at most this many times 2^-53 for a double, and this many
/// times 2^-100 for a double word.
inline constexpr int exp_error_units = 2;

/// significand * 2^exponent
template <class T>
struct Exponential {
    T significand; ///< In [0.7, 1.42].
    int exponent;
};

template <class T>
inline T count_halvings(T x) {
    return nearest_integer(x * coefficients::inverse_ln2);
}

/// count ln 2 - x. Only the last sum is rounded.
template <class T>
inline T remove_halvings(T x, T count) {
    return (count * coefficients::ln2[0] - x) + count * coefficients::ln2[1];
}

/// The same, as two words that may overlap by a bit.
template <class T>
inline DoubleWord<T> remove_halvings(DoubleWord<T> x, T count) {
    const DoubleWord<T> small = two_sum(count * coefficients::ln2[1], -x.lo);
    const DoubleWord<T> sum = two_sum(count * coefficients::ln2[0] - x.hi, small.hi);
    return {sum.hi, sum.lo + (small.lo + count * coefficients::ln2[2])};
}

/// e^r for what remove_halvings leaves.
template <class T>
inline T exp_reduced(T r) {
    return 1.0 + (r + (r * r) * polynomial(coefficients::exp, r));
}

/// e^r as a sum of two words that overlap: Horner's rule, and beside it a second one that gathers
/// its rounding errors. Double-word operations would put those on the chain of dependent steps.
template <class T>
inline DoubleWord<T> exp_compensated(T r) {
    T value = polynomial(coefficients::exp_tail, r);
    T error{0.0};
    for (std::size_t i = sizeof coefficients::exp_high / sizeof(double); i-- > 0;) {
        const DoubleWord<T> product = two_product(value, r);
        const DoubleWord<T> sum = fast_two_sum(T{coefficients::exp_high[i]}, product.hi);
        value = sum.hi;
        error = error * r + ((product.lo + sum.lo) + coefficients::exp_low[i]);
    }
    return {value, error};
}

/// e^r.lo is 1 + r.lo within 2^-110.
template <class T>
inline DoubleWord<T> exp_reduced(DoubleWord<T> r) {
    const DoubleWord<T> e = exp_compensated(r.hi);
    return fast_two_sum(e.hi, e.lo + e.hi * r.lo);
}

/// e^-x for x in [0, exp_limit]; exactly {1, 0} at 0.
inline Exponential<double> exp_negative(double x) {
    const double count = count_halvings(x);
    return {exp_reduced(remove_halvings(x, count)), -static_cast<int>(count)};
}

inline Exponential<DoubleWord<double>> exp_negative(DoubleWord<double> x) {
    const double count = count_halvings(x.hi);
    return {exp_reduced(remove_halvings(x, count)), -static_cast<int>(count)};
}

} // namespace math_engine
