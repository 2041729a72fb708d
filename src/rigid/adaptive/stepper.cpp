#include "rigid/adaptive/stepper.hpp"

namespace math_engine::adaptive {

Status Stepper::start() {
    const Body<double> body = normalized(math_engine::body_of(initial_));
    AcceptedState start{components_of(body), {}};
    force_.show(Point<Narrow>::load(start.y).body());
    MATH_ENGINE_TRY(force_.evaluate(step.segment.start, start.accelerations));
    if (!is_finite(start.accelerations)) {
        return non_finite_acceleration();
    }

    // The whole interval is the best first guess for a game's frame, and has no time scale of its
    // own. Only the spin is known to rule it out.
    const Tolerances& tolerances = limits_.tolerances;
    const double tolerance = body_of(tolerances.absolute).orientation.w + 0.5 * tolerances.relative;
    const double rate = min(sqrt(dot(body.spin, body.spin)), 2 * max_norm(body.spin));
    const double first =
        within_turn(step.segment.length, min(rate, DBL_MAX), method_.first_turn(start, tolerance));
    state_.at = start;
    state_.stepping.controller = ode::Controller::starting_with(first);
    force_.accept(start.accelerations);
    return ok;
}

} // namespace math_engine::adaptive
