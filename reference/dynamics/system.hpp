// The two kinds of differential equation that the engine integrates, as first-order systems.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "reference/dynamics/rotation.hpp"
#include "reference/dynamics/term.hpp"

namespace reference::dynamics {

/// y' = f(t, y): one term for each component, in Term::time() and Term::component(i).
using System = std::vector<Term>;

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
RigidState<Term> rigid_variables();

/// q' = (0, spin) q / 2 takes q as it is; the force sees it normalised.
System rigid_system(const RigidForce<Term>& force);

/// All the positions, then all the velocities.
System second_order_system(const SecondOrderForce<Term>& force, std::size_t count);

} // namespace reference::dynamics
