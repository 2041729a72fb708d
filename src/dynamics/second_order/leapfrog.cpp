// Velocity Verlet in many substeps. The half kicks of two neighbours make one, so a substep is one
// evaluation and one pass over the arrays, in place.
#include "dynamics/second_order/step.hpp"

#include <algorithm>

namespace math_engine::second_order {
namespace {

/// A pass sums the squares of what it moves, and 0 times the accelerations. So the sum is NaN for
/// an acceleration that is not finite, and infinite for an overflow.
Status check_pass(double sum, const double* moved, std::size_t count) {
    if (sum <= DBL_MAX) [[likely]] {
        return ok;
    }
    if (std::isnan(sum)) {
        return non_finite_acceleration();
    }
    return is_finite(moved, count) ? ok : overflowing_step();
}

template <class L, bool CatchesUnwritten>
Status leap(Step& step, std::uint64_t substep_count, double h) {
    // Copies, which the compiler knows that no callback changes.
    const auto acceleration = step.acceleration;
    void* const user_data = step.user_data;
    const Interval interval = step.plan.interval;
    const Budget budget = step.budget;
    const std::size_t n = step.count;
    double* const x = step.new_position;
    double* const v = step.new_velocity;
    double* const a = step.first_acceleration;

    for (std::uint64_t done = 1;; ++done) {
        const double sum = sweep_on<L>(n, [=, kick = done == 1 ? 0.5 * h : h](auto at) {
            const auto a0 = at(a);
            const auto w = at(v) + kick * a0;
            const auto x1 = at(x) + h * w;
            at.store(v, w);
            at.store(x, x1);
            if constexpr (CatchesUnwritten) {
                at.store(a, unwritten);
            }
            return a0 * 0.0 + x1 * x1;
        });
        MATH_ENGINE_TRY(check_pass(sum, x, n));
        const bool is_last = done == substep_count;
        const double time = is_last
                                ? interval.end
                                : min(interval.start + static_cast<double>(done) * h, interval.end);
        MATH_ENGINE_TRY(check_callback_status<"acceleration">(
            budget.traps.call(acceleration, time, x, v, n, user_data, a)));
        if (is_last) {
            return ok;
        }
        MATH_ENGINE_TRY(budget.check_cancel());
    }
}

} // namespace

Status leapfrog(Step& step, std::uint64_t substep_count) {
    const double h = step.plan.interval.length / static_cast<double>(substep_count);
    MATH_ENGINE_REQUIRE(h > 0, STEP_UNDERFLOW, "substep_count leaves the substeps no length");
    MATH_ENGINE_REQUIRE(substep_count < step.budget.left(), BUDGET_EXHAUSTED,
                        "context.max_evaluations must be at least substep_count + 1");
    MATH_ENGINE_TRY(step.evaluate_at_start());
    step.budget.charge(substep_count);
    std::copy_n(step.position, step.count, step.new_position);
    std::copy_n(step.velocity, step.count, step.new_velocity);
    MATH_ENGINE_TRY(on_lanes(false, [&]<class L>() {
        return step.catches_unwritten ? leap<L, true>(step, substep_count, h)
                                      : leap<L, false>(step, substep_count, h);
    }));
    step.sum_of_squares = sweep(step.count, [s = step, half = 0.5 * h](auto at) {
        const auto v1 = at(s.new_velocity) + half * at(s.first_acceleration);
        at.store(s.new_velocity, v1);
        return at(s.new_position) * at(s.new_position) + v1 * v1;
    });
    return step.check_new_state(step.first_acceleration);
}

} // namespace math_engine::second_order
