// One problem in other units of length and time. Powers of two change no significand, so an
// integrator with no scale of its own gives the same bits in all of them.
#pragma once

#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::problems {

struct Units {
    double length = 1; ///< What a metre becomes.
    double time = 1;   ///< What a second becomes.

    RigidState<double> from_si(const RigidState<double>& y) const {
        return {length * y.position, (length / time) * y.velocity, y.orientation, y.spin / time};
    }

    RigidState<double> to_si(const RigidState<double>& y) const {
        return Units{1 / length, 1 / time}.from_si(y);
    }

    /// The damped tumbler from the state in `input`, with its drive held still. For the engine
    /// alone.
    Problem still_tumbler(const Input& input) const {
        Problem problem = started_from(tumbler(0.25), input);
        problem.start = from_si(RigidState<double>::from(problem.start)).components();
        problem.rigid_force = [*this, force = problem.rigid_force](double,
                                                                   const RigidState<double>& y) {
            const auto [linear, angular] = force(0, to_si(y));
            return Acceleration<double>{(length / time / time) * linear, angular / time / time};
        };
        return problem;
    }
};

} // namespace verify::problems
