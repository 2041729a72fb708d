// Dormand-Prince 5(4).
#pragma once

#include "ode/step.hpp"
#include "ode/tableaux/dormand_prince_54.hpp"

namespace math_engine::ode {

struct DormandPrince54 {
    using Tableau = tableaux::DormandPrince54;

    static constexpr bool adaptive = true;
    /// Between the stages that the error estimate weighs, as a fraction of the step.
    static constexpr double widest_gap = Tableau::c[3] - Tableau::c[2];
    static constexpr std::size_t evaluations_to_reject = Tableau::result_stage;

    /// `Stages` is a state space's way to run a tableau.
    template <class Stages>
    static Status attempt(Stages stages, double& error) {
        MATH_ENGINE_TRY(stages.template run<0, Tableau::result_stage>());
        error = stages.estimate();
        return ok;
    }
};

} // namespace math_engine::ode
