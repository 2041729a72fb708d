// Midpoint-radius arithmetic under rounding to nearest. The result of an operation contains its
// exact result for all numbers in its operands. A ball whose radius or middle is infinite or NaN
// says nothing, and every operation passes that on.
#pragma once

#include "numeric/double_word.hpp"

#include <type_traits>

namespace math_engine::certified {

/// These outweigh the roundings of a radius, of which no formula here has more than 12.
inline constexpr double upward = 1 + 0x1p-49;
inline constexpr double downward = 1 - 0x1p-49;

/// It outweighs what a product loses to underflow. It is far above the subnormals, since they would
/// slow down all arithmetic on radii.
inline constexpr double least_radius = 0x1p-900;

template <class T>
struct Arithmetic {
    using Word = T;
    /// The relative error of a sum or a product.
    static constexpr double rounding = 0x1p-53;
    static Word size(const T& x) { return abs(x); }
};

template <class W>
struct Arithmetic<DoubleWord<W>> {
    using Word = W;
    static constexpr double rounding = 0x1p-102;
    /// Short by at most one rounding.
    static Word size(const DoubleWord<W>& x) { return abs(x.hi); }
};

template <class T>
struct Ball {
    using Word = typename Arithmetic<T>::Word;

    T mid;
    Word radius;

    static Ball exactly(double x) { return {T{x}, 0.0}; }
    static Ball unknown() { return {T{not_a_number}, not_a_number}; }

    [[nodiscard]] Word size() const { return Arithmetic<T>::size(mid); }
    /// At least the size of every number in it.
    [[nodiscard]] Word most() const { return (size() + radius) * upward; }
    /// If it is positive, at most the size of every number in it.
    [[nodiscard]] Word least() const { return (size() * downward - radius) * downward; }

    [[nodiscard]] Ball widened(const Word& more) const { return {mid, (radius + more) * upward}; }
};

using Coarse = Ball<double>;
using Fine = Ball<DoubleWord<double>>;

template <class T>
inline Ball<T> operator-(const Ball<T>& a) {
    return {-a.mid, a.radius};
}

/// The error of a sum is a multiple of the least subnormal, so its bound survives underflow.
template <class T>
inline Ball<T> operator+(const Ball<T>& a, const Ball<T>& b) {
    const T sum = a.mid + b.mid;
    return {sum,
            (a.radius + (b.radius + Arithmetic<T>::rounding * Arithmetic<T>::size(sum))) * upward};
}

template <class T>
inline Ball<T> operator-(const Ball<T>& a, const Ball<T>& b) {
    return a + -b;
}

template <class T>
inline Ball<T> operator*(const Ball<T>& a, const Ball<T>& b) {
    const T product = a.mid * b.mid;
    const auto rounding = Arithmetic<T>::rounding * Arithmetic<T>::size(product) + least_radius;
    return {product,
            ((a.size() * b.radius + a.radius * (b.size() + b.radius)) + rounding) * upward};
}

// Doubling rounds nothing. An overflow makes the radius NaN.

template <class W>
inline Ball<W> twice(const Ball<W>& a) {
    const W mid = a.mid + a.mid;
    return {mid, a.radius + a.radius + 0 * mid};
}

template <class W>
inline Ball<DoubleWord<W>> twice(const Ball<DoubleWord<W>>& a) {
    const W high = a.mid.hi + a.mid.hi;
    return {{high, a.mid.lo + a.mid.lo}, a.radius + a.radius + 0 * high};
}

// A quotient and a root are bounded by their residuals, so nothing rests on their own accuracy.

/// a/b - q = (a - q b) / b
template <class T>
inline Ball<T> operator/(const Ball<T>& a, const Ball<T>& b) {
    const Ball<T> quotient{a.mid / b.mid, 0.0};
    const auto residual = (a - quotient * b).most();
    return b.least() > 0 ? Ball<T>{quotient.mid, (residual / b.least() + least_radius) * upward}
                         : Ball<T>::unknown();
}

/// 1 or -1 if every number in it has that sign, else 0.
template <class T>
inline int sign_of(const Ball<T>& a) {
    return !(a.least() > 0) ? 0 : a.mid < T{0.0} ? -1 : 1;
}

/// sqrt(a) - s = (a - s^2) / (sqrt(a) + s)
template <class T>
inline Ball<T> sqrt(const Ball<T>& a) {
    using math_engine::sqrt;
    const Ball<T> root{sqrt(a.mid), 0.0};
    const auto residual = (a - root * root).most();
    return sign_of(a) > 0
               ? Ball<T>{root.mid,
                         (residual / (sqrt(a.least()) + root.size()) + least_radius) * upward}
               : Ball<T>::unknown();
}

template <class T>
inline bool is_known(const Ball<T>& a) {
    return a.most() <= DBL_MAX;
}

template <class T>
inline bool is_zero(const Ball<T>& a) {
    return a.most() == 0;
}

template <class W>
inline Ball<W> coarse(const Ball<DoubleWord<W>>& a) {
    return Ball<W>{a.mid.hi, a.radius}.widened(abs(a.mid.lo));
}

inline Coarse coarse(const Coarse& a) {
    return a;
}

inline Fine fine(const Coarse& a) {
    return {{a.mid}, a.radius};
}

inline Fine fine(const Fine& a) {
    return a;
}

/// To the precision T.
template <class T, class From>
inline Ball<T> convert(const Ball<From>& a) {
    if constexpr (std::is_same_v<T, double>) {
        return coarse(a);
    } else {
        return fine(a);
    }
}

/// An upper bound on something that is not negative.
template <class W>
struct Upper {
    W most = 0.0;

    friend Upper operator+(Upper a, Upper b) { return {(a.most + b.most) * upward}; }
    friend Upper operator*(Upper a, Upper b) { return {(a.most * b.most + least_radius) * upward}; }

    /// NaN unless the divisor, a lower bound, is positive.
    [[nodiscard]] Upper over(W least) const {
        return {least > 0 ? (most / least + least_radius) * upward : not_a_number};
    }

    /// If it is positive, a lower bound on what is left of `least` without this.
    [[nodiscard]] W taken_from(W least) const { return (least - most) * downward; }
};

using Bound = Upper<double>;

} // namespace math_engine::certified
