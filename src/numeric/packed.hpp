// One body's vectors and quaternion, each packed into a Quad. A kernel that is written for
// Vec3<T> and Quaternion<T> runs on these too, and each operation here rounds as the plain one
// does.
#pragma once

#include "numeric/quad.hpp"
#include "numeric/rotation.hpp"

namespace math_engine {

template <class L>
struct Packed;

/// The fourth place is 0.
template <class L>
struct Vec3<Packed<L>> {
    Quad<L> quad;
};

template <class L>
struct Quaternion<Packed<L>> {
    Quad<L> quad;
};

template <class L>
using PackedVec3 = Vec3<Packed<L>>;
template <class L>
using PackedQuaternion = Quaternion<Packed<L>>;

template <class L>
inline Quad<L> quad_of(const Vec3<double>& v) {
    return {v.x, v.y, v.z, 0};
}

template <class L>
inline Vec3<double> vector_of(const Quad<L>& v) {
    return {v[0], v[1], v[2]};
}

/// Hamilton's product (0, v) (scale q).
template <class L>
inline Quad<L> product(const Vec3<double>& v, const Quad<L>& q, double scale) {
    static constexpr double signs[3][4] = {{-1, 1, -1, 1}, {-1, 1, 1, -1}, {-1, -1, 1, 1}};
    const auto factors = [&](std::size_t i) { return scale * Quad<L>::load(signs[i]); };
    return v.x * (factors(0) * q.template reordered<1, 0, 3, 2>()) +
           v.y * (factors(1) * q.template reordered<2, 3, 0, 1>()) +
           v.z * (factors(2) * q.template reordered<3, 2, 1, 0>());
}

template <class L>
inline PackedQuaternion<L> product(const PackedVec3<L>& v, const PackedQuaternion<L>& q) {
    return {product(vector_of(v.quad), q.quad, 1)};
}

template <class L>
inline PackedVec3<L> operator+(const PackedVec3<L>& a, const PackedVec3<L>& b) {
    return {a.quad + b.quad};
}

template <class L>
inline PackedVec3<L> operator*(const double& factor, const PackedVec3<L>& v) {
    return {factor * v.quad};
}

template <class L>
inline double dot(const PackedVec3<L>& a, const PackedVec3<L>& b) {
    Vec3 terms = vector_of(a.quad * b.quad);
    return terms.x + terms.y + terms.z;
}

template <class L>
inline PackedQuaternion<L> operator+(const PackedQuaternion<L>& a, const PackedQuaternion<L>& b) {
    return {a.quad + b.quad};
}

template <class L>
inline PackedQuaternion<L> operator*(const double& factor, const PackedQuaternion<L>& q) {
    return {factor * q.quad};
}

template <class L>
inline PackedQuaternion<L> operator/(const PackedQuaternion<L>& q, const double& divisor) {
    return {q.quad / divisor};
}

template <class L>
inline double squared_norm(const PackedQuaternion<L>& q) {
    return (q.quad * q.quad).sum();
}

} // namespace math_engine
