// The stages of an explicit Runge-Kutta tableau, unrolled, with its zeros left out.
#pragma once

#include "dynamics/adaptive/method.hpp"

#include <iterator>

namespace math_engine::adaptive {

/// The sum over j up to Last of (scale weights[j]) slopes[j], where `Weights()` is a row of a
/// tableau. The scale goes in first, so that a shorter step can cure an overflow.
template <auto Weights, std::size_t Last = std::size(Weights()) - 1>
[[gnu::always_inline]] inline Components weighted(double scale, const Components* slopes) {
    constexpr double weight = Weights()[Last];
    if constexpr (Last == 0) {
        return (scale * weight) * slopes[0];
    } else if constexpr (weight == 0) {
        return weighted<Weights, Last - 1>(scale, slopes);
    } else {
        return weighted<Weights, Last - 1>(scale, slopes) + (scale * weight) * slopes[Last];
    }
}

template <const auto& Weights>
constexpr const auto& row() {
    return Weights;
}

template <const auto& Table, std::size_t I>
constexpr const auto& row_of() {
    return Table[I];
}

/// Beyond this a stage is absurd, unless the start is nearly as large. Stages of a trial that is
/// far too long can square themselves up to 1e300, and a force is entitled to fail on those.
inline constexpr double ordinary_size = 1e30;

[[gnu::cold]] bool is_absurd(Components stage, const Substep& substep);

/// Finds stage I: its components, the body there, its accelerations and its slope.
template <class Tableau, class Chart, std::size_t I>
[[gnu::always_inline]] inline Status run_stage(RigidForce& force, Substep& substep) {
    const Components y =
        substep.from.y + weighted<row_of<Tableau::a, I>>(substep.length, substep.slopes);
    const Chart chart(y, substep.axis);
    const Body<double> body = chart.body();
    if (!(sum_of_squares(y) + body.orientation.w <= ordinary_size * ordinary_size)) [[unlikely]] {
        if (!all_finite(body.orientation.w) || is_absurd(y, substep)) {
            return wild_trial;
        }
    }

    const double elapsed =
        Tableau::c[I] == 1 ? substep.end : substep.start + Tableau::c[I] * substep.length;
    Accelerations<double> accelerations;
    MATH_ENGINE_TRY(force.evaluate(substep.interval.time_at(elapsed), body, accelerations));
    substep.slopes[I] = chart.slope(accelerations);
    if constexpr (I == Tableau::result_stage) {
        substep.to = {components_of(body), accelerations};
    }
    // Any other stage's accelerations show in the next one.
    if constexpr (I == Tableau::result_stage || I + 1 == Tableau::stages) {
        return is_finite(accelerations) ? ok : wild_trial;
    }
    return ok;
}

/// Stages First to Last. Stage 0 costs no evaluation, but its slope is found anew, since the
/// orientation has been normalised and the chart may have changed.
template <class Tableau, class Chart, std::size_t First, std::size_t Last>
[[gnu::always_inline]] inline Status run_stages(RigidForce& force, Substep& substep) {
    if constexpr (First == 0) {
        substep.slopes[0] = Chart(substep.from.y, substep.axis).slope(substep.from.accelerations);
    } else {
        MATH_ENGINE_TRY(run_stage<Tableau, Chart, First>(force, substep));
    }
    if constexpr (First < Last) {
        return run_stages<Tableau, Chart, First + 1, Last>(force, substep);
    } else {
        return ok;
    }
}

/// The error that each component is allowed between y0 and y1.
inline Components allowance(const Tolerances& tolerances, const Components& y0,
                            const Components& y1) {
    return each_pair([&](Pair absolute, Pair a,
                         Pair b) { return absolute + tolerances.relative * max(abs(a), abs(b)); },
                     tolerances.absolute, y0, y1);
}

inline double error_norm(const Components& error, const Components& allowed) {
    return max_norm(each_pair([](Pair e, Pair a) { return e / a; }, error, allowed));
}

/// Fills `dense` once every stage has run, and spoils the slopes.
template <class Tableau>
inline void fill_dense(const Substep& substep, DenseOutput& dense) {
    // Weights in the hundreds would magnify the rounding of what the slopes have in common.
    Components* const change = substep.slopes;
    const Components first = change[0];
    for (std::size_t j = 0; j < Tableau::stages; ++j) {
        change[j] = change[j] - first;
    }
    const Components mean = weighted<row_of<Tableau::a, Tableau::result_stage>>(1, change);
    dense.rows[0] = first;
    dense.rows[1] = mean;
    dense.rows[2] = 2 * mean - change[Tableau::result_stage];
    dense.row_count = 3;
    for (const auto& weights : Tableau::dense) {
        Components sum{};
        for (std::size_t j = 1; j < Tableau::stages; ++j) {
            sum = sum + weights[j] * change[j];
        }
        dense.rows[dense.row_count++] = sum;
    }
}

} // namespace math_engine::adaptive
