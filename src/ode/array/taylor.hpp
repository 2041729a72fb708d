// The Taylor method, for a model's series. Its trials keep their coefficients in `rows`.
#pragma once

#include "model/system.hpp"
#include "ode/array/progress.hpp"
#include "ode/array/step_lengths.hpp"

#include <algorithm>

namespace math_engine::ode::array {

/// What is known of a Taylor step before its series is. None of it depends on a rejection, so a run
/// that resumes after one finds the same series.
struct SeriesScale {
    double unit;    ///< Of time: a power of two near a recent step's length.
    double longest; ///< The step.
    double start;   ///< Elapsed in the segment.

    /// `elapsed` is that of the whole run.
    static SeriesScale of(const SolverState& state, const Limits& limits, const StepCaps& caps,
                          const Segment& segment, double elapsed) {
        const Stepping& stepping = state.stepping;
        const bool is_first = stepping.accepted == 0;
        const double recent = is_first ? state.first_step : stepping.controller.last_ideal;
        const double longest = is_first && limits.first_step > 0
                                   ? state.first_step
                                   : segment.length - stepping.elapsed;
        return {std::bit_cast<double>(bits_of(min(max(recent, DBL_MIN), DBL_MAX)) >> 52 << 52),
                caps.cap(longest, state.first_step, elapsed), stepping.elapsed};
    }
};

/// A step's length grows as the tolerance to the power 1/order, so the best order is proportional
/// to the digits that are asked for (Jorba and Zou). On a tape much of the cost is linear in the
/// order, which makes it higher than theirs.
inline std::size_t order_for(double sharpness) {
    constexpr std::size_t least_order = 6;
    const auto bits = static_cast<std::size_t>((bits_of(max(sharpness, 1)) - bits_of(1.0)) >> 52);
    return std::clamp(3 + bits / 2, least_order, model::most_order);
}

/// The step that the states' series allow, in units.
struct StatesReach {
    bool converges;
    double wanted;
    double least; ///< To which the formulas may shorten it.

    /// From the sizes of the last two terms in tolerances, which are NaN if they are not finite.
    /// Of a symmetric solution's terms, every second one is 0.
    static StatesReach of(const SeriesScale& scale, std::size_t order, double last_but_one,
                          double last) {
        const auto reach_of = [](double size, std::size_t power) {
            return size > 0 ? inverse_root(size, static_cast<int>(power)) : size == 0 ? DBL_MAX : 0;
        };
        const double by_terms = min(reach_of(last_but_one, order - 1), reach_of(last, order));
        // Towards a singularity the steps shrink for ever, though it may be mild enough to step
        // over.
        const double elapsed = scale.start / scale.unit;
        const bool converges = by_terms > 0x1p-40 * elapsed;
        const double wanted = min(converges ? by_terms : DBL_MAX, scale.longest / scale.unit);
        return {converges, wanted, 0x1p-30 * max(elapsed, 0x1p-30 * wanted)};
    }
};

/// Expands the solution at the accepted state, and gives the length of step that the series allow.
/// It sets the trial's `unit` to 0 where the states have no useful series; the length then holds
/// for the step that stands in.
Status expand(Trial& trial, model::System& system, const SeriesScale& scale, double& out_reach);

/// Sets the result, its slope and the error.
Status attempt_series(Trial& trial, double* result_slope);

/// Makes the rows those of a power series in the step's fraction.
void scale_series(const Trial& trial);
void expand_nested_rows(const Trial& trial);

} // namespace math_engine::ode::array
