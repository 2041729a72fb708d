// Quaternions as rotations: their algebra, the exponential map, and normalising.
#pragma once

#include "numeric/choose.hpp"
#include "numeric/quaternion.hpp"
#include "numeric/sincos.hpp"

namespace math_engine {

template <class T>
inline Quaternion<T> operator+(const Quaternion<T>& a, const Quaternion<T>& b) {
    return {a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class Scalar, class T>
inline Quaternion<T> operator*(const Scalar& factor, const Quaternion<T>& q) {
    return {factor * q.w, factor * q.x, factor * q.y, factor * q.z};
}

template <class T>
inline Quaternion<T> operator/(const Quaternion<T>& q, const T& divisor) {
    return {q.w / divisor, q.x / divisor, q.y / divisor, q.z / divisor};
}

/// Hamilton's product (0, v) q, in the order and with the signs of the packed one.
template <class T>
inline Quaternion<T> product(const Vec3<T>& v, const Quaternion<T>& q) {
    Vec3<T> minus = -v;
    return {minus.x * q.x + minus.y * q.y + minus.z * q.z, v.x * q.w + v.y * q.z + minus.z * q.y,
            minus.x * q.z + v.y * q.w + v.z * q.x, v.x * q.y + minus.y * q.x + v.z * q.w};
}

template <class T>
inline Quaternion<T> product(const Vec3<T>& v, const Quaternion<T>& q, double scale) {
    return product(v, scale * q);
}

/// Hamilton's product: the rotation b, and then a.
template <class T>
inline Quaternion<T> product(const Quaternion<T>& a, const Quaternion<T>& b) {
    return {(a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
            (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x)};
}

/// The rate of change of an orientation q under a spin in the world's frame.
template <class T>
inline Quaternion<T> orientation_rate(const Vec3<T>& spin, const Quaternion<T>& q) {
    return product(0.5 * spin, q);
}

template <class T>
inline Quaternion<T> conjugate(const Quaternion<T>& q) {
    return {q.w, -q.x, -q.y, -q.z};
}

/// v turned by the unit quaternion q.
template <class T>
inline Vec3<T> rotate(const Quaternion<T>& q, const Vec3<T>& v) {
    const Vec3<T> axis{q.x, q.y, q.z};
    Vec3<T> swing = cross(axis + axis, v);
    return v + (q.w * swing + cross(axis, swing));
}

/// The longest rotation vector that `turned` takes, rad.
inline constexpr double longest_rotation = 1e6;

/// From the square of half a rotation's angle; NaN if the rotation is too long.
template <class T>
inline SincCos<T> sinc_cos_of_half(const T& squared) {
    return choose(
        squared <= sinc_cos_limit, [&] { return sinc_cos(squared); },
        [&] {
            const T angle = choose(
                squared <= longest_rotation * longest_rotation / 4, [&] { return sqrt(squared); },
                [&] { return T(not_a_number); });
            SinCos<T> wide = sincos(angle);
            return SincCos<T>{wide.sin / angle, wide.cos};
        });
}

/// E(rotation) q, where E is the unit quaternion of a rotation vector; NaN if that is too long.
template <class T>
inline Quaternion<T> turned(const Quaternion<T>& q, const Vec3<T>& rotation) {
    Vec3<T> half = 0.5 * rotation;
    auto factors = sinc_cos_of_half(dot(half, half));
    return factors.cos * q + factors.sinc * product(half, q);
}

/// Whether a squared length has neither underflowed nor overflowed. Directed rounding overflows to
/// DBL_MAX, so that is left out.
template <class Scalar>
inline auto kept_its_range(const Scalar& squared) {
    return squared > DBL_MIN && squared < DBL_MAX;
}

/// q / |q|, of length 1 within 3.5u; NaN unless |q|^2 is a normal number.
template <class T>
inline Quaternion<T> normalized(const Quaternion<T>& q) {
    using Scalar = decltype(squared_norm(q));
    const Scalar squared = squared_norm(q);
    return choose(
        abs(squared - 1.0) <= 0x1p-29,
        // One Newton step, whose own error 3/8 (|q|^2 - 1)^2 is below u/64.
        [&] { return (1.5 - 0.5 * squared) * q; },
        [&] {
            return q / choose(
                           kept_its_range(squared), [&] { return sqrt(squared); },
                           [&] { return Scalar(not_a_number); });
        });
}

} // namespace math_engine
