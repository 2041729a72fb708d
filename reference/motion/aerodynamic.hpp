// Drag, lift and the Magnus force on a body in a flow.
#pragma once

#include "reference/vector.hpp"

namespace reference {

struct BodyInFlow {
    Vector<double> flow, spin, lift_reference;
    double density, area, length, mass;
    double drag_coefficient, lift_coefficient, magnus_coefficient;
};

template <class T>
struct AerodynamicLoad {
    Vector<T> force, acceleration, magnus;
    T drag_magnitude, lift_magnitude;
};

inline bool is_still(const BodyInFlow& body, double zero_tolerance) {
    return largest(body.flow) <= zero_tolerance;
}

/// With a positive lift coefficient, the lift reference must not lie along the flow.
template <class T>
AerodynamicLoad<T> aerodynamic_load(const BodyInFlow& body, double zero_tolerance) {
    using std::sqrt;
    using V = Vector<T>;
    if (is_still(body, zero_tolerance)) {
        return {V::zero(), V::zero(), V::zero(), T(0), T(0)};
    }
    const V v = V::from(body.flow);
    const T speed_squared = dot(v, v);
    const T density_area = T(body.density) * T(body.area);
    const T pressure_force = T(0.5) * density_area * speed_squared;

    const T drag = pressure_force * T(body.drag_coefficient);
    const T lift = pressure_force * T(body.lift_coefficient);
    const V magnus =
        (density_area * T(body.length) * T(body.magnus_coefficient)) * cross(V::from(body.spin), v);

    V force = magnus - (drag / sqrt(speed_squared)) * v;
    if (body.lift_coefficient > 0) {
        const V r = V::from(body.lift_reference);
        const V across = r - (dot(r, v) / speed_squared) * v;
        force = force + (lift / norm(across)) * across;
    }
    return {force, force / T(body.mass), magnus, drag, lift};
}

} // namespace reference
