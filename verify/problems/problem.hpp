// An initial value problem, stated once for the engine (on doubles) and the reference (on terms).
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "reference/dynamics/system.hpp"
#include "reference/ode/solver.hpp"

namespace verify::problems {

using reference::Quaternion;
using reference::Vector;
using reference::dynamics::Acceleration;
using reference::dynamics::RigidState;
using reference::ode::Rate;
using reference::ode::Solution;
using reference::ode::Term;
using reference::ode::values_of;
using reference::ode::Wide;

/// Components that are judged together, such as "position" or "spin".
struct Group {
    const char* name;
    std::size_t first;
    std::size_t count;

    /// Euclidean, over this group's part of a whole state.
    double size(std::span<const double> state) const;
    double error(std::span<const double> state, std::span<const Wide> exact) const;
};

/// The largest error of any component. NaN if one is.
double largest_error(std::span<const double> state, std::span<const Wide> exact);

/// A state from one kind of number to another.
std::vector<double> nearest(std::span<const Wide> exact);
std::vector<Term> terms_of(std::span<const Wide> exact);
std::vector<Wide> exactly(std::span<const double> state);

/// How far a rigid state is from another, in each part. The attitude is an angle, in radians.
struct StateErrors {
    double position, velocity, attitude, spin;
};
StateErrors errors_of(std::span<const double> state, std::span<const Wide> exact);

struct Problem {
    std::string name{};
    std::vector<double> start{}; ///< At time 0, in the system's order.
    double duration = 0;
    std::vector<Group> groups{};
    reference::ode::System system{};
    Rate<double> rate{};
    /// What the rigid and the second-order steps take in place of the rate, if it has their form.
    reference::dynamics::RigidForce<double> rigid_force{};
    reference::dynamics::RigidForce<Term> exact_rigid_force{};
    reference::dynamics::SecondOrderForce<double> second_order_force{};

    /// In all three, `law` is generic in its scalar.
    template <class Law>
    static Problem general(const std::string& name, const Law& law,
                           const std::vector<double>& start, double duration) {
        return of_rates(name, law, law, start, duration);
    }

    template <class Law>
    static Problem rigid(const std::string& name, const Law& law, const RigidState<double>& start,
                         double duration) {
        return of_rigid_forces(name, law, law, start, duration);
    }

    /// `start` holds the positions, then the velocities.
    template <class Law>
    static Problem second_order(const std::string& name, const Law& law,
                                const std::vector<double>& start, double duration) {
        return of_second_order_forces(name, law, law, start, duration);
    }

    /// The second-order problem of a body whose force ignores its rotation.
    Problem translation() const;

    Problem lasting(double seconds) const;

    /// 18 digits are enough to judge a double, at less than half the cost of 30.
    Solution solve(unsigned digits = 18) const;

  private:
    static Problem of_rates(std::string name, Rate<double> rate, const Rate<Term>& exact,
                            std::vector<double> start, double duration);
    static Problem of_rigid_forces(std::string name, reference::dynamics::RigidForce<double> force,
                                   reference::dynamics::RigidForce<Term> exact,
                                   const RigidState<double>& start, double duration);
    static Problem of_second_order_forces(std::string name,
                                          reference::dynamics::SecondOrderForce<double> force,
                                          const reference::dynamics::SecondOrderForce<Term>& exact,
                                          std::vector<double> start, double duration);
};

} // namespace verify::problems
