// Three of any scalar. An operation's scalar may differ from its operands', as an error-tracking
// one does, so each result's type is deduced.
#pragma once

#include <math_engine/math_engine_core.h>

#include "numeric/binary64.hpp"

namespace math_engine {

template <class T>
struct Vec3 {
    T x, y, z;
};

template <class T>
Vec3(T, T, T) -> Vec3<T>;

inline Vec3<double> from_abi(const math_engine_vec3_f64_t& v) {
    return {v.x, v.y, v.z};
}

inline math_engine_vec3_f64_t to_abi(const Vec3<double>& v) {
    return {v.x, v.y, v.z};
}

/// Applies `function` axis by axis.
template <class Function, class... T>
auto each(Function function, const Vec3<T>&... v) {
    return Vec3{function(v.x...), function(v.y...), function(v.z...)};
}

template <class A, class B>
auto operator+(const Vec3<A>& a, const Vec3<B>& b) {
    return Vec3{a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class A, class B>
auto operator-(const Vec3<A>& a, const Vec3<B>& b) {
    return Vec3{a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
Vec3<T> operator-(const Vec3<T>& v) {
    return {-v.x, -v.y, -v.z};
}

template <class Scalar, class T>
auto operator*(const Scalar& factor, const Vec3<T>& v) {
    return Vec3{factor * v.x, factor * v.y, factor * v.z};
}

template <class T, class Scalar>
auto operator/(const Vec3<T>& v, const Scalar& divisor) {
    return Vec3{v.x / divisor, v.y / divisor, v.z / divisor};
}

template <class A, class B>
auto dot(const Vec3<A>& a, const Vec3<B>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class A, class B>
auto cross(const Vec3<A>& a, const Vec3<B>& b) {
    return Vec3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The largest component in magnitude.
template <class T>
T max_norm(const Vec3<T>& v) {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

} // namespace math_engine
