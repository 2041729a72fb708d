// The splitting of Hairer, Lubich and Wanner, Geometric Numerical Integration, VII.5, with a
// projection onto the energy. Only the orientation moves here, and the momentum stays in the world.
#include "reference/dynamics/inertial.hpp"

#include "reference/ode/number.hpp"

namespace reference::dynamics {
namespace splitting {
namespace {

using ode::Number;
using Triple = Vector<Number>;
using Rotation = Quaternion<Number>;

Rotation about(const Triple& unit_axis, const Number& angle) {
    return {cos(angle / 2), sin(angle / 2) * unit_axis};
}

/// The point with the length and energy of `start` that keeps the signs of `m`, and the ratio of
/// its two components across the pole.
Triple on_polhode(const Triple& m, const Triple& start, const Triple& moments) {
    const auto twice_energy = [&](const Triple& v) {
        return v.x * v.x / moments.x + v.y * v.y / moments.y + v.z * v.z / moments.z;
    };
    const Number length = dot(start, start);
    const Number energy = twice_energy(start);
    const Triple pole = energy >= length / moments.y ? Triple{1, 0, 0} : Triple{0, 0, 1};
    const Triple along = dot(m, pole) * pole;
    const Triple across = m - along;
    // Two linear equations for the squares of the two parts' scales, by Cramer's rule.
    const Number determinant =
        dot(along, along) * twice_energy(across) - dot(across, across) * twice_energy(along);
    if (determinant == 0) {
        return m;
    }
    return sqrt((length * twice_energy(across) - dot(across, across) * energy) / determinant) *
               along +
           sqrt((dot(along, along) * energy - length * twice_energy(along)) / determinant) * across;
}

/// From one attitude of the principal axes to the next.
Rotation free_turn(Rotation attitude, const Triple& momentum, const Triple& moments,
                   const Number& h) {
    if (norm(momentum) == 0) {
        return attitude;
    }
    const auto seen = [&] { return rotate(conjugate(attitude), momentum); };
    const auto turn = [&](const Triple& axis, const Number& time) {
        const Number rate = dot(seen(), axis) * (1 / dot(moments, axis) - 1 / moments.y);
        attitude = attitude * about(axis, time * rate);
    };
    const Triple start = seen();
    attitude = about(unit(momentum), h * norm(momentum) / moments.y) * attitude;
    turn({0, 0, 1}, h / 2);
    turn({1, 0, 0}, h);
    turn({0, 0, 1}, h / 2);
    if (moments.x == moments.y || moments.y == moments.z) {
        return attitude; // It is the true motion.
    }
    const Triple from = unit(on_polhode(seen(), start, moments));
    const Triple halfway = unit(from + unit(seen()));
    return attitude * Rotation{dot(from, halfway), cross(from, halfway)};
}

SplittingStep step(const PrincipalBody& body, RigidState<Number> y, const Number& h,
                   const Load<double>& first, const Load<double>& second) {
    y.orientation = unit(y.orientation);
    const Triple momentum = body.angular_momentum(y) + h / 2 * Triple::from(first.torque);
    const Triple velocity = y.velocity + h / 2 * Triple::from(first.force) / body.mass;
    const Rotation attitude =
        free_turn(body.attitude(y.orientation), momentum, Triple::from(body.moments), h);
    const Rotation orientation = attitude * conjugate(body.attitude(Rotation{1, {}}));
    const auto kicked = [&](const Load<double>& load) {
        return RigidState<Number>{
            y.position + h * velocity, velocity + h / 2 * Triple::from(load.force) / body.mass,
            orientation, body.spin_of(orientation, momentum + h / 2 * Triple::from(load.torque))};
    };
    const auto [a, alpha] = body.accelerations(
        kicked(second), Load<Number>{Triple::from(second.force), Triple::from(second.torque)});
    return {widen(kicked(first).components()), widen(kicked(second).components()),
            widen(ode::Numbers{a.x, a.y, a.z, alpha.x, alpha.y, alpha.z})};
}

} // namespace
} // namespace splitting

SplittingStep splitting_step(const PrincipalBody& body, std::span<const double> state, double step,
                             const Load<double>& first, const Load<double>& second) {
    // The projection cancels twice as many digits as the moments have in common.
    const WorkingPrecision precision(320);
    return splitting::step(body, RigidState<ode::Number>::from(state), step, first, second);
}

} // namespace reference::dynamics
