// How a free body turns in one step, in its principal axes and over any scalar.
//
// With moments A <= B <= C, let n be the angular momentum over B, a = B/A - 1 and c = 1 - B/C.
// Twice the energy over B is |n|^2 + a n_x^2 - c n_z^2, and each of those terms alone turns the
// body steadily about one axis (McLachlan, 1993; Reich, 1994). The first commutes with the others,
// so composing the three is exact when a or c is 0, and errs in proportion to a c.
//
// The composition alone is not enough for a thin rod. Near half a turn a step its error resonates
// with the spin, and a fast tumble makes it diffuse. So a last rotation restores the energy.
#pragma once

#include "numeric/lanes.hpp"
#include "numeric/rotation.hpp"

namespace math_engine::inertial {

/// a and c above.
template <class T>
struct Asymmetry {
    T x, z;
};

/// Taylor's series. Up to x^2 = 2^-10, the first term left out is below u/4.
inline constexpr double short_series_limit = 0x1p-10;
inline constexpr double short_sinc[] = {-1.0 / 6, 1.0 / 120, -1.0 / 5040};
inline constexpr double short_cos[] = {-1.0 / 2, 1.0 / 24, -1.0 / 720};

/// Of half a rotation's angle; NaN beyond `longest_rotation`. Most of these angles are small.
template <class T>
inline SinCos<T> of_half_angle(const T& half) {
    const T squared = half * half;
    return choose(
        squared <= short_series_limit,
        [&] {
            return SinCos<T>{half + (half * squared) * polynomial(short_sinc, squared),
                             1.0 + squared * polynomial(short_cos, squared)};
        },
        [&] {
            return choose(
                squared <= sinc_cos_limit, [&] { return sincos_reduced(half); },
                [&] {
                    return sincos(select(abs(half) <= longest_rotation / 2, half, T(not_a_number)));
                });
        });
}

/// Turns the body about a principal axis, which `u` and `v` follow cyclically. They are components
/// of a vector that stays fixed in the world.
template <class T>
inline void turn_past(const SinCos<T>& half, T& u, T& v) {
    const T twice = half.sin + half.sin;
    const T sin = twice * half.cos;
    const T versine = twice * half.sin;
    const T old_u = u;
    u = u + (sin * v - versine * u);
    v = v - (sin * old_u + versine * v);
}

/// Sums of squares below this may have lost digits to underflow. The body is then at rest or spins
/// steadily, as nearly as doubles can tell, and needs no correction.
inline constexpr double least_reliable_square = 0x1p-900;

/// Its members are called in order. A rod's fast spin about x is the middle of the three axial
/// rotations, so that only one angle is large.
template <class T>
struct FreeTurn {
    Quaternion<T> rotation; ///< So far.
    Vec3<T> split;          ///< n, as the body sees it after the axial rotations so far.
    Vec3<T> restored;       ///< n at the end.
    T cos, lever, reach;    ///< cos, cos / 2|n|^2 and sin / 2|n|, of half the turn about n.

    void first_about_z(const Vec3<T>& start, const Asymmetry<T>& asymmetry, double h) {
        split = start;
        const SinCos<T> half = about_z(asymmetry, h);
        rotation.w = half.cos;
        rotation.z = half.sin;
    }

    /// The factors of `about_momentum`, which depend on |n| alone.
    void find_factors(const Vec3<T>& start, double h) {
        const Vec3<T> half = (0.5 * h) * start;
        const SincCos<T> factors = sinc_cos_of_half(dot(half, half));
        cos = factors.cos;
        lever = (0.5 * cos) / max(dot(start, start), T(least_reliable_square));
        reach = (0.25 * h) * factors.sinc;
    }

    void about_x(const Asymmetry<T>& asymmetry, double h) {
        const SinCos<T> half = of_half_angle(((0.5 * h) * asymmetry.x) * split.x);
        turn_past(half, split.y, split.z);
        const T w = rotation.w, z = rotation.z;
        rotation = {w * half.cos, w * half.sin, z * half.sin, z * half.cos};
    }

    void last_about_z(const Asymmetry<T>& asymmetry, double h) {
        const auto [s, c] = about_z(asymmetry, h);
        const auto [w, x, y, z] = rotation;
        rotation = {w * c - z * s, x * c + y * s, y * c - x * s, z * c + w * s};
    }

    /// Finds a point near `split` on the polhode of `start`, the curve on which both |n| and the
    /// energy are constant.
    ///
    /// The polhode circles a pole, x or z. Seen along that axis it is an ellipse, onto which the
    /// other two components are scaled, and the energy then gives the third. Both roots are of sums
    /// of positive terms, so they are well conditioned however far the splitting has strayed.
    void restore_energy(const Vec3<T>& start, const Asymmetry<T>& asymmetry) {
        const Vec3<T>& n = split;
        const T excess = asymmetry.x * (start.x * start.x) - asymmetry.z * (start.z * start.z);
        const auto circles_z = excess < 0.0;
        const T of_pole = select(circles_z, asymmetry.z, asymmetry.x);
        const T of_other = select(circles_z, asymmetry.x, asymmetry.z);
        const auto across = [&](const Vec3<T>& v) {
            return select(circles_z, v.x * v.x, v.z * v.z);
        };
        const auto ellipse = [&](const Vec3<T>& v) {
            return of_pole * (v.y * v.y) + (asymmetry.x + asymmetry.z) * across(v);
        };
        const T reached = ellipse(n);
        restored = choose(
            reached > least_reliable_square && dot(start, start) > least_reliable_square,
            [&] {
                const T squared_scale = ellipse(start) / reached;
                const T scale = sqrt(squared_scale);
                const T per_pole = 1.0 / of_pole;
                const T height = sqrt(abs(excess) * per_pole +
                                      ((of_other * per_pole) * across(n)) * squared_scale);
                const T along = select(select(circles_z, n.z, n.x) < 0.0, -height, height);
                return Vec3<T>{select(circles_z, scale * n.x, along), scale * n.y,
                               select(circles_z, along, scale * n.z)};
            },
            [&] { return n; });
    }

    /// Adds the least rotation that takes n to `restored`, and then the one about n. The result is
    /// not of unit length.
    ///
    /// With unit vectors s and r along `split` and `restored`, those are (1 + r.s, r x s) and
    /// (cos, sin r), whose product is (cos (1 + r.s), cos r x s + sin (r + s)). No component has
    /// changed its sign, so r.s is not negative.
    void about_momentum() {
        const Vec3<T> shift = restored - split;
        const Vec3<T> axis = lever * cross(shift, split) + reach * (restored + split);
        rotation =
            product(rotation, {cos - (0.5 * lever) * dot(shift, shift), axis.x, axis.y, axis.z});
    }

  private:
    SinCos<T> about_z(const Asymmetry<T>& asymmetry, double h) {
        SinCos<T> half = of_half_angle(((-0.25 * h) * asymmetry.z) * split.z);
        turn_past(half, split.x, split.y);
        return half;
    }
};

} // namespace math_engine::inertial
