// Euler's equations, over any scalar. They are solved in the body's frame, where the inertia is
// constant. The angular acceleration then only needs turning: the frame's own rotation adds
// w x w = 0.
#pragma once

#include <math_engine/math_engine_forces.h>

#include "rigid/body.hpp"

namespace math_engine::forces {

/// L D L^T, which unlike a determinant keeps to the scale of the entries. The tensor is positive
/// definite when the pivots are positive.
template <class T>
struct Factors {
    Vec3<T> pivots;
    T yx, zx, zy;

    [[nodiscard]] Vec3<T> solve(const Vec3<T>& b) const {
        T forward_y = b.y - yx * b.x;
        T z = (b.z - zx * b.x - zy * forward_y) / pivots.z;
        T y = forward_y / pivots.y - zy * z;
        return {b.x / pivots.x - yx * y - zx * z, y, z};
    }
};

inline Factors<double> factors_of(const math_engine_inertia_f64_t& i) {
    const double yx = i.xy / i.xx;
    const double zx = i.xz / i.xx;
    const double second = i.yy - yx * i.xy;
    const double coupling = i.yz - zx * i.xy;
    const double zy = coupling / second;
    return {{i.xx, second, i.zz - zx * i.xz - zy * coupling}, yx, zx, zy};
}

template <class T>
struct RigidBody {
    Vec3<T> gravity;
    Vec3<T> thrust; ///< The force over the mass. It and the rest are in the body's frame.
    Vec3<T> torque;
    Vec3<T> inertia[3];
    Factors<T> factors;

    [[nodiscard]] Accelerations<T> accelerations(const Quaternion<T>& orientation,
                                                 const Vec3<T>& spin) const {
        Quaternion<T> q = normalized(orientation);
        Vec3<T> own = rotate(conjugate(q), spin);
        Vec3<T> momentum{dot(inertia[0], own), dot(inertia[1], own), dot(inertia[2], own)};
        return {gravity + rotate(q, thrust),
                rotate(q, factors.solve(torque - cross(own, momentum)))};
    }
};

inline RigidBody<double> numbers_of(const math_engine_rigid_body_f64_t& body,
                                    const Factors<double>& factors) {
    const math_engine_inertia_f64_t& i = body.inertia_kg_m2;
    return {from_abi(body.gravity_mps2),
            from_abi(body.body_force_n) / body.mass_kg,
            from_abi(body.body_torque_nm),
            {{i.xx, i.xy, i.xz}, {i.xy, i.yy, i.yz}, {i.xz, i.yz, i.zz}},
            factors};
}

} // namespace math_engine::forces
