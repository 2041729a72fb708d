// Relations between runs of the general solver, which need no reference.
#include "tests/properties/generators.hpp"
#include "verify/oracles/contract/judge.hpp"
#include "verify/oracles/contract/ode.hpp"
#include "verify/oracles/contract/resuming.hpp"

namespace properties {
namespace {

using namespace verify;
using namespace verify::contract;

/// A bouncing spring with any method and outputs, in either direction.
Call draw_run() {
    std::vector<const Call*> calls = calls_of(ode_solve) + calls_of(stiff_solve);
    std::erase_if(calls, [](const Call* call) { return (*call)["progress"].null; });
    Call call = *draw_from("method and outputs", calls);
    call.script.stiffness = draw_between("stiffness", 0, 8);
    call.script.restitution = draw_between("restitution", 0.75, 1);
    call.set("initial", {draw_between("height", 1, 2), draw_between("velocity", -3, 3),
                         draw("third state", Reach::everyday)});
    const double first = draw_between("breakpoint", -1, 2);
    call.set("breakpoints", {first, first + draw_between("gap", 0, 1)});
    call.set("options.first_step", {draw_between("first step", 0, 1)});
    call.set_word("outputs.event_capacity", 32);
    call.set_word("outputs.dense_capacity", 2000);
    return call;
}

Outcome run(const Call& call) {
    Violations violations;
    Outcome outcome = judge(Engine::linked(), call, violations).value();
    require_none(violations);
    return outcome;
}

RC_GTEST_PROP(Solver, ResumesToTheSameBitsOnAnyBudget, ()) {
    const Call call = draw_run();
    const Outcome whole = run(call);
    const Call limited = with_budget(call, least_budget(call) + draw_index("budget", 100));
    Outcome piece = run(limited);
    for (Word calls = 0;
         calls < whole.trace.evaluations() && piece.status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
         ++calls) {
        piece = run(resumed(limited, piece));
    }
    RC_ASSERT(std::string(difference(piece, whole)) == "");
}

RC_GTEST_PROP(Solver, DenseOutputIsASample, ()) {
    Call call = draw_run();
    const auto problem = call.get<OdeProblem>("problem");
    const double time = std::lerp(problem.start_time, problem.end_time, draw_between("time", 0, 1));
    call.set_word("outputs.sample_count", 1);
    call.set("sample_times", {time});
    const Outcome solved = run(call);
    Call evaluation = evaluation_of(solved);
    evaluation.set("time", {time});
    const Outcome read = run(evaluation);
    RC_ASSERT((read.status == ok) == (solved.after.word("progress.sample_count") == 1));
    RC_ASSERT(read.status != ok || read.after["out_state"].bytes == solved.after["samples"].bytes);
}

RC_GTEST_PROP(Solver, NoStepStraddlesABreakpointOrExceedsTheLongest, ()) {
    Call call = draw_run();
    const double longest = draw_between("longest step", 0.125, 1);
    call.set("options.longest_step", {longest});
    call.set("options.fixed_step", {longest});
    const std::vector<double> steps = run(call).trace.steps;
    const auto problem = call.get<OdeProblem>("problem");
    double from = problem.start_time;
    for (std::size_t i = 0; i < steps.size(); i += 1 + problem.state_count) {
        const double to = steps[i];
        RC_ASSERT(std::abs(to - from) <= longest * (1 + 1e-12));
        for (const double breakpoint : elements_of<double>(call["breakpoints"])) {
            RC_ASSERT((breakpoint - from) * (to - breakpoint) <= 0);
        }
        from = to;
    }
}

RC_GTEST_PROP(Solver, TheContextsTolerancesServeForEveryState, ()) {
    Call call = draw_run();
    const double tolerance = std::exp2(-draw_between("tolerance", 8, 16));
    call.set("context.absolute_tolerance", {tolerance});
    call.set("context.relative_tolerance", {tolerance / 2});
    call.set("absolute_tolerances", {tolerance, tolerance, tolerance});
    call.set("relative_tolerances", {tolerance / 2, tolerance / 2, tolerance / 2});
    const Outcome before = run(call);
    bool& absent =
        call[draw_from("array", std::array{"absolute_tolerances", "relative_tolerances"})].null;
    absent = !absent;
    RC_ASSERT(std::string(difference(run(call), before)) == "");
}

} // namespace
} // namespace properties
