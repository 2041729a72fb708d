// This project's own problems. Their true solutions come from the reference.
#pragma once

#include "reference/dynamics/forces.hpp"
#include "verify/problems/problem.hpp"

namespace verify::problems {

inline constexpr reference::dynamics::Projectile baseball{
    .mass = 0.145,
    .area = 0.00426,
    .reference_length = 0.0369,
    .density = 1.2,
    .spin_decay_rate = 0.04,
    .coefficients = {.drag = 0.35, .magnus = 0.4},
    .gravity = {0, 0, -9.81}};

inline constexpr reference::dynamics::RigidBody free_top{
    .inertia = {{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}}};

/// A batted baseball with heavy backspin, for 3 s.
Problem ball();

/// `free_top` tumbling for 20 s. Its energy and angular momentum are constant.
Problem top();

/// Three turns of an orbit of eccentricity 0.9.
Problem kepler();

/// A body on a spring, with a thruster, a compass needle and a drive. Every acceleration depends
/// on time, position and orientation, and the spin axis moves. With `damping`, on both velocities
/// too.
Problem tumbler(double damping);

/// `count` masses in a ring, joined by stiffening springs and driven in time.
Problem ring(std::size_t count, double damping);

/// x'' = -x, with an amplitude of 1.
Problem oscillator();

/// Constant accelerations.
Problem pushed(const Acceleration<double>& push, const RigidState<double>& start, double duration);

} // namespace verify::problems
