// Every method on every problem of the test set, against the reference's solution.
#include <algorithm>
#include <cmath>

#include "verify/oracles/ode/convergence.hpp"
#include "verify/oracles/ode/run.hpp"
#include "verify/oracles/ode/tolerance_sweep.hpp"
#include "verify/problems/test_set.hpp"

namespace verify::ode::accuracy_claims {
namespace {

std::size_t index_of(const Input& in) {
    return static_cast<std::size_t>(in[0]);
}

Run run_of(const Solver& solver, const TestProblem& test, double tolerance) {
    const Problem& problem = test.problem;
    return {solver,           problem.rate, problem.start,
            problem.duration, tolerance,    problem.duration / test.step_count};
}

/// What rounding adds to a run. An error below it is not the method's.
double rounding_of(const Truth& truth, double steps) {
    return unit_roundoff * std::sqrt(steps) * truth.sensitivity;
}

/// The start of a problem, in which one length of step suits the whole.
Problem opening_of(const TestProblem& test) {
    Problem opening = test.problem.lasting(2 * test.time_scale);
    opening.groups = {{"state", 0, opening.start.size()}};
    return opening;
}

void judge_order(const Solver& solver, const Input& in, Findings& findings) {
    const Problem problem = opening_of(test_set().at(index_of(in)));
    const Truth truth(problem);
    const auto march = [&](std::uint64_t steps) -> std::vector<std::vector<double>> {
        Run run(solver, problem.rate, problem.start, problem.duration, 0, 0);
        run.hold_step(problem.duration / static_cast<double>(steps));
        run.keeps_steps = true;
        if (!run.succeeds(findings, problem.name) ||
            !findings.holds("status", run.steps.size() == steps, "the count of steps")) {
            return {};
        }
        std::vector<std::vector<double>> states;
        for (std::uint64_t part = 1; part <= Convergence::checkpoints; ++part) {
            states.push_back(run.steps[part * steps / Convergence::checkpoints - 1].state);
        }
        return states;
    };
    judge_convergence({.subject = solver.method.subject(),
                       .order = solver.method.order,
                       .fewest_steps = solver.method.order == 8 ? 4U : 32U,
                       .rounding_floor = [&](double steps) { return rounding_of(truth, steps); },
                       .march = march,
                       .drawn = in[0] == 0 && solver.mirror > 0},
                      problem, truth.solution, findings);
}

/// In long steps the estimate of 8(5,3) is far above its true error. A loose tolerance then gives
/// more accuracy than was asked for, and the error falls more slowly than the tolerance does.
bool is_proportional(const Method& method) {
    return method.twin != Twin::dormand_prince_853;
}

void judge_tolerance(const Solver& solver, const Input& in, Findings& findings) {
    const TestProblem& test = test_set().at(index_of(in));
    const Truth& truth = truth_of(index_of(in));
    const std::vector<Wide> exact = truth.solution.at(test.problem.duration);
    const auto solve = [&](double tolerance) -> std::optional<Outcome> {
        Run run = run_of(solver, test, tolerance);
        run.options.longest_step = test.problem.duration; // So that the tolerance alone decides.
        if (!run.succeeds(findings, test.problem.name)) {
            return std::nullopt;
        }
        const auto& result = run.result;
        const double error = largest_error(run.reached.state, exact);
        findings.within("accurate", error,
                        static_cast<double>(result.accepted_step_count) * tolerance *
                            (1 + truth.sensitivity),
                        test.problem.name);
        return Outcome{tolerance,
                       error,
                       result.evaluation_count,
                       result.accepted_step_count,
                       result.rejected_step_count,
                       result.maximum_local_error_norm};
    };
    judge_tolerances({.problem = test.problem.name,
                      .method = solver.method.name,
                      .order = solver.method.order,
                      .proportional = is_proportional(solver.method),
                      .rounding_floor = 30 * rounding_of(truth, 100),
                      .solve = solve,
                      .drawn = test.problem.name == "Lorenz"},
                     findings);
}

/// The error inside a single step, as the step shrinks.
void judge_dense_order(const Solver& solver, const TestProblem& test, const Truth& truth,
                       Findings& findings) {
    const Problem& problem = test.problem;
    const double floor =
        100 * unit_roundoff * Group{"state", 0, problem.start.size()}.size(problem.start);
    double last_error = 0;
    for (int halvings = solver.method.order == 8 ? 2 : 5; halvings <= 10; ++halvings) {
        const double h = std::ldexp(test.time_scale, -halvings);
        Run run(solver, problem.rate, problem.start, h, 0, 0);
        run.hold_step(h);
        run.sample_times = {h / 8, h / 4, h / 2, 3 * h / 4, 7 * h / 8};
        if (!run.succeeds(findings, problem.name)) {
            return;
        }
        double error = 0;
        for (std::size_t i = 0; i < run.samples.size(); ++i) {
            error = std::max(error,
                             largest_error(run.samples[i], truth.solution.at(run.sample_times[i])));
        }
        if (error < floor) {
            return;
        }
        if (last_error > 0) {
            findings.at_least("order", std::log2(last_error / error),
                              solver.method.dense_order + 0.5, problem.name);
        }
        last_error = error;
    }
}

void judge_dense_output(const Solver& solver, const Input& in, Findings& findings) {
    constexpr double tolerance = 1e-8;
    const TestProblem& test = test_set().at(index_of(in));
    const Truth& truth = truth_of(index_of(in));
    judge_dense_order(solver, test, truth, findings);

    Run run = run_of(solver, test, tolerance);
    run.keeps_steps = true;
    if (!run.succeeds(findings, test.problem.name)) {
        return;
    }
    double allowed = 0;
    for (std::size_t i = 1; i < run.steps.size(); i += 1 + run.steps.size() / 40) {
        for (const Moment& end : std::span(run.steps).subspan(i - 1, 2)) {
            const double size = Group{"state", 0, end.state.size()}.size(end.state);
            allowed = std::max(allowed, largest_error(end.state, truth.solution.at(end.time)) +
                                            (solver.method.adaptive ? tolerance * (1 + size) : 0));
        }
        run.sample_times.push_back(std::lerp(run.steps[i - 1].time, run.steps[i].time, 0.4));
    }
    run.keeps_steps = false;
    run.succeeds(findings, test.problem.name);
    for (std::size_t i = 0; i < run.samples.size(); ++i) {
        findings.within("accurate",
                        largest_error(run.samples[i], truth.solution.at(run.sample_times[i])),
                        4 * allowed, test.problem.name);
    }
}

void judge_global_error(const Solver& solver, const Input& in, Findings& findings) {
    const TestProblem& test = test_set().at(index_of(in));
    const Truth& truth = truth_of(index_of(in));
    const std::string& name = test.problem.name;
    Run run = run_of(solver, test, 1e-7);
    run.succeeds(findings, name);
    const Run plain = run;
    run.estimates_error = true;
    if (!run.succeeds(findings, name)) {
        return;
    }
    findings.holds("same_state",
                   run.reached.state == plain.reached.state &&
                       run.result.accepted_step_count == plain.result.accepted_step_count,
                   name);
    const auto evaluations = static_cast<double>(run.result.evaluation_count);
    findings.within("cost", evaluations, 5 * static_cast<double>(plain.result.evaluation_count),
                    name);

    // One component's error may be near zero by chance, so each is held to a share of the largest.
    const std::vector<Wide> exact = truth.solution.at(test.problem.duration);
    const double limit =
        largest_error(run.reached.state, exact) / 3 + rounding_of(truth, evaluations);
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const double error = std::abs(exact[i].error_of(run.reached.state[i]));
        findings.within("near", std::abs(run.global_error[i] - error), limit, name);
    }
}

void judge_crossings(const Solver& solver, const Input& in, Findings& findings) {
    const TestProblem& test = test_set().at(index_of(in));
    const Solution& truth = truth_of(index_of(in)).solution;
    const std::string& name = test.problem.name;
    const auto crossings = truth.crossings(Term::component(test.component) - test.level);
    Run run = run_of(solver, test, 1e-8);
    for (const auto& crossing : crossings) {
        run.sample_times.push_back(crossing.time.nearest);
    }
    if (!run.succeeds(findings, name)) {
        return;
    }
    const Run undisturbed = run;
    run.events = {{[&](double, State y) { return y[test.component] - test.level; }}};
    if (!run.succeeds(findings, name) ||
        !findings.holds("all", !crossings.empty() && run.firings.size() == crossings.size(),
                        name)) {
        return;
    }
    findings.holds("same_steps", run.reached.state == undisturbed.reached.state, name);
    std::vector<double> rate(run.start.size());
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        const Firing& firing = run.firings[i];
        findings.holds("all", (firing.direction == MATH_ENGINE_EVENT_RISING) == crossings[i].rising,
                       name);
        test.problem.rate(firing.time, firing.state, rate);
        const double speed = rate[test.component];
        const double rounding =
            16 * unit_roundoff * (std::abs(test.level) + std::abs(speed * firing.time));
        const double beyond = firing.state[test.component] - test.level;
        findings.holds("on_surface", beyond * speed >= 0, "the side");
        findings.within("on_surface", std::abs(beyond), rounding, name);
        findings.within(
            "time", std::abs(speed * crossings[i].time.error_of(firing.time)),
            2 * largest_error(undisturbed.samples.at(i), truth.at(run.sample_times[i])) + rounding,
            name);
    }
}

void add_studies(std::vector<Study>& studies) {
    const Cases cases{.quick = 3, .standard = test_set().size(), .deep = test_set().size()};
    for (const Method& method : methods) {
        studies.push_back(study_of(
            method, "order", {.claims = {convergence_claim(method.order, "state")}, .cases = cases},
            judge_order));
    }
    for (const Method& method : adaptive_methods) {
        Study study{.claims = tolerance_claims(is_proportional(method)), .cases = cases};
        study.claims.push_back(
            {"accurate", "The true error is within the sum of the steps' tolerances, times the "
                         "problem's sensitivity to its start."});
        studies.push_back(study_of(method, "tolerance", study, judge_tolerance));
    }
    add_for(methods, studies, "dense_output",
            {.claims = {{"order", "The error inside one step falls with the order of the dense "
                                  "output plus 1, less 0.5 at most."},
                        {"accurate",
                         "No sample is further from the true solution than 4 times the sum of the "
                         "tolerance and the largest error at the end of a step."}},
             .cases = cases},
            judge_dense_output);
    add_for(
        std::span(all_methods).first(4), studies, "global_error",
        {.claims = {{"near", "The estimate of each state's global error is within a third of the "
                             "largest true error."},
                    {"same_state",
                     "Asking for the global error changes neither the steps nor the final state."},
                    engine_claim(
                        "cost",
                        "A run with the estimate takes at most five times the evaluations.")},
         .cases = cases},
        judge_global_error);
    add_for(
        std::span(all_methods).first(4), studies, "crossings",
        {.claims = {{"all", "An event fires at every crossing that the reference finds, in its "
                            "direction, and at no other time."},
                    {"time", "An event's time is as accurate as the state there allows."},
                    {"on_surface", "An event's state is on its surface, or past it by rounding."},
                    {"same_steps",
                     "An event that is only recorded does not change the final state."}},
         .cases = cases},
        judge_crossings);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::accuracy_claims
