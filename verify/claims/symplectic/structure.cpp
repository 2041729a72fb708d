// What the symplectic methods keep to rounding, however long their steps are.
#include <cmath>

#include "reference/dynamics/splitting.hpp"
#include "verify/claims/symplectic/methods.hpp"
#include "verify/oracles/ode/comparisons.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::symplectic::structure_claims {
namespace {

enum Field { count, start, step, steps };

/// Times are multiples of 2^-20, so that all the steps have one length.
Input draw_run(Random& random, std::uint64_t index) {
    return with_random_state(
        random, {static_cast<double>(1 + index % 19), random.integer(-128, 128) / 64.0,
                 random.sign() * std::ldexp(random.integer(128, 255), -random.integer(11, 20)),
                 static_cast<double>(random.integer(1, 6))});
}

Problem ring_of(const Input& in) {
    return started_from(ring(static_cast<std::size_t>(in[count]), 0), in);
}

Run run_of(const Solver& solver, const Problem& problem, const Input& in) {
    Run run(solver.engine, solver.method.number, problem, std::abs(in[step]));
    run.start_time = in[start];
    run.end_time = in[start] + in[steps] * in[step];
    return run;
}

/// Each output is rounded once. All else is a rounding of a change, which the force may enlarge.
double terms_of(const Run& run, const Input& in) {
    const double size = std::max(size_of(run.start), size_of(run.reached.state));
    return size / 4 + std::abs(run.end_time - run.start_time) * (std::sqrt(in[count]) + 8 * size);
}

void judge_rounding(const Solver& solver, const Input& in, Findings& findings) {
    const Problem problem = ring_of(in);
    Run run = run_of(solver, problem, in);
    if (run.succeeds(findings)) {
        const auto twin = reference::dynamics::split(
            problem.system, solver.method.order, run.start_time, run.end_time,
            static_cast<std::size_t>(in[steps]), run.start);
        ode::compare_with_twin({"state", 0, twin.size()}, run.reached.state, twin,
                               terms_of(run, in), findings);
    }
}

void judge_reversal(const Solver& solver, const Input& in, Findings& findings) {
    Run there = run_of(solver, ring_of(in), in);
    if (!there.succeeds(findings)) {
        return;
    }
    Run back = there;
    back.start = there.reached.state;
    std::swap(back.start_time, back.end_time);
    if (back.succeeds(findings)) {
        findings.within("returns", distance(back.reached.state, there.start),
                        8 * unit_roundoff * terms_of(there, in));
    }
}

/// A driven Henon-Heiles system in x[0] and x[1]. Four more pairs follow its linearisation, and a
/// splitting takes them to the exact derivative of its own steps.
void henon_heiles(const double& t, State x, State, std::span<double> a) {
    a[0] = -x[0] - 2 * x[0] * x[1] + t / (1 + t * t);
    a[1] = -x[1] - x[0] * x[0] + x[1] * x[1];
    for (std::size_t i = 2; i < x.size(); i += 2) {
        a[i] = -(1 + 2 * x[1]) * x[i] - 2 * x[0] * x[i + 1];
        a[i + 1] = -2 * x[0] * x[i] - (1 - 2 * x[1]) * x[i + 1];
    }
}

void judge_symplectic(const Solver& solver, const Input& in, Findings& findings) {
    constexpr std::size_t half = 10;
    const auto place = [](std::size_t column, std::size_t row) {
        return (row / 2) * half + 2 * (1 + column) + row % 2;
    };
    Problem problem{.start = std::vector<double>(2 * half), .duration = 4 * in[4]};
    problem.second_order_force = henon_heiles;
    for (std::size_t i = 0; i < 4; ++i) {
        problem.start[(i / 2) * half + i % 2] = in[i];
        problem.start[place(i, i)] = 1;
    }
    Run run = solver.run(problem, 4);
    if (!run.succeeds(findings)) {
        return;
    }
    const std::vector<double>& y = run.reached.state;
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = i + 1; j < 4; ++j) {
            double form = 0;
            for (std::size_t k = 0; k < 2; ++k) {
                form += y[place(i, k)] * y[place(j, k + 2)] - y[place(i, k + 2)] * y[place(j, k)];
            }
            findings.within("form", std::abs(form - (j == i + 2 ? 1 : 0)),
                            4 * unit_roundoff * size_of(y) * size_of(y));
        }
    }
}

/// Each change is far below an ulp of what it is added to.
void judge_small_changes(const Solver& solver, const Input& /*in*/, Findings& findings) {
    Problem problem{.start = {1, 0, 0x1p-48, 1}, .duration = 1};
    problem.second_order_force = [](const double&, State, State, std::span<double> a) {
        a[0] = 0;
        a[1] = 0x1p-48;
    };
    Run run = solver.run(problem, 4096);
    if (run.succeeds(findings)) {
        findings.holds("kept", run.reached.state[0] == 1 + 0x1p-48, "the position");
        findings.holds("kept", run.reached.state[3] == 1 + 0x1p-48, "the velocity");
    }
}

void add_studies(std::vector<Study>& studies) {
    Study drawn{.cases = {.quick = 19, .standard = 57, .deep = 3'000},
                .fields = with_state_fields({"count", "start", "step", "steps"}),
                .draw = draw_run};
    drawn.claims = {engine_claim("state", "After up to 6 steps, the state is that of the published "
                                          "scheme in MPFR, within its own rounding and 4 roundings "
                                          "of the terms of its change.")};
    add_for_each(studies, "rounding", drawn, judge_rounding);
    drawn.claims = {{"returns", "The same steps backward lead to the start, but for rounding."}};
    add_for_each(studies, "reversal", drawn, judge_reversal);
    add_for_each(
        studies, "symplectic",
        {.claims = {{"form", "The derivative of a run by its start keeps the symplectic form to "
                             "rounding, in steps of up to a tenth of a period."}},
         .cases = {.quick = 20, .standard = 200, .deep = 10'000},
         .fields = {"x", "y", "x_rate", "y_rate", "step"},
         .draw =
             [](Random& random, std::uint64_t) {
                 const auto small = [&] { return random.uniform(-0.2, 0.2); };
                 return Input{small(), small(), small(), small(),
                              random.sign() * random.uniform(0.1, 0.63)};
             }},
        judge_symplectic);
    add_for_each(studies, "compensation",
                 {.claims = {{"kept", "4,096 changes of 1/256 ulp add up to 16 ulps."}}},
                 judge_small_changes);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::symplectic::structure_claims
