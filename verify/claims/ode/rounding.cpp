// Steps of the general solver against the same steps in MPFR.
#include <algorithm>
#include <cmath>

#include "verify/oracles/ode/comparisons.hpp"
#include "verify/oracles/ode/run.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::ode::rounding_claims {
namespace {

using reference::dynamics::Stepper;

/// Any number of states, odd or even, each driven by time and by the next.
Problem chain(double count, const Input& in) {
    const auto law = []<class T>(const T& t, std::span<const T> y, std::span<T> rate) {
        for (std::size_t i = 0; i < y.size(); ++i) {
            const T& next = y[(i + 1) % y.size()];
            rate[i] = t / (1 + t * t) - y[i] / 4 + (i % 2 == 0 ? next : -next) * (1 + y[i] / 8);
        }
    };
    return started_from(
        Problem::general("Chain", law, std::vector<double>(static_cast<std::size_t>(count)), 1),
        in);
}

enum Field { count, start, length, share };

Input draw_step(Random& random, std::uint64_t index) {
    return with_random_state(
        random,
        {static_cast<double>(1 + index % 19),
         random.chance(0.125) ? random.uniform(0, 1e6) : random.uniform(-2, 2),
         std::ldexp(random.uniform(0.5, 1), -random.pick(std::array{2, 2, 3, 4, 6, 10, 20})),
         random.uniform()});
}

void judge_step(const Solver& solver, const Input& in, Findings& findings) {
    const Problem problem = chain(in[count], in);
    Run run(solver, problem.rate, problem.start, in[start] + in[length], 0, 0);
    run.start_time = in[start];
    const double h = run.end_time - run.start_time;
    run.hold_step(h);
    run.sample_times = {in[start] + in[share] * h};
    if (!run.succeeds(findings) || run.result.accepted_step_count > 1) {
        return;
    }
    // The rate is a sum of terms about as large as the state, and carries their rounding.
    const std::size_t n = problem.start.size();
    const Group end{"state", 0, n};
    const double size = std::max(end.size(problem.start), end.size(run.reached.state));
    const double carried = h * (std::sqrt(in[count]) + 2 * size);
    const Twin twin = solver.method.twin;
    Stepper stepper(problem.system);
    compare_with_twin(end, run.reached.state,
                      stepper.general(twin, in[start], h, problem.start).state,
                      size + gain_of(twin).end * carried, findings);
    compare_with_twin({"sample", 0, n}, run.samples.at(0),
                      stepper.dense(twin, in[start], h, problem.start, run.sample_times)[0],
                      size + gain_of(twin).dense * carried, findings);
}

Input draw_tolerances(Random& random, std::uint64_t index) {
    return with_random_state(
        random, {static_cast<double>(1 + index % 19), static_cast<double>(random.below(1U << 30))});
}

/// Each accepted step is taken again, and its estimate is held to each state's own tolerances.
void judge_decisions(const Solver& solver, const Input& in, Findings& findings) {
    constexpr double doubt = 1e-4; // The estimate is a difference of rounded slopes.
    const Problem problem = chain(in[count], in);
    Random random(static_cast<std::uint64_t>(in[1]));
    std::vector<double> absolute;
    std::vector<double> relative;
    for (std::size_t i = 0; i < problem.start.size(); ++i) {
        absolute.push_back(std::ldexp(1, random.integer(-30, -14)));
        relative.push_back(random.chance(0.25) ? 0 : std::ldexp(1, random.integer(-30, -14)));
    }
    Run run(solver, problem.rate, problem.start, problem.duration, 1e-3, 0);
    run.options.absolute_tolerances = absolute.data();
    run.options.relative_tolerances = relative.data();
    run.options.longest_step = run.options.first_step = problem.duration;
    run.keeps_steps = true;
    if (!run.succeeds(findings)) {
        return;
    }
    Stepper stepper(problem.system);
    Moment from{0, problem.start};
    double largest = 0;
    for (const Moment& to : run.steps) {
        const auto twin =
            stepper.general(solver.method.twin, from.time, to.time - from.time, from.state);
        for (std::size_t i = 0; i < absolute.size(); ++i) {
            const double size = std::max(std::abs(from.state[i]), std::abs(to.state[i]));
            largest = std::max(largest, std::abs(twin.error_estimate[i].nearest) /
                                            (absolute[i] + relative[i] * size));
        }
        from = to;
    }
    findings.within("decision", largest, 1 + doubt);
    findings.within("report", std::abs(run.result.maximum_local_error_norm - largest), doubt);
}

void add_studies(std::vector<Study>& studies) {
    add_for(
        methods, studies, "rounding",
        {.claims = {{"state", "After one step, the state is that of the same formula in MPFR, "
                              "within 4 roundings of the terms that make it."},
                    engine_claim("sample", "A sample is that of the published dense output in "
                                           "MPFR, within 4 roundings of the terms that make it.")},
         .cases = {.quick = 38, .standard = 380, .deep = 5'000},
         .fields = with_state_fields({"count", "start", "step", "sample_share"}),
         .draw = draw_step},
        judge_step);
    studies.push_back(study_of(
        *std::ranges::find(methods, Twin::dormand_prince_54, &Method::twin), "control",
        {.claims = {{"decision", "A step is accepted only if its estimate, taken again in MPFR, is "
                                 "within the tolerances of every state."},
                    {"report", "The result gives the largest error norm of an accepted step."}},
         .cases = {.quick = 19, .standard = 95, .deep = 1'000},
         .fields = with_state_fields({"count", "tolerances_seed"}),
         .draw = draw_tolerances},
        judge_decisions));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::rounding_claims
