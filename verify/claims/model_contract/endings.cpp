// How a run ends where a formula leaves its domain or overflows, and where events share an instant.
#include "verify/claims/model_contract/studies.hpp"

#include <cmath>

namespace verify::model_contract::endings_claims {
namespace {

/// From 0 to 2, with the parameter a = 1 and the sensitivity by it.
struct Ending {
    const char* lines;
    Status status;
    std::vector<double> state{}; ///< At the end, and then the sensitivities.
    std::size_t events = 0;
    /// The side that is held has no continuation, so a fixed step is of first order there.
    bool costs_order = false;
};

const std::vector<Ending>& endings() {
    static const std::vector<Ending> all{
        // The side of a switch that a step holds is outside its domain past the switch.
        {"x' = -a\nx(0) = 1.1\nevent e: sqrt(max(x, 0)) - 0.5", ok, {-0.9, -2}, 1},
        {"x' = if(t < a + 0.1)then(1 + 0*sqrt(1.1 - t))else(0)", ok, {1.1, 1}, 0, true},
        {"x' = 1\nevent e: 1 + sqrt(1.1 - t)", non_finite},
        {"x' = 1\nevent e: if(t < 1.1)then(1)else(ln(-t))", non_finite},
        {"x' = 1\nglobal 1 t - 1.1 {x = 1/(a - 1)}", non_finite},
        {"x' = 1\nglobal 1 t - 1.1 {x = sqrt(a - 1)}", non_finite},
        // A switch carries an event's formula across zero, in its direction or against it.
        {"x' = 1\nevent e: heav(t - 1.1) - 0.5 falling", ok, {2, 0}},
        {"x' = x\nx(0) = 1\nglobal 1 heav(t - 1.1*a) - 0.5 {x = 1}",
         ok,
         {std::exp(0.9), -1.1 * std::exp(0.9)},
         1},
        // Events at one instant.
        {"x' = 0\nglobal 1 t - 1.1 {x = x + a}\nglobal 1 t - 1.1 {x = 3*x}", ok, {3, 3}, 2},
        {"x' = 1\nglobal 1 t - 1.1*a {x = 3*x}\nstop s: t - 1.1*a", ok, {3.3, 3.3}, 2},
    };
    return all;
}

void judge_ending(const Engine& engine, std::size_t index, Findings& findings) {
    const Ending& ending = endings()[index / model::all_methods.size()];
    findings.note(ending.lines);
    const Compiled compiled(engine, fmt::format("par a=1\n@ total=2\n{}", ending.lines));
    Run run(compiled, model::all_methods[index % model::all_methods.size()], 1e-8, 0x1p-5);
    run.options.longest_step = 0.25;
    run.differentiate_by("a");
    const Status status = run.solve();
    if (findings.holds("status", status == ending.status, fmt::format("status {}", status)) &&
        status == ok) {
        findings.holds("right", run.firings.size() == ending.events, "the events");
        const bool is_fixed = run.options.method == MATH_ENGINE_ODE_RK4_F64;
        const double limit = is_fixed && ending.costs_order ? run.options.fixed_step : 1e-6;
        for (std::size_t i = 0; i < ending.state.size(); ++i) {
            findings.within("right", std::abs(run.reached.state[i] - ending.state[i]), limit);
        }
    }
}

void judge_overflow(const Engine& engine, std::size_t index, Findings& findings) {
    const Compiled compiled(engine, "x' = 1e308\nx(0) = 1e308\n@ total=2");
    Run run(compiled, model::all_methods.at(index), 1e-3, 0.25);
    run.options.longest_step = 1;
    const Status status = run.solve();
    findings.holds("fails", status == overflow || status == non_finite ||
                                status == MATH_ENGINE_STATUS_STEP_UNDERFLOW);
    findings.within("fails", std::abs(run.reached.state[0] / 1e308 - (1 + run.reached.time)), 1e-12,
                    "the last state");
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        study_of("endings",
                 {{"status", "An event's formula or an assignment that is not finite is "
                             "NON_FINITE, but a branch may be outside its domain past its switch."},
                  {"right", "Events that a switch sets off, or that share an instant, give the "
                            "right state and sensitivity."}},
                 all_of(endings().size() * model::all_methods.size()), judge_ending));
    studies.push_back(
        study_of("overflow",
                 {{"fails", "A solution that overflows ends the run, whose last state is right."}},
                 all_of(model::all_methods.size()), judge_overflow));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::endings_claims
