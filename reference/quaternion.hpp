// Hamilton's quaternions, over any number type.
#pragma once

#include "reference/vector.hpp"

namespace reference {

template <class T>
struct Quaternion {
    T w;
    Vector<T> v;

    /// From anything with members w, x, y and z.
    template <class Source>
    static Quaternion from(const Source& q) {
        return {T(q.w), Vector<T>::from(q)};
    }
};

template <class T>
Quaternion<T> operator+(const Quaternion<T>& a, const Quaternion<T>& b) {
    return {a.w + b.w, a.v + b.v};
}

template <class T>
Quaternion<T> operator*(const std::type_identity_t<T>& s, const Quaternion<T>& q) {
    return {s * q.w, s * q.v};
}

template <class T>
Quaternion<T> operator*(const Quaternion<T>& a, const Quaternion<T>& b) {
    return {a.w * b.w - dot(a.v, b.v), a.w * b.v + b.w * a.v + cross(a.v, b.v)};
}

template <class T>
T norm(const Quaternion<T>& q) {
    using std::sqrt;
    return sqrt(q.w * q.w + dot(q.v, q.v));
}

template <class T>
Quaternion<T> unit(const Quaternion<T>& q) {
    const T length = norm(q);
    return {q.w / length, q.v / length};
}

} // namespace reference
