// Velocity Verlet. The force at the end sees the velocity that an Euler step predicts.
#include "dynamics/second_order/step.hpp"

namespace math_engine::second_order {

Status velocity_verlet(Step& step) {
    const double h = step.plan.interval.length;
    const double half = 0.5 * h;

    MATH_ENGINE_TRY(step.evaluate_at_start());
    step.sum_of_squares += sweep(step.count, [s = step, h, half](auto at) {
        auto v = at(s.velocity);
        auto a0 = at(s.first_acceleration);
        auto x1 = at(s.position) + h * (v + half * a0);
        auto predicted = v + h * a0;
        at.store(s.new_position, x1);
        at.store(s.new_velocity, predicted);
        return x1 * x1 + predicted * 0.0;
    });

    MATH_ENGINE_TRY(step.evaluate_at_end());
    step.sum_of_squares += sweep(step.count, [s = step, half](auto at) {
        auto v1 =
            at(s.velocity) + (half * at(s.first_acceleration) + half * at(s.last_acceleration));
        at.store(s.new_velocity, v1);
        return v1 * v1;
    });
    return step.check_new_state(step.last_acceleration);
}

} // namespace math_engine::second_order
