// The two ways in which a substep's components can stand for an orientation. A chart gives the
// attitude at a point, and the slope of the pose there.
#pragma once

#include "rigid/adaptive/components.hpp"

namespace math_engine::adaptive {

/// No substep is planned to turn farther about any coordinate axis, rad. The stage times are
/// fractions with a common denominator, so with thousands of turns they could all fall in phase.
inline constexpr double longest_turn = 1024;

inline constexpr SinCos<double> no_turn{0, 1};

/// Most stages have |q|^2 this near to 1, where a series is quicker than a root and a division.
inline constexpr double nearly_unit = 0x1p-11;

/// For d = |q|^2 - 1. The first neglected term, 63 d^5 / 256, is below u/16.
template <class Q, class T>
inline Q normalized_by_series(const Q& q, const T& d) {
    T d2 = d * d;
    T change = d2 * ((3.0 / 8 - 5.0 / 16 * d) + 35.0 / 128 * d2) - 0.5 * d;
    return q + change * q;
}

template <class L>
struct Attitude {
    Quad<L> unit;
    bool valid; ///< Whether there is a unit quaternion.
    SinCos<double> half_turn;

    static Attitude of(const Quad<L>& q, SinCos<double> half_turn) {
        Quad<L> everywhere = (q * q).summed();
        const double squared = everywhere[0];
        if (Quad<L> d = everywhere - 1.0; abs(d[0]) <= nearly_unit) [[likely]] {
            return {normalized_by_series(q, d), true, half_turn};
        }
        return {q / sqrt(squared), kept_its_range(squared), half_turn};
    }

    /// The body at y: a unit orientation, and no angle.
    [[nodiscard]] Point<L> settle(const Point<L>& y) const {
        return {{unit, y[position].with_last(0), y[velocity], y[spin]}};
    }
};

template <class L>
struct PoseSlope {
    Quad<L> orientation;
    Quad<L> position;
};

/// The quaternion components are the orientation.
struct PlainChart {
    template <class L>
    static Attitude<L> attitude(const Quad<L>& q, double /*half_angle*/, const Vec3<double>&) {
        return Attitude<L>::of(q, no_turn);
    }

    template <class L>
    static PoseSlope<L> slope(const Quad<L>& q, const Quad<L>& v, const Vec3<double>& omega,
                              const Vec3<double>&, SinCos<double>) {
        return {product(omega, q, 0.5), v};
    }
};

/// An integrating factor: the orientation is E(angle axis) p, for a fixed unit axis and the
/// quaternion components p. The angle takes the spin along the axis, and p the rest, seen from a
/// frame that turns with the angle. This is exact for any motion, and p is constant while the spin
/// keeps its axis. Munthe-Kaas's rotation vector, the usual choice, is singular at one whole turn.
struct SpinningChart {
    template <class L>
    static Attitude<L> attitude(const Quad<L>& p, double half_angle, const Vec3<double>& axis) {
        SinCos half = half_turn(half_angle);
        return Attitude<L>::of(turned(p, axis, half), half);
    }

    template <class L>
    static PoseSlope<L> slope(const Quad<L>& p, const Quad<L>& v, const Vec3<double>& omega,
                              const Vec3<double>& axis, SinCos<double> half) {
        const double along = dot(omega, axis);
        return {product(across(omega, axis, along, half), p, 0.5), v.with_last(0.5 * along)};
    }

    // The parts of those, for one body or a gang of them.

    /// A spin that grows far beyond the plan spoils the stage, and so shortens the substep.
    template <class T>
    static SinCos<T> half_turn(const T& half_angle) {
        return sincos(select(abs(half_angle) <= 2 * longest_turn, half_angle, T(not_a_number)));
    }

    template <class Q, class T>
    static Q turned(const Q& p, const Vec3<T>& axis, const SinCos<T>& half) {
        return half.cos * p + half.sin * product(axis, p, 1);
    }

    /// The rest of the spin, in the turning frame.
    template <class T>
    static Vec3<T> across(const Vec3<T>& omega, const Vec3<T>& axis, const T& along,
                          const SinCos<T>& half) {
        T cos = half.cos * half.cos - half.sin * half.sin;
        T sin = 2.0 * half.sin * half.cos;
        return cos * (omega - along * axis) - sin * cross(axis, omega);
    }
};

} // namespace math_engine::adaptive
