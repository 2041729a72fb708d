// A number in which terms may have cancelled. Beside its value it carries the magnitude that it
// would have had if they had not, as the static filters of exact geometry do:
//
//     |value − exact| ≤ (Count/64)·ε·magnitude,   |value| ≤ magnitude (within rounding).
//
// The roundings are counted in the type, so most operations cost one more on a word. The rules
// assume no underflow or overflow (numeric/window.hpp), and verify/proofs/bounds proves each one at
// every Count that a kernel reaches.
#pragma once

#include "numeric/relative.hpp"

namespace math_engine {

/// A Relative or an Absolute.
template <class X>
concept Tracked = requires {
    X::count;
};

template <class T, int Count>
struct Absolute {
    using Scalar = T;
    static constexpr int count = Count;

    T value;
    Word<T> magnitude;

    Absolute(const T& computed, const Word<T>& uncancelled)
        : value(computed), magnitude(uncancelled) {
        submit(*this);
    }

    template <Tracked X>
    requires(X::count < Count) Absolute(const X& x) : Absolute(T{x.value}, magnitude_of(x)) {}
};

template <class T, int N>
inline Word<T> magnitude_of(const Absolute<T, N>& x) {
    return x.magnitude;
}

template <class T, int N>
inline Absolute<T, N> operator-(const Absolute<T, N>& x) {
    return {-x.value, x.magnitude};
}

template <class T, int N>
inline Absolute<T, N> positive_part(const Absolute<T, N>& x) {
    return {max(x.value, T{Word<T>(0.0)}), x.magnitude};
}

template <Tracked A, Tracked B>
inline auto operator+(const A& a, const B& b) {
    using T = typename A::Scalar;
    return Absolute<T, std::max(A::count, B::count) + one_rounding>(
        add<T>(a.value, b.value), magnitude_of(a) + magnitude_of(b));
}

template <Tracked A, Tracked B>
inline auto operator-(const A& a, const B& b) {
    return a + -b;
}

template <class T, int A, int B>
inline Absolute<T, A + B + one_rounding> operator*(const Relative<T, A>& a,
                                                   const Absolute<T, B>& b) {
    return {multiply<T>(a.value, b.value), magnitude_of(a) * b.magnitude};
}

template <class T, int A, int B>
inline auto operator*(const Absolute<T, A>& a, const Relative<T, B>& b) {
    return b * a;
}

template <class T, int A, int B>
inline Absolute<T, A + B + one_rounding> operator/(const Absolute<T, A>& a,
                                                   const Relative<T, B>& b) {
    return {a.value / b.value, a.magnitude / magnitude_of(b)};
}

/// Each error is scaled by the other factor's value. The plain product of the magnitudes would be
/// true too, but would square the loss where both factors have cancelled. This magnitude is at
/// least twice the value, so the rounding counts half.
template <class T, int A, int B>
inline Absolute<T, std::max(A, B) + (one_rounding + 1) / 2> operator*(const Absolute<T, A>& a,
                                                                      const Absolute<T, B>& b) {
    const Word<T> a_at_most = abs(leading(a.value)) + Word<T>(0x1p-48) * a.magnitude;
    return {a.value * b.value, a.magnitude * abs(leading(b.value)) + b.magnitude * a_at_most};
}

/// Whether x is positive with some nine bits to spare after its cancellation.
template <class T, int N>
inline auto is_clear_of_zero(const Absolute<T, N>& x) {
    return x.magnitude < Word<T>(0x1p42) * leading(x.value);
}

/// 1/√x, for an x that is clear of zero. The root halves x's error, which pays for the two
/// roundings here once x has had four.
template <class T, int N>
inline Absolute<T, N + 1> inverse_root(const Absolute<T, N>& x) {
    const T inverse = T{Word<T>(1.0)} / sqrt(x.value);
    return {inverse, leading(inverse) * (x.magnitude / leading(x.value))};
}

} // namespace math_engine
