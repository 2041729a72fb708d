// Elementary functions of balls. Each is a Taylor polynomial in ball arithmetic whose last
// coefficient is a ball that holds the remainder, so its error needs no analysis of its own.
//
// A result is unknown outside the function's domain, and may be for a radius above about 1/2.
// Ball<T> is `Fine` in the engine, and a symbol in the proofs.
#pragma once

#include "certified/ball.hpp"
#include "numeric/elementary.hpp"
#include "numeric/polynomial.hpp"

namespace math_engine::certified {

inline constexpr Fine ln2{{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}, 0x1p-110};
inline constexpr Fine half_pi{{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54}, 0x1p-108};
inline constexpr Fine one{{1}, 0};
inline constexpr Fine half{{0.5}, 0};

/// The first term that is left out is below 2^-104 for the reduced arguments.
inline constexpr int exp_terms = 23;
inline constexpr int circular_terms = 14;

/// For |x| <= 1, the derivative in Lagrange's remainder of exp, sinh and cosh is within this.
inline constexpr Fine exp_derivative{{0}, 3};
/// That of sin and cos, for any x.
inline constexpr Fine circular_derivative{{0}, 1};
/// log(1 + z) = z - z^2/2 + c z^3 for |z| <= 1/2, and atan z = z + c z^3, with such a c.
inline constexpr Fine cubic_coefficient{{0}, 1};

/// Below this, e^x is less than the least radius.
inline constexpr double exp_underflow = -624;
/// Above this, tanh x is within 2^-110 of 1.
inline constexpr double tanh_saturation = 39;

/// For a whole number in [-1022, 1023].
inline double two_to_the(double whole) {
    return power_of_two(static_cast<int>(whole));
}

/// For a whole number below 2^63 in size.
inline std::int64_t modulo_4(double whole) {
    return static_cast<std::int64_t>(whole) & 3;
}

/// 1 + z/(k (k + 1)) (1 + z/((k + 2) (k + 3)) (... remainder)), from k = `first`. With z = -x^2
/// that is cos x from 1 and sin(x)/x from 2; with z = x^2 it is their hyperbolic twins.
template <class T>
Ball<T> even_series(const Ball<T>& z, int first, const Fine& remainder) {
    Ball<T> sum = remainder;
    for (int k = first + 2 * (circular_terms - 1); k >= first; k -= 2) {
        sum = one + z / Fine::exactly(k * (k + 1)) * sum;
    }
    return sum;
}

template <class T>
Ball<T> exp(const Ball<T>& x) {
    if (sign_of(x - Fine::exactly(exp_underflow)) < 0) {
        return {{0}, least_radius};
    }
    const auto doublings = nearest_integer(x.mid.hi / ln2.mid.hi);
    const Ball<T> r = x - Ball<T>::exactly(doublings) * ln2;
    if (!(r.most() <= 1 && abs(doublings) < DBL_MAX_EXP - 2)) {
        return Ball<T>::unknown();
    }
    Ball<T> sum = exp_derivative;
    for (int k = exp_terms; k > 0; --k) {
        sum = one + r / Fine::exactly(k) * sum;
    }
    return sum * Ball<T>::exactly(two_to_the(doublings));
}

/// log x = y + log(x e^-y) for any y, and the guess need not be right.
template <class T>
Ball<T> log(const Ball<T>& x) {
    using elementary::log;
    const Ball<T> guess = Ball<T>::exactly(log(x.mid.hi));
    const Ball<T> z = x * exp(-guess) - one;
    return z.most() <= 0.5 ? guess + z * (one + z * (cubic_coefficient * z - half))
                           : Ball<T>::unknown();
}

inline bool is_whole(const Fine& x) {
    return x.radius == 0 && x.mid.lo == 0 && x.mid.hi == elementary::floor(x.mid.hi);
}

inline Fine pow(const Fine& x, const Fine& y) {
    if (sign_of(x) >= 0 || !is_whole(y)) {
        return exp(y * log(x));
    }
    const Fine size = exp(y * log(-x));
    return is_whole(Fine::exactly(y.mid.hi / 2)) ? size : -size;
}

template <class T>
struct SineAndCosine {
    Ball<T> sin;
    Ball<T> cos;
};

template <class T>
SineAndCosine<T> sincos(const Ball<T>& x) {
    using elementary::floor;
    const auto quarters = floor(x.mid.hi / half_pi.mid.hi + 0.5);
    if (!(abs(quarters) < 0x1p52)) {
        return {Ball<T>::unknown(), Ball<T>::unknown()};
    }
    const Ball<T> r = x - Ball<T>::exactly(quarters) * half_pi;
    const Ball<T> z = -(r * r);
    SineAndCosine<T> turned{r * even_series(z, 2, circular_derivative),
                            even_series(z, 1, circular_derivative)};
    for (auto left = modulo_4(quarters); left > 0; --left) {
        turned = {turned.cos, -turned.sin};
    }
    return turned;
}

/// atan x = y + atan z, where z = tan(atan x - y), if the two angles are within a quarter turn.
template <class T>
Ball<T> atan(const Ball<T>& x) {
    using elementary::atan;
    const Ball<T> guess = Ball<T>::exactly(atan(x.mid.hi));
    const auto [sin, cos] = sincos(guess);
    const Ball<T> along = cos + x * sin;
    const Ball<T> z = (x * cos - sin) / along;
    return sign_of(along) > 0 && guess.most() < 2 ? guess + z * (one + z * z * cubic_coefficient)
                                                  : Ball<T>::unknown();
}

template <class T>
Ball<T> sinh(const Ball<T>& x) {
    // Near 0 the exponentials would cancel.
    return x.most() <= 0.75 ? x * even_series(x * x, 2, exp_derivative) : (exp(x) - exp(-x)) * half;
}

template <class T>
Ball<T> cosh(const Ball<T>& x) {
    return (exp(x) + exp(-x)) * half;
}

template <class T>
Ball<T> tanh(const Ball<T>& x) {
    return x.least() > tanh_saturation ? Ball<T>{{static_cast<double>(sign_of(x))}, 0x1p-110}
                                       : sinh(x) / cosh(x);
}

} // namespace math_engine::certified
