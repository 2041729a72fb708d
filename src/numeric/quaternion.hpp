// Hamilton's quaternions over any scalar.
#pragma once

#include "numeric/vec3.hpp"

namespace math_engine {

template <class T>
struct Quaternion {
    T w, x, y, z;
};

inline Quaternion<double> from_abi(const math_engine_quat_f64_t& q) {
    return {q.w, q.x, q.y, q.z};
}

inline math_engine_quat_f64_t to_abi(const Quaternion<double>& q) {
    return {q.w, q.x, q.y, q.z};
}

template <class T>
T squared_norm(const Quaternion<T>& q) {
    return (q.w * q.w + q.x * q.x) + (q.y * q.y + q.z * q.z);
}

} // namespace math_engine
