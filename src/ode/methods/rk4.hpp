// Classical Runge-Kutta in fixed steps.
#pragma once

#include "ode/step.hpp"
#include "ode/tableaux/rk4.hpp"

namespace math_engine::ode {

struct Rk4 {
    /// With the result as a fifth stage, whose slope ends the dense output and starts the next
    /// step.
    struct Tableau {
        using Classical = tableaux::Rk4;
        static constexpr unsigned order = Classical::order;
        static constexpr std::size_t result_stage = Classical::stages;
        static constexpr std::size_t stages = result_stage + 1;

        static constexpr double c[stages] = {0, Classical::c[1], Classical::c[2], Classical::c[3],
                                             1};
        static constexpr double a[stages][stages] = {
            {},
            {Classical::a[1][0]},
            {0, Classical::a[2][1]},
            {0, 0, Classical::a[3][2]},
            {Classical::b[0], Classical::b[1], Classical::b[2], Classical::b[3]}};
    };

    static constexpr bool adaptive = false;
    static constexpr double widest_gap = 0.5;

    template <class Stages>
    static Status attempt(Stages stages, double& /*error*/) {
        return stages.template run<0, Tableau::result_stage>();
    }
};

} // namespace math_engine::ode
