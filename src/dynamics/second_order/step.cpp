#include "dynamics/second_order/step.hpp"

#include <algorithm>

namespace math_engine::second_order {
namespace {

Status evaluate(Step& step, double time, const double* x, const double* v, double* out) {
    MATH_ENGINE_TRY(step.budget.spend());
    if (step.catches_unwritten) {
        std::fill_n(out, step.count, unwritten);
    }
    return check_callback_status<"acceleration">(
        step.budget.traps.call(step.acceleration, time, x, v, step.count, step.user_data, out));
}

} // namespace

Status Step::evaluate_at_start() {
    return evaluate(*this, plan.interval.start, position, velocity, first_acceleration);
}

Status Step::evaluate_at_end() {
    MATH_ENGINE_TRY(check_new_state(first_acceleration));
    return evaluate(*this, plan.interval.end, new_position, new_velocity, last_acceleration);
}

Status Step::check_new_state(const double* source) const {
    if (sum_of_squares <= DBL_MAX) [[likely]] {
        return ok;
    }
    if (!is_finite_array(source, count)) {
        return non_finite_acceleration();
    }
    const bool fits = is_finite_array(new_position, count) && is_finite_array(new_velocity, count);
    return fits ? ok : overflowing_step();
}

} // namespace math_engine::second_order
