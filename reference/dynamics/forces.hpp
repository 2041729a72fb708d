// The projectile and the rigid body, as mechanics texts write them.
#pragma once

#include <array>

#include "reference/dynamics/system.hpp"

namespace reference::dynamics {

/// Gravity, drag, the Magnus force and the decay of spin, in SI units.
struct Projectile {
    double mass = 1;
    double area = 0;
    double reference_length = 0;
    double density = 0;
    double drag_coefficient = 0;
    double magnus_coefficient = 0;
    double spin_decay_rate = 0;
    Vector<double> gravity{};
    Vector<double> wind{};

    template <class T>
    Acceleration<T> operator()(const T& /*time*/, const RigidState<T>& state) const {
        const Vector<T> flow = state.velocity - Vector<T>::from(wind);
        const T air_per_mass = T(density) * area / mass;
        const Vector<T> drag = (air_per_mass * drag_coefficient / -2 * norm(flow)) * flow;
        const Vector<T> magnus =
            (air_per_mass * reference_length * magnus_coefficient) * cross(state.spin, flow);
        return {Vector<T>::from(gravity) + drag + magnus, T(-spin_decay_rate) * state.spin};
    }
};

/// A body with a force and a torque that are constant in its own frame.
struct RigidBody {
    double mass = 1;
    std::array<Vector<double>, 3> inertia{}; ///< The rows of the symmetric tensor, in that frame.
    Vector<double> force{};
    Vector<double> torque{};

    /// Euler's equations, I w' = torque - w x I w, hold in the body's frame. The world's spin is
    /// R w, and its derivative is R w' alone, because R' w = R (w x w) = 0.
    template <class T>
    Acceleration<T> operator()(const T& /*time*/, const RigidState<T>& state) const {
        const Vector<T> w = body_spin(state);
        const Vector<T> change = solve(Vector<T>::from(torque) - cross(w, times_inertia(w)));
        return {rotate(state.orientation, (1 / T(mass)) * Vector<T>::from(force)),
                rotate(state.orientation, change)};
    }

    template <class T>
    Vector<T> angular_momentum(const RigidState<T>& state) const {
        return rotate(state.orientation, times_inertia(body_spin(state)));
    }

    template <class T>
    T rotational_energy(const RigidState<T>& state) const {
        return dot(state.spin, angular_momentum(state)) / 2;
    }

  private:
    template <class T>
    static Vector<T> body_spin(const RigidState<T>& state) {
        return rotate(conjugate(state.orientation), state.spin);
    }

    template <class T>
    Vector<T> times_inertia(const Vector<T>& w) const {
        return {dot(Vector<T>::from(inertia[0]), w), dot(Vector<T>::from(inertia[1]), w),
                dot(Vector<T>::from(inertia[2]), w)};
    }

    /// Cramer's rule.
    template <class T>
    Vector<T> solve(const Vector<T>& right) const {
        const Vector<T> a = Vector<T>::from(inertia[0]);
        const Vector<T> b = Vector<T>::from(inertia[1]);
        const Vector<T> c = Vector<T>::from(inertia[2]);
        return (1 / dot(a, cross(b, c))) *
               (right.x * cross(b, c) + right.y * cross(c, a) + right.z * cross(a, b));
    }
};

} // namespace reference::dynamics
