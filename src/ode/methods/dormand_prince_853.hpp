// Dormand-Prince 8(5,3).
#pragma once

#include "ode/step.hpp"
#include "ode/tableaux/dormand_prince_853.hpp"

namespace math_engine::ode {

struct DormandPrince853 {
    using Tableau = tableaux::DormandPrince853;

    static constexpr bool adaptive = true;
    static constexpr double widest_gap = Tableau::c[9] - Tableau::c[5];
    static constexpr std::size_t evaluations_to_reject = Tableau::result_stage - 1;

    template <class Stages>
    static Status attempt(Stages stages, double& error) {
        constexpr std::size_t result = Tableau::result_stage;
        MATH_ENGINE_TRY(stages.template run<0, result - 1>());
        const auto [fifth, third, turn, may_have_corner] = stages.two_estimates();
        error = may_have_corner ? fifth : combined_error(fifth, third, turn);
        // The estimates do without the result's own slope, so a rejection saves an evaluation.
        return error <= 1 ? stages.template run<result, result>() : ok;
    }

    /// The estimate of order 5 is discounted to order 8 by its ratio to that of order 3, which
    /// takes the motion to be smooth. A weak force that turns with a body would hide behind a
    /// smooth one, so the discount ends as the turn grows; past two turns the stages see such a
    /// force as noise, which the weights pick up four times as strongly as the estimate does.
    static double combined_error(double fifth, double third, double turn) {
        // From the ratio, since a tiny tolerance makes the squares of the two overflow.
        const double ratio = min(third, DBL_MAX) / (fifth + DBL_MIN);
        const double smooth = 1 / sqrt(1 + 0.01 * ratio * ratio);
        const double unresolved = turn / 8;
        return fifth * max(smooth, min(unresolved * unresolved * unresolved, 4));
    }
};

} // namespace math_engine::ode
