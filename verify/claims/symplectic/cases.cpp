// Actions, breakpoints and failures under the symplectic methods, on problems with exact answers.
#include <cfloat>
#include <cmath>

#include "verify/claims/symplectic/methods.hpp"

namespace verify::symplectic::case_claims {
namespace {

template <class Law>
Run run_of(const Solver& solver, std::vector<double> start, double end, double step, Law law) {
    Problem problem{.start = std::move(start), .duration = end};
    problem.second_order_force = [law](const double& t, State x, State, std::span<double> a) {
        for (std::size_t i = 0; i < x.size(); ++i) {
            a[i] = law(t, x[i]);
        }
    };
    return {solver.engine, solver.method.number, problem, step};
}

void judge_bounces(const Solver& solver, Findings& findings) {
    Run run = run_of(solver, {5, 0}, 20, 0.3, [](double, double) { return -10; });
    run.events = {{[](double, State y) { return y[0]; }, MATH_ENGINE_EVENT_FALLING,
                   [](std::span<double> y) { y[1] = -y[1]; }}};
    if (run.succeeds(findings) &&
        findings.holds("actions", run.firings.size() == 10, "the count")) {
        findings.within("actions", std::abs(run.firings.back().time - 19), 1e-12, "the last");
        findings.within("actions", distance(run.reached.state, run.start), 1e-11, "the end");
    }
    // An action that stops a fast body leaves nothing of the roundings that its sums carried.
    run =
        run_of(solver, {0, 1e9 / 3}, 2, 0.1, [](double t, double) { return t < 1 ? 1e9 / 7 : 0; });
    run.breakpoints = {1};
    run.events = {{[](double t, State) { return t - 1.25; }, MATH_ENGINE_EVENT_RISING,
                   [](std::span<double> y) { y[0] = y[1] = 0; }}};
    run.succeeds(findings);
    findings.holds("actions", run.reached.state == std::vector<double>{0, 0}, "at rest");
}

void judge_breakpoints(const Solver& solver, Findings& findings) {
    Run run =
        run_of(solver, {0, 0}, 20, 0.7, [](double t, double) { return t >= 6 && t < 16 ? 30 : 0; });
    run.breakpoints = {6, 16};
    run.succeeds(findings);
    findings.within("breakpoints", distance(run.reached.state, std::array{2700.0, 300.0}), 1e-11);
}

void judge_failures(const Solver& solver, Findings& findings) {
    // 9 coordinates are a whole vector and a ragged end.
    for (const std::size_t which : {0U, 8U}) {
        std::vector<double> start(18);
        start[which] = 1;
        Run run = run_of(solver, start, 1e4, 10, [](double, double x) { return x / 4; });
        findings.holds("failures", run.solve() == abi::overflow, "a position overflows");
        findings.holds("failures", run.reached.state[which] > 1e290 && run.reached.time < 1e4,
                       "the last state");
        for (const double bad : {HUGE_VAL, std::nan("")}) {
            run = run_of(solver, start, 1, 0.25,
                         [bad](double t, double x) { return t > 0.6 && x != 0 ? bad : 0; });
            findings.holds("failures", run.solve() == abi::non_finite && run.reached.time == 0.5,
                           "the force");
        }
        start[9 + which] = DBL_MAX;
        run = run_of(solver, start, 0x1p-20, 1,
                     [](double t, double) { return t < 0x1p-20 ? 0 : 1e305; });
        // Only a method that ends with a kick feels that force.
        const math_engine_status_t status = run.solve();
        findings.holds("failures",
                       status == abi::overflow ||
                           (status == abi::ok && std::isfinite(run.reached.state[9 + which])),
                       "a velocity overflows");
        start[9 + which] = 1e200;
        run = run_of(solver, start, 1, 0.25, [](double, double) { return 0; });
        run.succeeds(findings, "a state that is only large");
    }
}

/// The step is taken at rest, and only its dense output meets the force.
void judge_wild_sample(const Solver& solver, Findings& findings) {
    std::uint64_t calls = 0;
    Run run = run_of(solver, {0, 0}, 64, 64, [&](double, double) {
        return ++calls > 1 + solver.method.evaluations ? DBL_MAX : 0;
    });
    run.sample_times = {32};
    findings.holds("failures", run.solve() == abi::overflow && run.samples.empty(),
                   "a sample overflows");
}

void judge_cases(const Solver& solver, const Input& /*in*/, Findings& findings) {
    judge_bounces(solver, findings);
    judge_breakpoints(solver, findings);
    judge_failures(solver, findings);
    judge_wild_sample(solver, findings);
}

/// The other methods see the first-order form.
void judge_other_methods(const Engine& engine, const Input& in, Findings& findings) {
    const ode::Method& method = ode::methods[static_cast<std::size_t>(in[0])];
    const Problem problem = kepler_orbit(7);
    ode::Run first({engine, method, 1}, problem.rate, problem.start, problem.duration, 1e-9, 0.01);
    Run second(engine, method.number, problem, 0.01);
    second.context = first.context;
    Run refused = first;
    refused.options.method = methods[static_cast<std::size_t>(in[0])].number;
    findings.holds("refused", refused.solve() == abi::unsupported);
    for (Run* run : {&first, &second}) {
        run->sample_times = {1.234};
        run->succeeds(findings, method.name);
    }
    findings.holds("same",
                   first.reached.state == second.reached.state && first.samples == second.samples,
                   method.name);
}

void add_studies(std::vector<Study>& studies) {
    add_for_each(
        studies, "cases",
        {.claims = {{"actions", "A ball bounces at the right times, and a run goes on from exactly "
                                "the state that an action leaves."},
                    {"breakpoints", "A force that jumps at breakpoints is followed to rounding."},
                    {"failures", "A force that is not finite is NON_FINITE. A state that overflows "
                                 "is OVERFLOW, and one that is only large is not."}}},
        judge_cases);
    studies.push_back(
        {.id = "ode.second_order.other_methods",
         .subject = "General solver: second-order form",
         .claims = {{"same", "A method that is not symplectic gives the bits that it "
                             "gives for the first-order form."},
                    {"refused", "A symplectic method is UNSUPPORTED for a first-order rate."},
                    {"status", "A valid problem is solved."}},
         .cases = {3, 3, 3},
         .judge = judge_other_methods,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::symplectic::case_claims
