// What a unit quaternion does to a vector.
#pragma once

#include "reference/quaternion.hpp"

namespace reference {

template <class T>
Quaternion<T> conjugate(const Quaternion<T>& q) {
    return {q.w, -q.v};
}

/// q (0, a) q*, multiplied out: from the body's frame to the world's.
template <class T>
Vector<T> rotate(const Quaternion<T>& q, const Vector<T>& a) {
    const Vector<T> twice = 2 * cross(q.v, a);
    return a + q.w * twice + cross(q.v, twice);
}

} // namespace reference
