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

Status Stepper::defer() {
    using Phase = DeferredTrial::Phase;
    constexpr std::uint64_t most_evaluations = 15;
    DeferredTrial& trial = *deferred;
    const Phase phase = std::exchange(trial.phase, Phase::none);
    has_dense_ = phase == Phase::taken;
    if (phase == Phase::taken) {
        force_.budget.charge(trial.evaluations);
        step.error = trial.error;
        step.spinning = trial.spinning;
        step.axis = trial.axis;
        step.origin = step.from.y;
        step.to = trial.to;
        return ok;
    }
    if (phase == Phase::declined || force_.budget.left() < most_evaluations) {
        return method_.attempt(force_, limits_.tolerances, step);
    }
    method_.choose_chart(step);
    trial.phase = Phase::asked;
    trial.from = &step.from;
    trial.tolerances = limits_.tolerances;
    trial.h = step.h;
    trial.spinning = step.spinning;
    trial.axis = step.axis;
    trial.dense = step.wants_dense ? dense : nullptr;
    force_.budget.refund(needs_start() ? 1 : 0); // It will start again.
    return ode::paused;
}

} // namespace math_engine::adaptive
