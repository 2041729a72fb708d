// Velocity Verlet in many substeps. The half kicks of two neighbours make one, so a substep is one
// evaluation and one pass over the arrays, in place.
#include "dynamics/second_order/step.hpp"

#include <algorithm>

namespace math_engine::second_order {
namespace {

struct PairCursor {
    std::size_t index;

    Lanes<2> operator()(const double* array) const { return Lanes<2>::load(array + index); }
    void store(double* array, const Lanes<2>& value) const { value.store(array + index); }
};

/// A short array is read again while its stores are under way, and a load that spans two stores
/// waits for both. So it goes one or two at a time, as the callback's own loop most likely does.
template <class L, class Term>
double sweep_by_length(std::size_t count, const Term& term) {
    if (count < 8 || count >= 48) {
        return sweep_on<L>(count, term);
    }
    Lanes<2> sums = 0.0;
    std::size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        const Lanes<2> first = term(PairCursor{i});
        sums = sums + (first + term(PairCursor{i + 2}));
    }
    if (i + 2 <= count) {
        sums = sums + term(PairCursor{i});
        i += 2;
    }
    return sums.doubles[0] + sums.doubles[1] + (i < count ? term(Cursor{i}) : 0);
}

/// An acceleration that is not finite spoils its position, so a sum of the positions finds both
/// faults. Where the pass overwrites the accelerations, only they can make that sum NaN.
template <class L, bool CatchesUnwritten>
Status kick_and_drift(double* x, double* v, double* a, std::size_t count, double kick, double h) {
    const double sum = sweep_by_length<L>(count, [=](auto at) {
        const auto a0 = at(a);
        const auto w = at(v) + kick * a0;
        auto x1 = at(x) + h * w;
        at.store(v, w);
        at.store(x, x1);
        if constexpr (CatchesUnwritten) {
            at.store(a, unwritten);
            return a0 * 0.0 + abs(x1);
        } else {
            return x1;
        }
    });
    if (abs(sum) <= DBL_MAX) [[likely]] {
        return ok;
    }
    if (CatchesUnwritten ? std::isnan(sum) : !is_finite(a, count)) {
        return non_finite_acceleration();
    }
    return is_finite(x, count) ? ok : overflowing_step();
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
        MATH_ENGINE_TRY(
            kick_and_drift<L, CatchesUnwritten>(x, v, a, n, done == 1 ? 0.5 * h : h, h));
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
