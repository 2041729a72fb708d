// Double-word arithmetic: a number as the unevaluated sum hi + lo, with hi = fl(hi + lo).
//
// The algorithms and their relative error bounds, in u² with u the word's unit roundoff, are those
// of Joldes, Muller and Popescu (ACM TOMS 44, 2017), as checked in Coq by Muller and Rideau (ACM
// TOMS 48, 2022); the square root is that of Lefèvre, Louvet, Muller, Picot and Rideau (ACM TOMS
// 49, 2023). None needs fma, which baseline x86-64 lacks; numeric/fused.hpp uses it where it can.
#pragma once

#include "numeric/binary64.hpp"

namespace math_engine {

template <class T>
struct DoubleWord {
    T hi;
    T lo{};
};

/// 2^ceil(p/2) + 1 for a word of p bits.
template <class T>
inline constexpr double split_factor = 0x1p27 + 1;

/// a + b exactly, given that a is 0 or its exponent is at least b's.
template <class T>
inline DoubleWord<T> fast_two_sum(T a, T b) {
    const T sum = a + b;
    return {sum, b - (sum - a)};
}

/// a + b exactly.
template <class T>
inline DoubleWord<T> two_sum(T a, T b) {
    const T sum = a + b;
    const T a_part = sum - b;
    const T b_part = sum - a_part;
    return {sum, (a - a_part) + (b - b_part)};
}

/// Veltkamp's split into two halves whose products are exact.
template <class T>
inline DoubleWord<T> split(T a) {
    const T scaled = T(split_factor<T>) * a;
    const T hi = scaled + (a - scaled);
    return {hi, a - hi};
}

/// a·b exactly, by Dekker's product.
template <class T>
inline DoubleWord<T> two_product(T a, T b) {
    const T product = a * b;
    const DoubleWord<T> x = split(a);
    const DoubleWord<T> y = split(b);
    return {product, (((x.hi * y.hi - product) + x.hi * y.lo) + x.lo * y.hi) + x.lo * y.lo};
}

template <class T>
inline DoubleWord<T> operator-(const DoubleWord<T>& x) {
    return {-x.hi, -x.lo};
}

/// DWPlusFP: 2u².
template <class T>
inline DoubleWord<T> operator+(const DoubleWord<T>& x, T y) {
    const DoubleWord<T> sum = two_sum(x.hi, y);
    return fast_two_sum(sum.hi, x.lo + sum.lo);
}

/// AccurateDWPlusDW: 3u² + 13u³.
template <class T>
inline DoubleWord<T> operator+(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    const DoubleWord<T> high = two_sum(x.hi, y.hi);
    const DoubleWord<T> low = two_sum(x.lo, y.lo);
    const DoubleWord<T> partial = fast_two_sum(high.hi, high.lo + low.hi);
    return fast_two_sum(partial.hi, low.lo + partial.lo);
}

/// SloppyDWPlusDW: 3u² + 6u³, but of |x| + |y|. The low words' sum errs by u² of that, and adding
/// it to high.lo by 2u². Where the high words cancel, their sum is a multiple of the last bit of
/// all that follows, which is enough for fast_two_sum.
template <class T>
inline DoubleWord<T> sloppy_sum(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    const DoubleWord<T> high = two_sum(x.hi, y.hi);
    return fast_two_sum(high.hi, high.lo + (x.lo + y.lo));
}

template <class T, class Other>
inline DoubleWord<T> operator-(const DoubleWord<T>& x, const Other& y) {
    return x + -y;
}

/// DWTimesFP1: 1.5u² + 4u³.
template <class T>
inline DoubleWord<T> operator*(const DoubleWord<T>& x, T y) {
    const DoubleWord<T> product = two_product(x.hi, y);
    const DoubleWord<T> partial = fast_two_sum(product.hi, x.lo * y);
    return fast_two_sum(partial.hi, partial.lo + product.lo);
}

/// DWTimesDW1: 7u².
template <class T>
inline DoubleWord<T> operator*(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    const DoubleWord<T> product = two_product(x.hi, y.hi);
    return fast_two_sum(product.hi, product.lo + (x.hi * y.lo + x.lo * y.hi));
}

/// DWDivFP3: 3u².
template <class T>
inline DoubleWord<T> operator/(const DoubleWord<T>& x, T y) {
    const T quotient = x.hi / y;
    const DoubleWord<T> back = two_product(quotient, y);
    return fast_two_sum(quotient, (((x.hi - back.hi) - back.lo) + x.lo) / y);
}

/// DWDivDW2: 15u² + 56u³.
template <class T>
inline DoubleWord<T> operator/(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    const T quotient = x.hi / y.hi;
    const DoubleWord<T> back = y * quotient;
    return fast_two_sum(quotient, ((x.hi - back.hi) + (x.lo - back.lo)) / y.hi);
}

/// SQRTDWtoDW: 25u²/8. The remainder x.hi − root² is a word, so both subtractions are exact.
template <class T>
inline DoubleWord<T> sqrt(const DoubleWord<T>& x) {
    if (x.hi == T{}) {
        return x;
    }
    const T root = sqrt(x.hi);
    const DoubleWord<T> square = two_product(root, root);
    return fast_two_sum(root, (x.lo + ((x.hi - square.hi) - square.lo)) / (root + root));
}

template <class T>
inline bool operator<(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    return x.hi < y.hi || (x.hi == y.hi && x.lo < y.lo);
}

// Word by word, or g++ chooses between two addresses, and stalls on reading what it just wrote.

template <class T>
inline DoubleWord<T> min(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    return x < y ? DoubleWord<T>{x.hi, x.lo} : DoubleWord<T>{y.hi, y.lo};
}

template <class T>
inline DoubleWord<T> max(const DoubleWord<T>& x, const DoubleWord<T>& y) {
    return y < x ? DoubleWord<T>{x.hi, x.lo} : DoubleWord<T>{y.hi, y.lo};
}

} // namespace math_engine
