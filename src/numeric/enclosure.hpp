// The end of a tracked computation: one word, and a radius that holds the exact value.
#pragma once

#include "numeric/absolute.hpp"

namespace math_engine {

/// |value − exact| ≤ radius.
template <class W>
struct Enclosure {
    W value;
    W radius;

    Enclosure(const W& rounded, const W& reach) : value(rounded), radius(reach) { submit(*this); }
};

/// A factor that outweighs a few roundings of a radius.
inline constexpr double round_up = 1 + 0x1p-50;

/// At least (Count/64)·ε·magnitude; the odd count pays for rounding the product.
template <class T, int Count>
inline Word<T> error_of(const Word<T>& magnitude) {
    return Word<T>((Count + 1) * (Precision<T>::unit / counts_per_unit)) * magnitude;
}

template <Tracked X>
inline auto error_of(const X& x) {
    return error_of<typename X::Scalar, X::count>(magnitude_of(x));
}

/// Rounds a value that is within `error` of the exact one.
template <class T>
inline Enclosure<Word<T>> enclose(const T& value, const Word<T>& error) {
    if constexpr (IsWord<T>) {
        return {value, error};
    } else {
        return {value.hi, Word<T>(round_up) * (abs(value.lo) + error)};
    }
}

template <Tracked X>
inline auto enclose(const X& x) {
    return enclose(x.value, error_of(x));
}

/// A radius for the nearest double to a Wide value. Narrowing changes the value and the radius by
/// at most half the least subnormal each.
template <class W>
inline auto narrow_radius(const W& radius) {
    return narrow(W(round_up) * radius) + 2 * least_subnormal;
}

} // namespace math_engine
