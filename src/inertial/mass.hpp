// A body's mass and principal inertia over any scalar, and their checks.
#pragma once

#include <math_engine/math_engine_inertial.h>

#include "rigid/body.hpp"

namespace math_engine::inertial {

using AbiMass = math_engine_mass_properties_f64_t;

template <class T>
struct Mass {
    T mass_kg;
    Vec3<T> principal_moments_kg_m2;
    Quaternion<T> principal_axes;
};

inline Mass<double> mass_of(const AbiMass& m) {
    return {m.mass_kg, from_abi(m.principal_moments_kg_m2), from_abi(m.principal_axes)};
}

/// NaN fails.
template <class T>
inline auto are_ascending(const Vec3<T>& moments) {
    return moments.x > 0.0 && moments.x <= moments.y && moments.y <= moments.z &&
           moments.z <= DBL_MAX;
}

/// What `check_mass` asks of the numbers.
template <class T>
inline auto is_valid(const Mass<T>& m) {
    return m.mass_kg > 0.0 && m.mass_kg <= DBL_MAX && are_ascending(m.principal_moments_kg_m2) &&
           has_unit_length(m.principal_axes, default_unit_tolerance);
}

[[gnu::cold]] Status explain_bad_mass(const AbiMass& properties);

inline Status check_mass(const AbiMass* properties) {
    MATH_ENGINE_TRY(check_versioned<"properties">(properties));
    MATH_ENGINE_TRY(check_zero<"properties.reserved">(properties->reserved));
    return is_valid(mass_of(*properties)) ? ok : explain_bad_mass(*properties);
}

/// The principal axes in the world's frame: the columns of a rotation matrix.
template <class T>
struct Axes {
    Vec3<T> x, y, z;

    /// Neither quaternion need be of unit length. Many bodies are modelled in their principal axes,
    /// and are spared the product.
    static Axes of(const Quaternion<T>& orientation, const Quaternion<T>& principal_axes) {
        const Quaternion<T>& p = principal_axes;
        const Quaternion<T> q = choose(
            p.x == 0.0 && p.y == 0.0 && p.z == 0.0, [&] { return orientation; },
            [&] { return product(orientation, p); });
        const T ww = q.w * q.w, xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
        const T xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
        const T wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
        const T s = 2.0 / ((ww + xx) + (yy + zz));
        return {{1.0 - s * (yy + zz), s * (xy + wz), s * (xz - wy)},
                {s * (xy - wz), 1.0 - s * (xx + zz), s * (yz + wx)},
                {s * (xz + wy), s * (yz - wx), 1.0 - s * (xx + yy)}};
    }

    [[nodiscard]] Vec3<T> from_world(const Vec3<T>& v) const {
        return {dot(x, v), dot(y, v), dot(z, v)};
    }

    [[nodiscard]] Vec3<T> to_world(const Vec3<T>& v) const { return v.x * x + v.y * y + v.z * z; }
};

/// A force and a torque. They travel in the rows and variables of accelerations.
template <class T>
using Load = Accelerations<T>;

/// The load that gives these accelerations to a body that does not spin.
template <class T>
inline Load<T> load_for(const Accelerations<T>& a, const Mass<T>& m,
                        const Quaternion<T>& orientation) {
    const auto axes = Axes<T>::of(orientation, m.principal_axes);
    return {m.mass_kg * a.linear,
            axes.to_world(each([](const T& moment, const T& rate) { return moment * rate; },
                               m.principal_moments_kg_m2, axes.from_world(a.angular)))};
}

} // namespace math_engine::inertial
