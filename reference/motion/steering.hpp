// Three ways to steer a body with respect to a target.
#pragma once

#include "reference/vector.hpp"

namespace reference {

/// The target's position and velocity less the steered body's.
struct Pursuit {
    Vector<double> position, velocity;
    double primary_gain, secondary_gain, desired_distance, acceleration_limit;
};

template <class T>
struct Steering {
    Vector<T> acceleration;
    T score;
    T demand; ///< The length of the acceleration before it was limited.
};

inline bool is_coincident(const Pursuit& pursuit, double zero_tolerance) {
    return largest(pursuit.position) <= zero_tolerance;
}

/// The direction of the target, of any length.
inline Vector<double> bearing(const Pursuit& pursuit, double zero_tolerance) {
    return is_coincident(pursuit, zero_tolerance) ? Vector<double>{1, 0, 0} : pursuit.position;
}

/// A pursuit in the symbols of the formulas.
template <class T>
struct Symbols {
    Symbols(const Pursuit& pursuit, double zero_tolerance)
        : r(Vector<T>::from(pursuit.position)), v(Vector<T>::from(pursuit.velocity)), d(norm(r)),
          n(is_coincident(pursuit, zero_tolerance) ? Vector<T>{T(1), T(0), T(0)} : r / d),
          k1(pursuit.primary_gain), k2(pursuit.secondary_gain), d0(pursuit.desired_distance),
          limit(pursuit.acceleration_limit) {}

    /// The steered body's own velocity across the line to the target.
    [[nodiscard]] Vector<T> w() const { return dot(v, n) * n - v; }

    [[nodiscard]] Steering<T> limited(const Vector<T>& acceleration, const T& score) const {
        using std::max;
        const T demand = norm(acceleration);
        return {(limit / max(demand, limit)) * acceleration, score, demand};
    }

    Vector<T> r, v;
    T d;
    Vector<T> n;
    T k1, k2, d0, limit;
};

template <class T>
Steering<T> spring(const Pursuit& pursuit, double zero_tolerance) {
    using std::abs;
    const Symbols<T> s(pursuit, zero_tolerance);
    return s.limited((s.k1 * (s.d - s.d0) + s.k2 * dot(s.v, s.n)) * s.n, abs(s.d - s.d0));
}

template <class T>
Steering<T> avoidance(const Pursuit& pursuit, double zero_tolerance) {
    using std::max;
    if (pursuit.desired_distance == 0) {
        return {Vector<T>::zero(), T(0), T(0)};
    }
    const Symbols<T> s(pursuit, zero_tolerance);
    const T depth = max(T(0), s.d0 - s.d);
    const T stiffness = max(T(0), s.k1 - s.k2 * dot(s.v, s.n) / s.d0);
    return s.limited(-(depth * stiffness) * s.n, depth);
}

/// Which way round encirclement goes.
enum class Tangent {
    of_motion, ///< The way that the body already moves.
    fallback,  ///< A fixed way, for a body that barely moves across the line to the target.
};

template <class T>
Steering<T> encirclement(const Pursuit& pursuit, double zero_tolerance, Tangent tangent) {
    using std::abs, std::sqrt;
    const Symbols<T> s(pursuit, zero_tolerance);
    const Vector<double> b = bearing(pursuit, zero_tolerance);
    const bool steep = std::abs(b.z) > std::max(std::abs(b.x), std::abs(b.y));
    const Vector<double> axis = steep ? Vector<double>{1, 0, 0} : Vector<double>{0, 0, 1};
    const Vector<T> e =
        unit(tangent == Tangent::of_motion ? s.w() : cross(s.n, Vector<T>::from(axis)));
    return s.limited(s.k1 * s.r + s.k2 * (s.v + (sqrt(s.k1) * s.d0) * e), abs(s.d - s.d0));
}

} // namespace reference
