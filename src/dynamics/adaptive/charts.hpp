// The two ways in which a substep's components can stand for an orientation.
#pragma once

#include "dynamics/adaptive/components.hpp"

namespace math_engine::adaptive {

/// No substep is planned to turn farther about any coordinate axis, rad. The stage times are
/// fractions with a common denominator, so with thousands of turns they could all fall in phase.
inline constexpr double longest_turn = 1024;

/// (w, x) and (y, z).
struct PairedQuaternion {
    Pair wx, yz;
};

/// Hamilton's product (0, scale v) q.
[[gnu::always_inline]] inline PairedQuaternion product(double scale, const Vec3<double>& v,
                                                       PairedQuaternion q) {
    const Pair x = v.x * Pair{-scale, scale};
    const Pair y = v.y * Pair{-scale, scale};
    const Pair z = v.z * Pair{scale, scale};
    const Pair xw{q.wx[1], q.wx[0]};
    const Pair zy{q.yz[1], q.yz[0]};
    return {x * xw + y * q.yz - z * zy, x * zy - y * q.wx + z * xw};
}

/// What a chart makes of a pose.
struct Attitude {
    PairedQuaternion unit;
    double fault; ///< 0, or NaN if there is no unit quaternion.
    SinCos<double> half_turn;

    [[gnu::always_inline]] static Attitude of(PairedQuaternion q, SinCos<double> half_turn) {
        const Pair halves = q.wx * q.wx + q.yz * q.yz;
        const Pair squared = halves + Pair{halves[1], halves[0]};
        const Pair d = squared - 1.0;
        // Most stages are this near, where a series is quicker than a root and a division. Its
        // first neglected term, 63 d^5 / 256, is below u/16.
        if (abs(d[0]) <= 0x1p-11) {
            const Pair change =
                -0.5 * d + (d * d) * ((3.0 / 8 - 5.0 / 16 * d) + 35.0 / 128 * (d * d));
            return {{q.wx + change * q.wx, q.yz + change * q.yz}, 0, half_turn};
        }
        const double norm = sqrt(squared[0]);
        return {{q.wx / norm, q.yz / norm}, zero_if_normal(squared[0]), half_turn};
    }
};

/// The rates of the quaternion components and of the half angle.
struct Turning {
    PairedQuaternion quaternion;
    double half_angle;
};

/// The quaternion components are the orientation.
struct PlainChart {
    [[gnu::always_inline]] static Attitude attitude(const Components& y, const Vec3<double>&) {
        return Attitude::of({y.pairs[0], y.pairs[1]}, {0, 1});
    }

    [[gnu::always_inline]] static Turning turning(const Components& y, const Vec3<double>&,
                                                  SinCos<double>) {
        return {product(0.5, body_of(y).spin, {y.pairs[0], y.pairs[1]}), 0};
    }
};

/// An integrating factor: the orientation is E(angle axis) p, for a fixed unit axis and the
/// quaternion components p. The angle takes the spin along the axis, and p the rest, seen from a
/// frame that turns with the angle. This is exact for any motion, and p is constant while the spin
/// keeps its axis. Munthe-Kaas's rotation vector, the usual choice, is singular at one whole turn.
struct SpinningChart {
    [[gnu::always_inline]] static Attitude attitude(const Components& y, const Vec3<double>& axis) {
        // A spin that grows far beyond the plan spoils the stage, and so shortens the substep.
        const bool planned = abs(y.half_angle()) <= 2 * longest_turn;
        SinCos half = sincos(planned ? y.half_angle() : std::numeric_limits<double>::quiet_NaN());
        PairedQuaternion p{y.pairs[0], y.pairs[1]};
        PairedQuaternion swung = product(half.sin, axis, p);
        return Attitude::of({half.cos * p.wx + swung.wx, half.cos * p.yz + swung.yz}, half);
    }

    [[gnu::always_inline]] static Turning turning(const Components& y, const Vec3<double>& axis,
                                                  SinCos<double> half) {
        Vec3 spin = body_of(y).spin;
        const double along = dot(spin, axis);
        const double cos = half.cos * half.cos - half.sin * half.sin;
        const double sin = 2 * half.sin * half.cos;
        Vec3 across = cos * (spin - along * axis) - sin * cross(axis, spin);
        return {product(0.5, across, {y.pairs[0], y.pairs[1]}), 0.5 * along};
    }
};

/// The components of the body at y: a unit orientation, and no angle.
[[gnu::always_inline]] inline Components settled(const Components& y, PairedQuaternion unit) {
    const auto& p = y.pairs;
    return {{unit.wx, unit.yz, p[2], Pair{p[3][0], 0}, p[4], p[5], p[6]}};
}

} // namespace math_engine::adaptive
