// The projectile and the rigid body, as mechanics texts write them.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "reference/dynamics/system.hpp"

namespace reference::dynamics {

struct Coefficients {
    double drag = 0;
    double lift = 0;
    double magnus = 0;
};

/// Bilinear between its points and constant past its edges.
struct CoefficientTable {
    std::span<const double> airspeeds{};
    std::span<const double> spin_ratios{};
    std::span<const Coefficients> entries{}; ///< One row for each airspeed.

    template <class T>
    T at(const T& airspeed, const T& spin_ratio, double Coefficients::*which) const {
        return broken_line(airspeeds, airspeed, [&](std::size_t i) {
            return broken_line(spin_ratios, spin_ratio, [&](std::size_t j) {
                return T(entries[i * spin_ratios.size() + j].*which);
            });
        });
    }

  private:
    /// The first value, plus as much of each later rise as x has passed.
    template <class T, class Values>
    static T broken_line(std::span<const double> knots, const T& x, const Values& value) {
        using std::max;
        T last = value(0);
        T sum = last;
        for (std::size_t i = 1; i < knots.size(); ++i) {
            const T share = (x - knots[i - 1]) / (T(knots[i]) - knots[i - 1]);
            const T next = value(i);
            sum = sum + (next - last) * (1 - max(T(0), 1 - max(T(0), share)));
            last = next;
        }
        return sum;
    }
};

/// Gravity, drag, lift, the Magnus force and the decay of spin, in SI units.
struct Projectile {
    double mass = 1;
    double area = 0;
    double reference_length = 0;
    double density = 0;
    double spin_decay_rate = 0;
    Coefficients coefficients{};
    CoefficientTable table{}; ///< Replaces the constants, if it has entries.
    Vector<double> gravity{};
    Vector<double> wind{};
    Vector<double> lift_reference{}; ///< Zero for the lift of a spinning ball.

    template <class T>
    Acceleration<T> operator()(const T& /*time*/, const RigidState<T>& state) const {
        const Vector<T> flow = state.velocity - Vector<T>::from(wind);
        const T airspeed = norm(flow);
        const auto coefficient = [&](double Coefficients::*which) {
            return table.entries.empty()
                       ? T(coefficients.*which)
                       : table.at(airspeed, reference_length * norm(state.spin) / nonzero(airspeed),
                                  which);
        };
        Vector<T> load =
            (coefficient(&Coefficients::drag) / -2 * airspeed) * flow +
            (coefficient(&Coefficients::magnus) * reference_length) * cross(state.spin, flow);
        if (coefficients.lift != 0 || !table.entries.empty()) {
            load = load + (coefficient(&Coefficients::lift) / 2 * airspeed * airspeed) *
                              lift_direction(flow / nonzero(airspeed), state.spin);
        }
        return {Vector<T>::from(gravity) + (T(density) * area / mass) * load,
                T(-spin_decay_rate) * state.spin};
    }

  private:
    /// A divisor that makes 0 / 0 zero, and leaves the length of any other vector of doubles alone.
    template <class T>
    static T nonzero(const T& length) {
        using std::max;
        return max(length, T(std::numeric_limits<double>::denorm_min()));
    }

    template <class T>
    Vector<T> lift_direction(const Vector<T>& heading, const Vector<T>& spin) const {
        using std::max;
        if (lift_reference.x == 0 && lift_reference.y == 0 && lift_reference.z == 0) {
            return cross(spin / nonzero(norm(spin)), heading);
        }
        const Vector<T> across =
            cross(heading, cross(unit(Vector<T>::from(lift_reference)), heading));
        return across / max(norm(across), T(1) / 1000);
    }
};

/// A body with a force and a torque that are constant in its own frame.
struct RigidBody {
    double mass = 1;
    std::array<Vector<double>, 3> inertia{}; ///< The rows of the symmetric tensor, in that frame.
    Vector<double> force{};
    Vector<double> torque{};
    Vector<double> gravity{}; ///< In the world's frame.

    /// Euler's equations, I w' = torque - w x I w, hold in the body's frame. The world's spin is
    /// R w, and its derivative is R w' alone, because R' w = R (w x w) = 0.
    template <class T>
    Acceleration<T> operator()(const T& /*time*/, const RigidState<T>& state) const {
        const Vector<T> w = body_spin(state);
        const Vector<T> change = solve(Vector<T>::from(torque) - cross(w, times_inertia(w)));
        return {Vector<T>::from(gravity) +
                    rotate(state.orientation, (1 / T(mass)) * Vector<T>::from(force)),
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
