// Runs of the stiff problems, and what the claims on them share.
#pragma once

#include "verify/claims/ode/cases.hpp"
#include "verify/oracles/model/run.hpp"
#include "verify/problems/stiff.hpp"

namespace verify::ode::stiff {

inline constexpr const Method& radau = implicit_methods[0];
inline constexpr const Method& automatic = implicit_methods[1];
inline constexpr std::span<const Method> radau_alone = implicit_methods.first(1);
inline constexpr std::span<const Method> automatic_alone = implicit_methods.last(1);

/// With its exact Jacobian, and its band if it has one.
template <class Posed>
Run run_of(const Solver& solver, const Posed& posed, double tolerance) {
    Run run(
        solver,
        [posed](double, State y, std::span<double> out) { posed.rate(y.data(), out.data()); },
        posed.start, Posed::duration, tolerance, 0);
    run.context.absolute_tolerance = Posed::floor * tolerance;
    run.jacobian = [posed](double, State y, const SetElement& set) {
        posed.jacobian(y.data(), set);
    };
    if constexpr (Banded<Posed>) {
        run.band = {Posed::bandwidth, Posed::bandwidth};
    }
    return run;
}

/// y' = -stiffness (y - cos t) - sin t, whose solution from 1 is cos t (Prothero and Robinson).
inline Run follower(const Trial& trial, const std::function<double(double time)>& stiffness,
                    double end) {
    return trial.run(
        [=](double t, State y, std::span<double> out) {
            out[0] = -stiffness(t) * (y[0] - std::cos(t)) - std::sin(t);
        },
        {1}, end);
}

inline double cost_of(const BasicRun& run) {
    return static_cast<double>(run.result.evaluation_count);
}

} // namespace verify::ode::stiff
