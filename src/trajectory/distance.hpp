// How far apart two bodies are, part by part.
#pragma once

#include <math_engine/math_engine_trajectory.h>

#include "dynamics/norm.hpp"
#include "rigid/body.hpp"

namespace math_engine::trajectory {

inline double distance(const Vec3<double>& a, const Vec3<double>& b) {
    const Vec3 gap = a - b;
    return euclidean_norm(dot(gap, gap),
                          [&](double scale) { return dot(scale * gap, scale * gap); });
}

/// The angle of the rotation from a to b, in [0, pi].
inline double angle_between(const Quaternion<double>& a, const Quaternion<double>& b) {
    // Half the shorter chord is the sine of a quarter of the angle. Newton's method inverts it.
    const double sine = 0.5 * sqrt(min(squared_norm(a + b), squared_norm(a + -1.0 * b)));
    double quarter = sine;
    for (int i = 0; i < 4; ++i) {
        const SinCos<double> guess = sincos(quarter);
        quarter += (sine - guess.sin) / guess.cos;
    }
    return 4 * quarter;
}

inline math_engine_state_error_f64_t distance(const Body<double>& a, const Body<double>& b) {
    return {distance(a.position, b.position), distance(a.velocity, b.velocity),
            angle_between(a.orientation, b.orientation), distance(a.spin, b.spin)};
}

} // namespace math_engine::trajectory
