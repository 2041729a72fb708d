// Vectors in three dimensions, over any number type.
#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace reference {

template <class T>
struct Vector {
    T x, y, z;

    /// From anything with members x, y and z, such as a vector of doubles.
    template <class Source>
    static Vector from(const Source& v) {
        return {T(v.x), T(v.y), T(v.z)};
    }
    static Vector zero() { return {T(0), T(0), T(0)}; }
};

template <class T>
Vector<T> operator+(const Vector<T>& a, const Vector<T>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
Vector<T> operator-(const Vector<T>& a, const Vector<T>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
Vector<T> operator-(const Vector<T>& v) {
    return {-v.x, -v.y, -v.z};
}

template <class T>
Vector<T> operator*(const std::type_identity_t<T>& s, const Vector<T>& v) {
    return {s * v.x, s * v.y, s * v.z};
}

template <class T>
Vector<T> operator/(const Vector<T>& v, const std::type_identity_t<T>& s) {
    return {v.x / s, v.y / s, v.z / s};
}

template <class T>
T dot(const Vector<T>& a, const Vector<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
Vector<T> cross(const Vector<T>& a, const Vector<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The Euclidean length.
template <class T>
T norm(const Vector<T>& v) {
    using std::sqrt;
    return sqrt(dot(v, v));
}

/// The magnitude of the largest component.
template <class T>
T largest(const Vector<T>& v) {
    using std::abs, std::max;
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

template <class T>
Vector<T> unit(const Vector<T>& v) {
    return v / norm(v);
}

} // namespace reference
