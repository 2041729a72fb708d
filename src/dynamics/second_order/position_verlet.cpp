// Position Verlet, for a step that may be shorter than the one before. The new velocity is the
// centred difference about the new position; (x1 - previous) / 2h would lag a step behind.
#include "dynamics/second_order/step.hpp"

namespace math_engine::second_order {

Status position_verlet(Step& step) {
    const double h = step.plan.interval.length;
    const double half = 0.5 * h;
    const double spacing = step.plan.cut_short ? step.plan.requested_length : h;
    const auto midstep_velocity = [s = step, spacing, span = half + 0.5 * spacing](auto at) {
        return (at(s.position) - at(s.previous_position)) / spacing +
               span * at(s.first_acceleration);
    };

    MATH_ENGINE_TRY(step.evaluate_at_start());
    step.sum_of_squares += sweep(step.count, [s = step, h, half, midstep_velocity](auto at) {
        auto w = midstep_velocity(at);
        auto x1 = at(s.position) + h * w;
        auto predicted = w + half * at(s.first_acceleration);
        at.store(s.new_position, x1);
        at.store(s.new_velocity, predicted);
        return x1 * x1 + predicted * 0.0;
    });

    MATH_ENGINE_TRY(step.evaluate_at_end());
    step.sum_of_squares += sweep(step.count, [s = step, half, midstep_velocity](auto at) {
        auto v1 = midstep_velocity(at) + half * at(s.last_acceleration);
        at.store(s.new_velocity, v1);
        return v1 * v1;
    });
    return step.check_new_state(step.last_acceleration);
}

} // namespace math_engine::second_order
