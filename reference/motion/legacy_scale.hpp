// An empirical factor on drag: lower when the spin lies along the velocity, higher when against it.
#pragma once

#include "reference/vector.hpp"

namespace reference {

struct LegacyCurve {
    Vector<double> spin, velocity;
    double max_spin, max_reduction, max_penalty, minimum_scale, maximum_scale;
};

template <class T>
struct LegacyScale {
    T raw, clamped;
};

inline bool has_no_angle(const LegacyCurve& curve, double zero_tolerance) {
    return largest(curve.spin) <= zero_tolerance || largest(curve.velocity) <= zero_tolerance;
}

template <class T>
LegacyScale<T> legacy_scale(const LegacyCurve& curve, double zero_tolerance) {
    using std::max, std::min;
    T raw(1);
    if (!has_no_angle(curve, zero_tolerance)) {
        const auto omega = Vector<T>::from(curve.spin);
        const auto v = Vector<T>::from(curve.velocity);
        const T spin_rate = norm(omega);
        const T sigma = min(spin_rate, T(curve.max_spin)) / T(curve.max_spin);
        const T cosine = dot(omega, v) / (spin_rate * norm(v));
        raw = T(1) - sigma * T(curve.max_reduction) * max(cosine, T(0)) +
              sigma * T(curve.max_penalty) * max(-cosine, T(0));
    }
    return {raw, min(max(raw, T(curve.minimum_scale)), T(curve.maximum_scale))};
}

} // namespace reference
