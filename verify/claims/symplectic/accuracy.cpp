// The symplectic methods against the reference's solutions.
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "verify/claims/symplectic/methods.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/test_set.hpp"

namespace verify::symplectic::accuracy_claims {
namespace {

struct Known {
    Problem problem;
    Truth truth{problem};
};

Problem pendulum() {
    const auto law = []<class T>(const T&, std::span<const T> x, std::span<const T>,
                                 std::span<T> a) {
        using std::sin;
        a[0] = -4 * sin(x[0]);
    };
    return Problem::second_order("Pendulum", law, {2.5, 0}, 8);
}

/// In each, the first coordinate passes through 0.
const Known& known(const Input& in) {
    static const Problem problems[] = {kepler_orbit(2), pendulum(), ring(5, 0).lasting(8),
                                       ring(9, 0).lasting(-8)};
    static std::map<double, Known> solved;
    if (!solved.contains(in[0])) {
        solved.emplace(in[0], Known{problems[static_cast<std::size_t>(in[0])]});
    }
    return solved.at(in[0]);
}

double rounding_of(const Known& known) {
    return unit_roundoff * known.truth.sensitivity;
}

void judge_order(const Solver& solver, const Input& in, Findings& findings) {
    const auto& [problem, truth] = known(in);
    const double order = solver.method.order;
    const double floor = 30 * rounding_of(known(in));
    Series curve{solver.method.name(), {}, Stroke::marked_line};
    std::vector<double> errors;
    for (double steps = 16; steps <= 8192; steps *= 2) {
        Run run = solver.run(problem, steps);
        run.sample_times = {problem.duration / 4, problem.duration / 2, problem.duration};
        if (!run.succeeds(findings, problem.name)) {
            return;
        }
        findings.holds("cost",
                       static_cast<double>(run.result.accepted_step_count) == steps &&
                           run.result.method_order == solver.method.order &&
                           run.result.evaluation_count ==
                               1 + solver.method.evaluations * run.result.accepted_step_count,
                       problem.name);
        double error = 0;
        for (std::size_t i = 0; i < run.samples.size(); ++i) {
            error = std::max(error,
                             largest_error(run.samples[i], truth.solution.at(run.sample_times[i])));
        }
        if (findings.explaining()) {
            findings.note(fmt::format("{} steps: error {:.3g}", steps, error));
        }
        curve.points.push_back({problem.duration / steps, error});
        if (error > floor) {
            errors.push_back(error);
        }
    }
    // The leading terms of these methods were made so small that the next ones can cancel them at
    // some step. The error dips there, and the halving after it gains little.
    findings.holds("order", errors.size() >= 2, "two steps above the rounding floor");
    for (std::size_t i = 1; i < errors.size(); ++i) {
        const std::size_t last_halving = i + 1 == errors.size() ? i - 1 : 0;
        for (const std::size_t from : {std::size_t{0}, last_halving}) {
            findings.at_least("order",
                              std::log2(errors[from] / errors[i]) / static_cast<double>(i - from),
                              order - 0.5, problem.name);
        }
    }
    findings.within("floor", curve.points.back().y, floor, problem.name);
    if (in[0] == 0) {
        findings.plot({section,
                       "Symplectic methods: error against step size",
                       "The true error over 2 s of an orbit of eccentricity 0.5. Each curve should "
                       "fall with its method's order, and then stay flat: compensated sums keep "
                       "rounding from growing with the number of steps.",
                       {"step (s)", true},
                       {"true error", true}},
                      curve);
    }
}

/// The largest error of samples inside the steps, and of the steps' ends.
struct Errors {
    double inside = 0;
    double at_ends = 0;
};

Errors sample(Run& run, const Known& known, std::size_t steps, Findings& findings) {
    for (std::size_t i = 0; i < 5 * steps; ++i) {
        run.sample_times.push_back(run.end_time * static_cast<double>(i + 1) /
                                   static_cast<double>(5 * steps));
    }
    Errors errors;
    run.keeps_dense = true;
    run.succeeds(findings, known.problem.name);
    for (std::size_t i = 0; i < run.samples.size(); ++i) {
        const double time = run.sample_times[i];
        double& largest = i % 5 == 4 ? errors.at_ends : errors.inside;
        largest = std::max(largest, largest_error(run.samples[i], known.truth.solution.at(time)));
        findings.holds("same", run.dense_at(time) == run.samples[i], "the dense output");
    }
    return errors;
}

void judge_dense_output(const Solver& solver, const Input& in, Findings& findings) {
    const Problem& problem = known(in).problem;
    const double floor = 30 * rounding_of(known(in));
    for (const std::size_t steps : {16U, 32U, 64U}) {
        Run plain = solver.run(problem, static_cast<double>(steps));
        Run run = plain;
        const Errors errors = sample(run, known(in), steps, findings);
        findings.within("accurate", errors.inside, 4 * errors.at_ends + floor, problem.name);
        if (findings.explaining()) {
            findings.note(fmt::format("{} steps: {:.3g} inside, {:.3g} at the ends", steps,
                                      errors.inside, errors.at_ends));
        }
        plain.succeeds(findings, problem.name);
        findings.holds("same", run.reached.state == plain.reached.state, "the final state");
        findings.holds("cost",
                       run.result.evaluation_count ==
                           plain.result.evaluation_count + steps * solver.method.dense_evaluations,
                       problem.name);
    }
}

void judge_crossings(const Solver& solver, const Input& in, Findings& findings) {
    const auto& [problem, truth] = known(in);
    const auto crossings = truth.solution.crossings(Term::component(0));
    Run run = solver.run(problem, 40);
    for (const auto& crossing : crossings) {
        run.sample_times.push_back(crossing.time.nearest);
    }
    run.events = {{[](double, State y) { return y[0]; }}};
    if (!run.succeeds(findings, problem.name) ||
        !findings.holds("all", !crossings.empty() && run.firings.size() == crossings.size(),
                        problem.name)) {
        return;
    }
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        const ode::Firing& firing = run.firings[i];
        const double speed = firing.state[firing.state.size() / 2];
        findings.holds("all", (firing.direction == MATH_ENGINE_EVENT_RISING) == crossings[i].rising,
                       problem.name);
        findings.within("time", std::abs(speed * crossings[i].time.error_of(firing.time)),
                        2 * largest_error(run.samples[i], truth.solution.at(run.sample_times[i])) +
                            16 * unit_roundoff * std::abs(speed * firing.time),
                        problem.name);
    }
}

void judge_global_error(const Solver& solver, const Input& in, Findings& findings) {
    const auto& [problem, truth] = known(in);
    Run run = solver.run(problem, 32);
    run.estimates_error = true;
    if (!run.succeeds(findings, problem.name)) {
        return;
    }
    const std::vector<Wide> exact = truth.solution.at(problem.duration);
    const double limit = largest_error(run.reached.state, exact) / 3 + 30 * rounding_of(known(in));
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const double error = std::abs(exact[i].error_of(run.reached.state[i]));
        findings.within("near", std::abs(run.global_error[i] - error), limit, problem.name);
    }
}

void add_studies(std::vector<Study>& studies) {
    const Cases cases{.quick = 2, .standard = 4, .deep = 4};
    add_for_each(
        studies, "order",
        {.claims = {{"order",
                     "The error falls with the method's order, less 0.5 at most: from 16 steps to "
                     "each larger number, and in the last halving above the rounding floor."},
                    {"floor", "In 8,192 steps the error is within 30 roundings of the start."},
                    {"cost", "A step takes the evaluations that the header states."}},
         .cases = cases},
        judge_order);
    add_for_each(
        studies, "dense_output",
        {.claims = {{"accurate", "No sample is further from the true solution than 4 times the "
                                 "largest error at the end of a step."},
                    {"same", "The dense output gives the samples bit for bit, and neither changes "
                             "the steps."},
                    {"cost", "The dense output takes the evaluations that the header states."}},
         .cases = cases},
        judge_dense_output);
    add_for_each(
        studies, "crossings",
        {.claims = {{"all", "An event fires at every crossing that the reference finds, in its "
                            "direction, and at no other time."},
                    {"time", "An event's time is as accurate as the state there allows."}},
         .cases = cases},
        judge_crossings);
    add_for_each(studies, "global_error",
                 {.claims = {{"near", "The estimate of each state's global error is within a third "
                                      "of the largest true error."}},
                  .cases = cases},
                 judge_global_error);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::symplectic::accuracy_claims
