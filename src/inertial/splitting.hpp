// The inertial step over any scalar: half a kick, a free drift, and half a kick. It comes in parts,
// which the single step runs in a row and a batch runs for a whole block each.
#pragma once

#include "core/checks.hpp"
#include "inertial/free_turn.hpp"
#include "inertial/mass.hpp"
#include "rigid/body.hpp"

namespace math_engine::inertial {

inline constexpr double nodes[] = {0, 1};

inline Status check_method(std::uint32_t method) {
    MATH_ENGINE_REQUIRE(method == MATH_ENGINE_INERTIAL_SPLITTING_F64, UNSUPPORTED,
                        "request.method must be MATH_ENGINE_INERTIAL_SPLITTING_F64");
    return ok;
}

/// A Mass as the step uses it. Moments are relative to the middle one, B, so that a momentum over B
/// is of the size of a spin in any units. Equal moments have a ratio of exactly 1.
template <class T>
struct Shape {
    T per_mass, per_middle;
    T ratio_x, ratio_z;
    T per_ratio_x, per_ratio_z;
    Asymmetry<T> asymmetry;
    Quaternion<T> principal_axes;

    static Shape of(const Mass<T>& m) {
        const auto& [a, b, c] = m.principal_moments_kg_m2;
        const Asymmetry<T> asymmetry{(b - a) / a, (c - b) / c};
        return {1.0 / m.mass_kg,   1.0 / b, a / b,     c / b,
                1.0 + asymmetry.x, b / c,   asymmetry, m.principal_axes};
    }

    [[nodiscard]] Vec3<T> momentum_of(const Vec3<T>& spin) const {
        return {ratio_x * spin.x, spin.y, ratio_z * spin.z};
    }

    [[nodiscard]] Vec3<T> spin_of(const Vec3<T>& momentum) const {
        return {per_ratio_x * momentum.x, momentum.y, per_ratio_z * momentum.z};
    }
};

/// A body between the two kicks.
template <class T>
struct Coasting {
    Axes<T> axes;
    Vec3<T> momentum; ///< Along those axes, over B.
    Vec3<T> velocity;
};

/// Most bodies have none, and are spared turning it into their axes. NaN is a torque.
template <class T>
inline auto has_no_torque(const Load<T>& load) {
    return abs(load.angular.x) + abs(load.angular.y) + abs(load.angular.z) == 0.0;
}

/// A body on its way from the first evaluation to the second.
template <class T>
struct Drifting {
    const Shape<T>& shape;
    const Body<T>& start;
    const Load<T>& load;
    double h;
    Coasting<T>& coasting;
    FreeTurn<T>& turn; ///< Its rotation becomes the new orientation, not yet of unit length.

    void first_kick() const {
        coasting.velocity = start.velocity + velocity_kick();
        coasting.momentum = kicked(shape.momentum_of(coasting.axes.from_world(start.spin)));
    }

    void turn_orientation() const {
        const auto& [w, x, y, z] = turn.rotation;
        const Vec3<T> axis = coasting.axes.to_world({x, y, z});
        turn.rotation = product({w, axis.x, axis.y, axis.z}, start.orientation);
        coasting.momentum = turn.restored;
    }

    void find_axes(const Quaternion<T>& orientation) const {
        coasting.axes = Axes<T>::of(orientation, shape.principal_axes);
    }

    /// What the second evaluation is to see, as if the second kick were the first again.
    [[nodiscard]] Body<T> predicted() const {
        return {start.position + h * coasting.velocity, coasting.velocity + velocity_kick(),
                turn.rotation, coasting.axes.to_world(shape.spin_of(kicked(coasting.momentum)))};
    }

  private:
    [[nodiscard]] Vec3<T> velocity_kick() const {
        return ((0.5 * h) * shape.per_mass) * load.linear;
    }

    [[nodiscard]] Vec3<T> kicked(const Vec3<T>& momentum) const {
        return choose(
            has_no_torque(load), [&] { return momentum; },
            [&] {
                return momentum +
                       ((0.5 * h) * shape.per_middle) * coasting.axes.from_world(load.angular);
            });
    }
};

/// Follows `find_axes` at the start. `each(part)` calls `part` with the Drifting of the body, or of
/// each group of a block.
template <class T, class Each>
inline void kick_and_drift(Each each) {
    using It = const Drifting<T>&;
    each([](It it) { it.first_kick(); });
    each([](It it) { it.turn.first_about_z(it.coasting.momentum, it.shape.asymmetry, it.h); });
    each([](It it) { it.turn.find_factors(it.coasting.momentum, it.h); });
    each([](It it) { it.turn.about_x(it.shape.asymmetry, it.h); });
    each([](It it) { it.turn.last_about_z(it.shape.asymmetry, it.h); });
    each([](It it) { it.turn.restore_energy(it.coasting.momentum, it.shape.asymmetry); });
    each([](It it) { it.turn.about_momentum(); });
    each([](It it) { it.turn_orientation(); });
    each([](It it) { it.find_axes(it.turn.rotation); });
}

template <class T>
struct Arrival {
    Vec3<T> velocity, spin;
    Accelerations<T> accelerations;

    [[nodiscard]] auto is_finite() const {
        // Zero stays zero whatever finite number multiplies it.
        const Vec3<T> zeros = each([](const auto&... numbers) { return (0.0 * ... * numbers); },
                                   velocity, spin, accelerations.linear, accelerations.angular);
        return zeros.x * zeros.y * zeros.z == 0.0;
    }
};

template <class T>
inline Arrival<T> second_kick(const Shape<T>& shape, const Coasting<T>& body, const Load<T>& load,
                              double h) {
    const Vec3<T> linear = shape.per_mass * load.linear;
    const Vec3<T> torque = choose(
        has_no_torque(load),
        [] {
            return Vec3<T>{0.0, 0.0, 0.0};
        },
        [&] { return shape.per_middle * body.axes.from_world(load.angular); });
    const Vec3<T> n = body.momentum + (0.5 * h) * torque;
    // Euler's n x spin, in a form that does not cancel when two moments are close.
    const auto [a, c] = shape.asymmetry;
    const Vec3<T> gyroscopic{-c * n.y * n.z, (a + c) * n.z * n.x, -a * n.x * n.y};
    return {body.velocity + (0.5 * h) * linear,
            body.axes.to_world(shape.spin_of(n)),
            {linear, body.axes.to_world(shape.spin_of(torque + gyroscopic))}};
}

/// Why a stage that `load` went into is not finite.
inline Status explain_bad_stage(const Load<double>& load) {
    MATH_ENGINE_REQUIRE(is_finite(load), NON_FINITE,
                        "the load callback must write a finite value to every output");
    return fail(MATH_ENGINE_STATUS_OVERFLOW,
                "the step overflows the state, or turns the body by more than 1e6 rad");
}

} // namespace math_engine::inertial
