// The true error of every adaptive method on the example models and on random ones.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reference/model/model.hpp"
#include "reference/ode/flow.hpp"
#include "verify/claims/model/examples.hpp"
#include "verify/inputs/formulas.hpp"
#include "verify/oracles/ode/tolerance_sweep.hpp"
#include "verify/problems/model_texts.hpp"
#include "verify/problems/problem.hpp"

namespace verify::model::solution_claims {
namespace {

using reference::model::Model;
using reference::ode::Flow;
using reference::ode::Wide;

/// What the reference finds: the state at some times, and last at the end.
struct Solved {
    std::vector<double> times;
    std::vector<std::vector<Wide>> states;
    std::deque<reference::ode::Firing> firings;
};

/// Nothing if the reference gives up.
std::optional<Solved> solve(reference::ode::Problem problem, double end, unsigned digits) {
    problem.end_time = end;
    problem.outputs.clear();
    Flow flow(problem, {.digits = digits, .work = 0.25});
    const reference::ode::Reach reach = flow.finish();
    if (reach.gave_up()) {
        return std::nullopt;
    }
    Solved solved{.times = {}, .states = {}, .firings = flow.firings()};
    for (const double share : {0.137, 0.311, 0.529, 0.743, 0.919}) {
        if (const auto state = flow.at(share * end)) {
            solved.times.push_back(share * end);
            solved.states.push_back(*state);
        }
    }
    solved.states.push_back(flow.at(reach.time).value());
    return solved;
}

bool are_alike(const Solved& a, const std::optional<Solved>& b) {
    return b && a.times == b->times && a.firings.size() == b->firings.size();
}

double difference(const Wide& a, const Wide& b) {
    return b.error_of(a.nearest) + a.remainder;
}

/// A model's solution from time 0, and the most by which it magnifies an error in a step.
struct Truth : Solved {
    double size = 0;
    double gain = 1;

    /// Each step may use up its tolerance.
    double allowance(const Run& run) const {
        return static_cast<double>(run.result.accepted_step_count) *
               run.context.relative_tolerance * (1 + size) * gain;
    }
};

/// The gain is found by pushing each of the first states, at the start and all along. Nothing if
/// that changes which events there are.
std::optional<Truth> truth_of(const Model& model, double end, std::size_t pushed) {
    const std::optional<Solved> solved = solve(model.problem(), end, 18);
    if (!solved) {
        return std::nullopt;
    }
    Truth truth{*solved};
    constexpr double push = 0x1p-20;
    for (std::size_t i = 0; i < pushed; ++i) {
        reference::ode::Problem problem = model.problem();
        problem.start[i] = problem.start[i] + push;
        problem.rates[i] = problem.rates[i] + push / end;
        const std::optional<Solved> other = solve(problem, end, 8);
        if (!are_alike(truth, other)) {
            return std::nullopt;
        }
        const auto widen = [&](const Wide& a, const Wide& b) {
            truth.gain = std::max(truth.gain, std::abs(difference(a, b)) / push);
        };
        for (std::size_t k = 0; k < truth.states.size(); ++k) {
            for (std::size_t j = 0; j < truth.states[k].size(); ++j) {
                widen(truth.states[k][j], other->states[k][j]);
                truth.size = std::max(truth.size, std::abs(truth.states[k][j].nearest));
            }
        }
        for (std::size_t k = 0; k < truth.firings.size(); ++k) {
            widen(truth.firings[k].time, other->firings[k].time);
        }
    }
    return truth;
}

/// Returns whether the run succeeded.
bool judge_run(Run& run, const Truth& truth, const Method& method, Findings& findings) {
    run.sample_times = truth.times;
    run.keeps_dense = true;
    if (!run.succeeds(findings, method.name) ||
        !findings.holds("samples", run.samples.size() == truth.times.size(), method.name)) {
        return false;
    }
    const double limit = truth.allowance(run);
    findings.within(
        "state",
        problems::largest_error(std::span(run.reached.state).first(run.model->info.state_count),
                                truth.states.back()),
        limit, method.name);
    findings.result_bytes(run.reached.state.data(), run.width() * sizeof(double));
    for (std::size_t k = 0; k < truth.times.size(); ++k) {
        findings.within(
            "samples",
            problems::largest_error(std::span(run.samples[k]).first(run.model->info.state_count),
                                    truth.states[k]),
            limit, method.name);
        findings.holds("samples", run.dense_at(truth.times[k]) == run.samples[k], method.name);
    }
    if (findings.holds("events", run.firings.size() == truth.firings.size(), method.name)) {
        for (std::size_t k = 0; k < truth.firings.size(); ++k) {
            const reference::ode::Firing& exact = truth.firings[k];
            const ode::Firing& found = run.firings[k];
            findings.holds("events",
                           found.index == exact.event &&
                               (found.direction == MATH_ENGINE_EVENT_RISING) == exact.rising,
                           method.name);
            findings.within("events", std::abs(exact.time.error_of(found.time)), limit,
                            method.name);
        }
    }
    if (findings.explaining()) {
        findings.note(fmt::format("{} at {}: {} steps, {} of {} events, x = {} against {}, gain {}",
                                  method.name, run.context.relative_tolerance,
                                  run.result.accepted_step_count, run.firings.size(),
                                  truth.firings.size(), run.reached.state[0],
                                  truth.states.back()[0].nearest, truth.gain));
    }
    return true;
}

struct Known {
    const char* name;
    const char* file;
    double end; ///< Short of the file's own, where that would take the reference long.
};

constexpr Known known[] = {{"Lorenz", "lorenz", 4},       {"Bouncing ball", "bouncing_ball", 6},
                           {"Fly ball", "fly_ball", 5.5}, {"Kepler", "kepler", 8},
                           {"Pendulum", "pendulum", 4},   {"Euler's body", "euler_body", 20},
                           {"Arenstorf", "arenstorf", 8}, {"Low orbit", "low_orbit", 12'000}};

void judge_example(const Engine& engine, const Input& in, Findings& findings) {
    const Known& example = std::span(known)[static_cast<std::size_t>(in[0])];
    const std::string_view text = problems::model_text(example.file);
    const Compiled compiled(engine, text);
    const Truth truth =
        truth_of(Model(text, reference::model::Decimals::nearest_double), example.end, 2).value();
    for (const Method& method : adaptive_methods) {
        Series errors{method.name, {}, Stroke::marked_line};
        std::vector<std::string> cells{example.name, method.name};
        for (int digits = 5; digits <= 13; ++digits) {
            const double tolerance = std::stod(fmt::format("1e-{}", digits));
            Run run(compiled, method.number, tolerance);
            run.end_time = example.end;
            if (!judge_run(run, truth, method, findings)) {
                return;
            }
            const double error = problems::largest_error(run.reached.state, truth.states.back());
            errors.points.push_back({tolerance, error});
            if (digits % 4 == 1) {
                cells.push_back(
                    fmt::format("{:.1e} in {} steps", error, run.result.accepted_step_count));
            }
        }
        findings.row({"Error against cost",
                      "Model files: true error at three tolerances",
                      "The largest error of a state at the end, in the model's units. A step of "
                      "the Taylor method costs more than one of the others.",
                      {"Model", "Method", "1e-5", "1e-9", "1e-13"}},
                     cells);
        if (in[0] == 0 && method.number == MATH_ENGINE_ODE_TAYLOR_F64) {
            findings.plot(ode::tolerance_chart(example.name), errors);
        }
    }
}

/// The derivative of the final state by a parameter or an initial value, as a central difference.
std::vector<double> derivative_of(const Model& model, const reference::model::Item& item,
                                  const Truth& truth, double end) {
    constexpr double nudge = 0x1p-32;
    const auto above = solve(model.with(item.name, item.value + nudge).problem(), end, 22);
    const auto below = solve(model.with(item.name, item.value - nudge).problem(), end, 22);
    std::vector<double> derivative;
    for (std::size_t i = 0;
         are_alike(truth, above) && are_alike(truth, below) && i < model.states().size(); ++i) {
        derivative.push_back(difference(above->states.back()[i], below->states.back()[i]) /
                             (2 * nudge));
    }
    return derivative;
}

std::string draw_text(Random& random, Formulas formulas) {
    std::string text = text_of(draw_model(random, formulas));
    text += "event seen: sin(out1 + 3*t) - 0.3141\n";
    if (random.chance(0.5)) {
        text += "global 1 sin(4*t + a) + x/9 {x = cos(x*a) + t/4}\n";
    }
    if (random.chance(0.3)) {
        text += "stop late: t^2 - 2 - sin(a*x)\n";
    }
    return text;
}

void judge_random(Formulas formulas, const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const std::string text = draw_text(random, formulas);
    const double end = 2 * random.sign();
    findings.note(fmt::format("{}@ total=2, dt={}", text, end));
    const Model model(text, reference::model::Decimals::nearest_double);
    const std::size_t count = model.states().size();
    const std::optional<Truth> truth = truth_of(model, end, count);
    if (!truth) {
        return;
    }
    const auto& item = random.chance(0.7) ? model.parameters()[0] : model.states()[0];
    const std::vector<double> derivative = derivative_of(model, item, *truth, end);
    const Compiled compiled(engine, text);
    for (const Method& method : adaptive_methods) {
        for (const double tolerance : {1e-7, 1e-12}) {
            Run run(compiled, method.number, tolerance);
            run.end_time = end;
            judge_run(run, *truth, method, findings);
            run.differentiate_by(item.name);
            if (!judge_run(run, *truth, method, findings)) {
                continue;
            }
            // An error of the state moves the derivative too, so the gain counts twice.
            for (std::size_t i = 0; i < derivative.size(); ++i) {
                findings.within(
                    "sensitivity", std::abs(run.reached.state[count + i] - derivative[i]),
                    truth->allowance(run) * (truth->gain + std::abs(derivative[i])), method.name);
            }
        }
    }
}

void add_studies(std::vector<Study>& studies) {
    Study study{
        .id = "model.solutions.examples",
        .subject = "Solutions of models",
        .claims = {{"status", "A model that the reference solves is solved."},
                   {"state", "The true error of a model's final state is within the sum of the "
                             "steps' tolerances, as the model magnifies it."},
                   {"samples", "A model's samples and dense output are as accurate."},
                   {"events", "A model's events are those that the reference finds, and their "
                              "times are as accurate."}},
        .cases = {.quick = 3, .standard = std::size(known), .deep = std::size(known)},
        .judge = judge_example,
        .since = since};
    studies.push_back(study);

    study.claims.push_back({"sensitivity", "A model's sensitivities are the derivatives of the "
                                           "reference's solution, within that error magnified once "
                                           "more."});
    study.cases = {.quick = 3, .standard = 6, .deep = 500};
    study.fields = {"seed"};
    study.draw = draw_seed;
    for (const Formulas formulas : {Formulas::smooth, Formulas::switching}) {
        study.id =
            formulas == Formulas::smooth ? "model.solutions.smooth" : "model.solutions.switching";
        study.judge = std::bind_front(judge_random, formulas);
        studies.push_back(study);
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::solution_claims
