// A rigid body and a second-order system, as instances of y' = f(t, y).
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "reference/dynamics/rotation.hpp"
#include "reference/ode/system.hpp"

namespace reference::dynamics {

using ode::Rate;
using ode::System;
using ode::Term;
using ode::Wide;

inline constexpr std::size_t rigid_size = 13;

template <class T>
struct RigidState {
    Vector<T> position{};
    Vector<T> velocity{};
    Quaternion<T> orientation{1, {}};
    Vector<T> spin{}; ///< In the world's frame.

    template <class Components>
    static RigidState from(const Components& y) {
        return {{y[0], y[1], y[2]},
                {y[3], y[4], y[5]},
                {y[6], {y[7], y[8], y[9]}},
                {y[10], y[11], y[12]}};
    }

    std::vector<T> components() const {
        const auto& [w, v] = orientation;
        return {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, w,
                v.x,        v.y,        v.z,        spin.x,     spin.y,     spin.z};
    }
};

template <class T>
struct Acceleration {
    Vector<T> linear{};
    Vector<T> angular{};
};

template <class T>
using RigidForce = std::function<Acceleration<T>(const T& time, const RigidState<T>& state)>;

template <class T>
using SecondOrderForce =
    std::function<void(const T& time, std::span<const T> position, std::span<const T> velocity,
                       std::span<T> acceleration)>;

/// The state whose components are the system's variables.
inline RigidState<Term> rigid_variables() {
    return RigidState<Term>::from(ode::variables(rigid_size));
}

/// q' = (0, spin) q / 2 takes q as it is; the force sees it normalised.
template <class T>
Rate<T> rigid_rate(const RigidForce<T>& force) {
    return [force](const T& time, std::span<const T> state, std::span<T> rate) {
        const auto y = RigidState<T>::from(state);
        const auto [linear, angular] =
            force(time, {y.position, y.velocity, unit(y.orientation), y.spin});
        const Quaternion<T> turning = Quaternion<T>{0, 0.5 * y.spin} * y.orientation;
        std::ranges::copy(RigidState<T>{y.velocity, linear, turning, angular}.components(),
                          rate.begin());
    };
}

/// All the positions, then all the velocities.
template <class T>
Rate<T> second_order_rate(const SecondOrderForce<T>& force) {
    return [force](const T& time, std::span<const T> state, std::span<T> rate) {
        const std::size_t count = state.size() / 2;
        std::ranges::copy(state.last(count), rate.begin());
        force(time, state.first(count), state.last(count), rate.last(count));
    };
}

} // namespace reference::dynamics
