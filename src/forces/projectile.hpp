// The accelerations of a projectile, over any scalar. This is the aerodynamic load without its
// error bound, and with a lift that fades where the load's has no direction.
#pragma once

#include "rigid/body.hpp"

namespace math_engine::forces {

template <class T>
struct Projectile {
    Vec3<T> gravity, wind, lift_reference;
    T density, area, length, mass, spin_decay;
};

template <class T>
struct Coefficients {
    T drag, lift, magnus;
};

/// v / |v| at any scale, and 0 for 0.
template <class T>
inline Vec3<T> direction_of(const Vec3<T>& v) {
    const Vec3<T> scaled = v / (max_norm(v) + DBL_MIN);
    return scaled / sqrt(dot(scaled, scaled) + DBL_MIN);
}

/// Lift pulls the flow towards its reference. If it kept its full strength until the two met, it
/// would then flip to and fro, and no adaptive method could follow. Below this sine it fades.
inline constexpr double fading_sine = 0.001;

/// The direction of lift, of length 1 at most. `axis()` gives the direction of the spin.
template <class T, class SpinAxis>
inline Vec3<T> lift_direction(const Vec3<T>& reference, const Vec3<T>& flow, SpinAxis axis) {
    const Vec3<T> ahead = direction_of(flow);
    return choose(
        max_norm(reference) > 0.0,
        [&] {
            const Vec3<T> across = cross(ahead, cross(direction_of(reference), ahead));
            const T sine = sqrt(dot(across, across));
            return choose(
                sine > fading_sine, [&] { return across / sine; },
                [&] { return across / fading_sine; });
        },
        [&] { return cross(axis(), ahead); });
}

/// `flow` is the velocity less the wind, and `speed` its length. `upward()` gives `lift_direction`.
template <class T, class Upward>
inline Accelerations<T> projectile_accelerations(const Projectile<T>& p, const Coefficients<T>& c,
                                                 const Vec3<T>& flow, T speed, const Vec3<T>& spin,
                                                 Upward upward) {
    const T air = p.density * p.area / p.mass;
    Vec3<T> without_lift = (p.gravity + (air * p.length * c.magnus) * cross(spin, flow)) -
                           (0.5 * air * c.drag * speed) * flow;
    const Vec3<T> linear = choose(
        c.lift > 0.0,
        [&] { return without_lift + (0.5 * air * c.lift * speed * speed) * upward(); },
        [&] { return without_lift; });
    return {linear, -p.spin_decay * spin};
}

template <class T>
inline Accelerations<T> projectile_accelerations(const Projectile<T>& p, const Coefficients<T>& c,
                                                 const Vec3<T>& flow, T speed,
                                                 const Vec3<T>& spin) {
    return projectile_accelerations(p, c, flow, speed, spin, [&] {
        return lift_direction(p.lift_reference, flow, [&] { return direction_of(spin); });
    });
}

} // namespace math_engine::forces
