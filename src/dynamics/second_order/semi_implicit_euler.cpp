// Semi-implicit Euler: the position follows the new velocity, which makes the step symplectic.
#include "dynamics/second_order/step.hpp"

namespace math_engine::second_order {

Status semi_implicit_euler(Step& step) {
    MATH_ENGINE_TRY(step.evaluate_at_start());
    step.sum_of_squares += sweep(step.count, [s = step, h = step.plan.interval.length](auto at) {
        auto v1 = at(s.velocity) + h * at(s.first_acceleration);
        auto x1 = at(s.position) + h * v1;
        at.store(s.new_position, x1);
        at.store(s.new_velocity, v1);
        return x1 * x1 + v1 * v1;
    });
    return step.check_new_state(step.first_acceleration);
}

} // namespace math_engine::second_order
