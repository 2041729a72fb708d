#include "dynamics/adaptive/walk.hpp"

#include <utility>

namespace math_engine::adaptive {
namespace {

/// `length`, or less if at `rate` that would turn farther than `turn`.
double within_turn(double length, double rate, double turn) {
    return length * rate > turn ? turn / rate : length;
}

/// `last` is how the last trial ended.
Status cannot_shrink(Status last) {
    if (last < 0) {
        return last; // The force has said why.
    }
    if (last == wild_trial) {
        return fail(MATH_ENGINE_STATUS_NON_FINITE,
                    "no substep is short enough for the state and the acceleration callback's "
                    "outputs to stay finite");
    }
    return fail(MATH_ENGINE_STATUS_STEP_UNDERFLOW,
                "the substep that the tolerances or context.maximum_step_seconds allow is too "
                "small to move time; the force may have a pole");
}

} // namespace

Status Walk::begin(const State& initial) {
    const Body<double> body = normalized(math_engine::body_of(initial));
    force_.accept(accelerations_of(initial));
    MATH_ENGINE_TRY(force_.budget.check_cancel());
    cancel_was_asked_ = true;
    Waypoint start{components_of(body), {}};
    force_.show(Point<Narrow>::load(start.y).body());
    MATH_ENGINE_TRY(force_.evaluate(substep_.interval.start, start.accelerations));
    if (!is_finite(start.accelerations)) {
        return non_finite_acceleration();
    }

    // The whole interval is the best first guess for a game's frame, and has no time scale of its
    // own. Only the spin is known to rule it out.
    const Tolerances& tolerances = limits_.tolerances;
    const double tolerance = body_of(tolerances.absolute).orientation.w + 0.5 * tolerances.relative;
    const double rate = min(sqrt(dot(body.spin, body.spin)), 2 * max_norm(body.spin));
    const double first = within_turn(substep_.interval.length, min(rate, DBL_MAX),
                                     method_.first_turn(start, tolerance));
    course_ = {start, 0, Controller::starting_with(first), 0, 0, 0, 0};
    force_.accept(start.accelerations);
    return ok;
}

void Walk::plan_substep() {
    const double remaining = substep_.interval.length - course_.elapsed;
    double length = within_turn(min(course_.controller.proposal, limits_.longest_substep),
                                max_norm(body_of(course_.at.y).spin), longest_turn);
    // Near the end, share out what remains, lest a sliver be left over. The last factor forgives
    // the rounding by which ten steps of 0.1 fall short of 1.
    int pieces = 0;
    if (remaining / 4 < length) {
        pieces = 1 + static_cast<int>(remaining / length * (1 - 0x1p-42));
        length = remaining / pieces;
    }
    substep_.start = course_.elapsed;
    substep_.end = pieces == 1 ? substep_.interval.length : course_.elapsed + length;
    substep_.length = substep_.end - substep_.start;
}

Status Walk::find_substep(DenseOutput* dense, double dense_after) {
    double last_length = std::numeric_limits<double>::infinity();
    for (Status status = ok;;) {
        plan_substep();
        // A body can creep along the edge of a force's domain for ever, in substeps too short to
        // change its position, so a wild trial gives up before time itself stops moving.
        const double shortest = status != ok ? 0x1p-36 * course_.elapsed : 0;
        if (!(substep_.length > shortest && substep_.length < last_length)) {
            return cannot_shrink(status);
        }
        if (force_.refused_state(status)) {
            remember_failure(earlier_message_); // The refusal was no failure after all.
        }
        last_length = substep_.length;
        if (!std::exchange(cancel_was_asked_, false)) {
            MATH_ENGINE_TRY(force_.budget.check_cancel());
        }

        status = method_.attempt(force_, limits_.tolerances, substep_);
        const bool passed = status == ok && substep_.error <= 1;
        if (passed && dense != nullptr && substep_.end > dense_after) {
            status = method_.make_dense(force_, substep_, *dense);
        }
        if (status == wild_trial || force_.refused_state(status)) {
            substep_.error = DBL_MAX;
        } else if (passed || status != ok) {
            return status;
        }
        ++course_.rejected;
        course_.controller.reject(substep_.length, substep_.error, method_.order);
    }
}

void Walk::take_substep() {
    course_.at = substep_.to;
    course_.elapsed = substep_.end;
    course_.controller.accept(substep_.length, substep_.error, method_.order);
    ++course_.accepted;
    course_.largest_error = max(course_.largest_error, substep_.error);
    course_.longest_substep = max(course_.longest_substep, substep_.length);
    force_.accept(course_.at.accelerations);
}

[[gnu::flatten]] Status Walk::finish() {
    while (course_.elapsed < substep_.interval.length) {
        MATH_ENGINE_TRY(find_substep(nullptr));
        take_substep();
    }
    return ok;
}

} // namespace math_engine::adaptive
