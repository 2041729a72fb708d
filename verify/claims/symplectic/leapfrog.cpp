// Velocity Verlet in many substeps, against the same in MPFR.
#include <cfloat>
#include <cmath>

#include "reference/dynamics/splitting.hpp"
#include "verify/claims/symplectic/methods.hpp"
#include "verify/oracles/ode/comparisons.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::symplectic::leapfrog_claims {
namespace {

struct Leapfrog {
    Leapfrog(const Problem& its_problem, double start, double length) : problem(its_problem) {
        request.method = MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64;
        request.local_start_seconds = start;
        request.requested_step_seconds = length;
    }

    math_engine_status_t run(const Engine& engine, std::size_t substeps) {
        const std::size_t n = problem.start.size() / 2;
        const auto acceleration = [](double t, const double* x, const double* v, std::size_t count,
                                     void* data, double* a) {
            auto& self = *static_cast<Leapfrog*>(data);
            self.times.push_back(t);
            self.problem.second_order_force(t, {x, count}, {v, count}, {a, count});
            return abi::ok;
        };
        std::vector<double> workspace(4 * n, NAN);
        times.clear();
        return ENGINE_FUNCTION(engine, math_engine_second_order_substeps_f64)(
            acceleration, this, problem.start.data(), &problem.start[n], n, &request, substeps,
            &context, workspace.data(), workspace.size(), end.data(), &end[n], &result);
    }

    const Problem& problem;
    math_engine_context_t context = abi::default_context(MATH_ENGINE_MODE_PC_PRECISION);
    math_engine_integrator_step_request_f64_t request = abi::versioned<decltype(request)>();
    math_engine_integrator_step_result_f64_t result = abi::versioned<decltype(result)>();
    std::vector<double> end = std::vector<double>(problem.start.size(), NAN);
    std::vector<double> times;
};

enum Field { count, start, length, substeps, mode };

Input draw_step(Random& random, std::uint64_t index) {
    return with_random_state(
        random,
        {static_cast<double>(index % 20 == 0 ? 48 + index % 19 : index % 20), random.uniform(-2, 2),
         std::ldexp(random.uniform(0.5, 1), -random.integer(1, 10)),
         static_cast<double>(random.integer(1, 24)),
         static_cast<double>(random.integer(MATH_ENGINE_MODE_GAME_FAST, MATH_ENGINE_MODE_FULL))});
}

void judge_rounding(const Engine& engine, const Input& in, Findings& findings) {
    const Problem problem = started_from(ring(static_cast<std::size_t>(in[count]), 0), in);
    const auto steps = static_cast<std::size_t>(in[substeps]);
    Leapfrog leapfrog(problem, in[start], in[length]);
    leapfrog.context = abi::default_context(static_cast<std::uint32_t>(in[mode]));
    if (!findings.holds("status", leapfrog.run(engine, steps) == abi::ok)) {
        return;
    }
    const double end = in[start] + in[length];
    const auto twin =
        reference::dynamics::split(problem.system, 2, in[start], end, steps, problem.start);
    const double size = std::max(size_of(problem.start), size_of(leapfrog.end));
    ode::compare_with_twin({"state", 0, twin.size()}, leapfrog.end, twin,
                           std::sqrt(in[substeps] + 1) * size + in[length] * std::sqrt(in[count]),
                           findings);
    const auto& result = leapfrog.result;
    findings.holds("report",
                   result.accepted_step_count == steps && result.evaluation_count == steps + 1 &&
                       leapfrog.times.size() == steps + 1 && leapfrog.times.front() == in[start] &&
                       leapfrog.times.back() == end && result.local_end_seconds == end);
    findings.within("report", std::abs(result.final_state_norm / size_of(leapfrog.end) - 1),
                    32 * unit_roundoff, "the norm");
}

void judge_limits(const Engine& engine, const Input& in, Findings& findings) {
    double push = 0;
    Problem problem{.start = {1e308, 1e308, 0, 0}};
    problem.second_order_force = [&](const double& t, State, State, std::span<double> a) {
        a[0] = a[1] = t == 1 ? push : 0;
    };
    Leapfrog leapfrog(problem, 0, 1);
    leapfrog.context =
        abi::default_context(MATH_ENGINE_MODE_GAME_FAST + static_cast<std::uint32_t>(in[0]));
    findings.holds("overflow", leapfrog.run(engine, 4) == abi::ok && leapfrog.end == problem.start,
                   "a state that is only large");
    problem.start = {0, 0, 0.75 * DBL_MAX, 0};
    push = DBL_MAX;
    findings.holds("overflow", leapfrog.run(engine, 1) == abi::overflow, "the velocity");
    problem.start[0] = DBL_MAX / 2;
    findings.holds("overflow",
                   leapfrog.run(engine, 4) == abi::overflow && leapfrog.times.size() == 3,
                   "the position");

    problem.start = {0, 0, 1, 1};
    push = 0;
    leapfrog.context.max_evaluations = 5;
    findings.holds("budget", leapfrog.run(engine, 4) == abi::ok, "just enough");
    for (const std::size_t steps : {std::size_t{5}, SIZE_MAX}) {
        findings.holds("budget",
                       leapfrog.run(engine, steps) == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED &&
                           leapfrog.times.empty());
    }
    leapfrog.request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
    findings.holds("no_length", leapfrog.run(engine, 9) == abi::ok &&
                                    leapfrog.end == problem.start && leapfrog.times.empty());
    leapfrog.request.flags = 0;
    leapfrog.request.requested_step_seconds = DBL_TRUE_MIN;
    findings.holds("no_length", leapfrog.run(engine, 4) == MATH_ENGINE_STATUS_STEP_UNDERFLOW);
}

void add_studies(std::vector<Study>& studies) {
    const std::string subject = "Second-order step: velocity Verlet in substeps";
    studies.push_back(
        {.id = "dynamics.leapfrog.rounding",
         .subject = subject,
         .claims = {{"state", "The state is that of as many steps of velocity Verlet in MPFR, "
                              "within 4 roundings times the square root of their number."},
                    {"report", "The callback runs once more than there are substeps, first at the "
                               "start and last at the end, and the result says so."},
                    {"status", "A valid step is taken."}},
         .cases = {.quick = 38, .standard = 190, .deep = 5'000},
         .fields = with_state_fields({"count", "start", "length", "substeps", "mode"}),
         .draw = draw_step,
         .judge = judge_rounding,
         .since = since});
    studies.push_back(
        {.id = "dynamics.leapfrog.limits",
         .subject = subject,
         .claims = {{"overflow", "A state that overflows is OVERFLOW at once, and one that is only "
                                 "large is not."},
                    {"budget", "A budget that is too small is refused before any evaluation."},
                    {"no_length", "A boundary at the start copies the state, and substeps that "
                                  "round to no length are STEP_UNDERFLOW."}},
         .cases = {3, 3, 3},
         .judge = judge_limits,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::symplectic::leapfrog_claims
