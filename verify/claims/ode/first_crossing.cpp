// A terminal event is at the first crossing, however well it is hidden and however far the end is.
#include <cmath>

#include "verify/oracles/ode/hidden_crossings.hpp"
#include "verify/oracles/ode/run.hpp"

namespace verify::ode::first_crossing_claims {
namespace {

void judge(const Solver& solver, const Input& in, Findings& findings) {
    for (const HiddenCrossing& crossing : hidden_crossings(in)) {
        const Problem problem = crossing.problem.translation();
        Run run(solver, problem.rate, problem.start, problem.duration, 1e-9,
                crossing.longest_step > 0 ? crossing.longest_step : 0.7 * crossing.time);
        run.options.longest_step = crossing.longest_step;
        run.events = {
            {.function =
                 [&](double, State y) {
                     return crossing.surface({y[0], y[1], y[2]});
                 },
             .direction = crossing.rising ? MATH_ENGINE_EVENT_RISING : MATH_ENGINE_EVENT_FALLING,
             .terminal = true}};
        if (run.succeeds(findings, crossing.claim)) {
            findings.within(crossing.claim, std::abs(run.reached.time - crossing.time),
                            crossing.limit);
        }
    }
}

void add_studies(std::vector<Study>& studies) {
    add_for(all_methods, studies, "first_crossing",
            hidden_crossing_study({.quick = 6, .standard = 100, .deep = 2'000}), judge);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::first_crossing_claims
