// A number in which nothing has cancelled, so that its type alone bounds its error:
//
//     |value − exact| ≤ (Count/64)·ε·|value|.
//
// It costs nothing at run time. The rules assume no underflow or overflow (numeric/window.hpp), and
// verify/proofs/bounds proves each one at every Count that a kernel reaches.
#pragma once

#include "numeric/precision.hpp"
#include "numeric/vec3.hpp"

#include <type_traits>

namespace math_engine {

template <class T, int Count>
struct Relative {
    using Scalar = T;
    using Value = std::conditional_t<Count == 0, Word<T>, T>;
    static constexpr int count = Count;

    Value value;

    explicit Relative(const Value& computed) : value(computed) { submit(*this); }

    template <int Fewer>
    requires(Fewer < Count) Relative(const Relative<T, Fewer>& x) : Relative(Value{x.value}) {}
};

/// An input or a constant: one word, with no error.
template <class T>
using Exact = Relative<T, 0>;

template <class T, class Number>
inline Exact<T> exact(const Number& x) {
    return Exact<T>(Word<T>(x));
}

template <class T, class Number>
inline Vec3<Exact<T>> exact(const Vec3<Number>& v) {
    return {exact<T>(v.x), exact<T>(v.y), exact<T>(v.z)};
}

template <class T, int N>
inline Word<T> magnitude_of(const Relative<T, N>& x) {
    return abs(leading(x.value));
}

template <class T, int N>
inline Relative<T, N> operator-(const Relative<T, N>& x) {
    return Relative<T, N>(-x.value);
}

template <class T, int N>
inline Relative<T, N> half(const Relative<T, N>& x) {
    return Relative<T, N>(halve(x.value));
}

/// Exact operands may cancel freely: there is no earlier error to magnify.
template <class T>
inline Relative<T, one_rounding> operator-(const Exact<T>& a, const Exact<T>& b) {
    return Relative<T, one_rounding>(add<T>(a.value, -b.value));
}

/// The sum of two numbers that are not negative.
template <class T, int A, int B>
inline auto add_positive(const Relative<T, A>& a, const Relative<T, B>& b) {
    return Relative<T, std::max(A, B) + one_rounding>(add<T>(a.value, b.value));
}

template <class T, int A, int B>
inline auto operator*(const Relative<T, A>& a, const Relative<T, B>& b) {
    return Relative<T, A + B + one_rounding>(multiply<T>(a.value, b.value));
}

template <class T, int A, int B>
inline auto operator/(const Relative<T, A>& a, const Relative<T, B>& b) {
    return Relative<T, A + B + one_rounding>(T{a.value} / b.value);
}

template <class T, int N>
inline auto sqrt(const Relative<T, N>& x) {
    return Relative<T, (N + 1) / 2 + one_rounding>(sqrt(T{x.value}));
}

template <class T, int N>
inline Relative<T, N> min(const Relative<T, N>& x, const Exact<T>& limit) {
    return Relative<T, N>(min(x.value, T{limit.value}));
}

template <class T, int N>
inline Relative<T, N> max(const Relative<T, N>& x, const Exact<T>& limit) {
    return Relative<T, N>(max(x.value, T{limit.value}));
}

template <class T, int N>
inline auto squared_length(const Vec3<Relative<T, N>>& v) {
    return add_positive(add_positive(v.x * v.x, v.y * v.y), v.z * v.z);
}

template <class T, int N>
inline auto length(const Vec3<Relative<T, N>>& v) {
    return sqrt(squared_length(v));
}

} // namespace math_engine
