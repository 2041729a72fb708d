// A rigid body given by its principal inertia, under forces and torques.
#pragma once

#include "reference/dynamics/system.hpp"

namespace reference::dynamics {

/// In the world's frame.
template <class T>
struct Load {
    Vector<T> force{};
    Vector<T> torque{};
};

struct PrincipalBody {
    double mass = 1;
    Vector<double> moments{1, 1, 1}; ///< Ascending.
    Quaternion<double> axes{1, {}};  ///< From principal coordinates to the body's.

    /// From principal coordinates to the world's.
    template <class T>
    Quaternion<T> attitude(const Quaternion<T>& orientation) const {
        return unit(orientation * Quaternion<T>{T(axes.w), Vector<T>::from(axes.v)});
    }

    template <class T>
    Vector<T> angular_momentum(const RigidState<T>& state) const {
        const Quaternion<T> p = attitude(state.orientation);
        const Vector<T> w = rotate(conjugate(p), state.spin);
        return rotate(p, Vector<T>{moments.x * w.x, moments.y * w.y, moments.z * w.z});
    }

    template <class T>
    Vector<T> spin_of(const Quaternion<T>& orientation, const Vector<T>& momentum) const {
        const Quaternion<T> p = attitude(orientation);
        const Vector<T> m = rotate(conjugate(p), momentum);
        return rotate(p, Vector<T>{m.x / moments.x, m.y / moments.y, m.z / moments.z});
    }

    template <class T>
    T rotational_energy(const RigidState<T>& state) const {
        return dot(state.spin, angular_momentum(state)) / 2;
    }

    /// Newton's and Euler's equations.
    template <class T>
    Acceleration<T> accelerations(const RigidState<T>& state, const Load<T>& load) const {
        return {
            load.force / T(mass),
            spin_of(state.orientation, load.torque - cross(state.spin, angular_momentum(state)))};
    }
};

struct SplittingStep {
    std::vector<Wide> shown; ///< To the second evaluation.
    std::vector<Wide> state;
    std::vector<Wide> accelerations; ///< Linear, then angular.
};

/// The splitting in high precision, given what its two evaluations answer.
SplittingStep splitting_step(const PrincipalBody& body, std::span<const double> state, double step,
                             const Load<double>& first, const Load<double>& second);

} // namespace reference::dynamics
