// When the automatic method changes to Radau IIA and back, and what its result says.
#include "verify/claims/stiff/runs.hpp"
#include "verify/problems/model_texts.hpp"
#include "verify/problems/test_set.hpp"

namespace verify::ode::stiff::automatic_claims {
namespace {

bool found_stiff(const BasicRun& run) {
    return (run.result.flags & MATH_ENGINE_ODE_FOUND_STIFF) != 0;
}

void same_as(const Trial& trial, BasicRun& run, std::uint32_t method, std::string_view name) {
    if (!trial.solves(run)) {
        return;
    }
    const std::vector<double> state = run.reached.state;
    const double cost = cost_of(run);
    trial.holds(!found_stiff(run) && run.result.method == method &&
                    run.stiff_counts().implicit_step_count == 0,
                name);
    run.options.method = method;
    if (trial.solves(run)) {
        trial.holds(run.reached.state == state, name);
        trial.findings.within(trial.claim, cost, 1.5 * cost_of(run), name);
    }
}

void not_stiff(const Trial& trial) {
    for (const double tolerance : {trial.tolerance, 1e4 * trial.tolerance}) {
        for (const TestProblem& test : test_set()) {
            const Problem& problem = test.problem;
            Run run(trial.solver, problem.rate, problem.start, problem.duration, tolerance, 0);
            same_as(trial, run, MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64, problem.name);
        }
        for (const char* name :
             {"arenstorf", "kepler", "lorenz", "pendulum", "pleiades", "fly_ball"}) {
            const model::Compiled compiled(trial.solver.engine, model_text(name));
            model::Run run(compiled, MATH_ENGINE_ODE_AUTO_F64, tolerance);
            same_as(trial, run, MATH_ENGINE_ODE_TAYLOR_F64, name);
        }
    }
    const model::Compiled at_rest(trial.solver.engine, "x'' = -100*x");
    model::Run run(at_rest, MATH_ENGINE_ODE_AUTO_F64, trial.tolerance);
    same_as(trial, run, MATH_ENGINE_ODE_TAYLOR_F64, "a spring at rest");
}

/// It is stiff around t = 10 alone.
void there_and_back(const Trial& trial) {
    const auto stiffness = [](double t) { return 1 + 1e7 * std::exp(-(t - 10) * (t - 10)); };
    for (const double end : {10.0, 40.0}) {
        Run run = follower(trial, stiffness, end);
        run.context.max_evaluations = 10'000;
        if (trial.solves(run)) {
            const auto counts = run.stiff_counts();
            const bool ends_stiff = end == 10;
            trial.near(run.reached.state[0], std::cos(end), 4 * trial.tolerance, "the end");
            trial.holds(found_stiff(run) && counts.method_change_count == (ends_stiff ? 1 : 2),
                        "the changes");
            trial.holds(run.result.method == (ends_stiff ? 5 : 3) &&
                            run.result.method_order == (ends_stiff ? 13 : 8),
                        "the last method");
            trial.holds(counts.implicit_step_count > 0 &&
                            counts.implicit_step_count < run.result.accepted_step_count,
                        "the steps of each");
        }
    }
}

/// x'' = -2 zeta w x' - w^2 (x - cos t) and so on, whose solution is cos t.
void thrift(const Trial& trial) {
    for (const double damping : {0.05, 0.7, 10.0}) {
        for (const double w : {1.0, 10.0, 100.0, 1e3, 1e4}) {
            Run run = trial.run(
                [=](double t, State y, std::span<double> out) {
                    out[0] = y[1];
                    out[1] = -2 * damping * w * (y[1] + std::sin(t)) -
                             w * w * (y[0] - std::cos(t)) - std::cos(t);
                },
                {1, 0}, 50);
            run.options.longest_step = 50;
            if (!trial.solves(run)) {
                continue;
            }
            trial.near(run.reached.state[0], std::cos(50), 40 * trial.tolerance, "the end");
            const double cost = cost_of(run);
            double best = HUGE_VAL;
            run.context.max_evaluations = run.result.evaluation_count;
            for (const std::uint32_t method :
                 {MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64, MATH_ENGINE_ODE_RADAU_F64}) {
                run.options.method = method;
                best = std::min(best, run.solve() == MATH_ENGINE_STATUS_OK ? cost_of(run) : cost);
            }
            trial.findings.within(trial.claim, cost, 4 * best, "the evaluations");
        }
    }
}

/// A small, fast, undamped oscillation on a steady drift looks stiff, and is not.
void misled(const Trial& trial) {
    Run run = trial.run(
        [](double, State y, std::span<double> out) {
            out[0] = y[1];
            out[1] = -y[0];
            out[2] = 1;
        },
        {1e4 * trial.tolerance, 0, 0}, 4000);
    run.context.relative_tolerance = 0;
    if (trial.solves(run)) {
        const auto counts = run.stiff_counts();
        trial.findings.within(trial.claim, static_cast<double>(counts.implicit_step_count),
                              static_cast<double>(run.result.accepted_step_count) / 10,
                              "implicit steps");
        trial.holds(counts.method_change_count > 0, "it is misled");
    }
}

constexpr Case cases[]{
    {"not_stiff",
     "A problem that is not stiff gets the very numbers of Dormand-Prince 8(5,3), or as a model "
     "those of the Taylor method, for at most half as many evaluations again.",
     not_stiff},
    {"there_and_back",
     "A run changes to Radau IIA where it turns stiff and back where that ends, and its result "
     "says so.",
     there_and_back},
    {"thrift",
     "On a driven spring of any stiffness and damping, it takes at most 4 times the evaluations of "
     "the better of its two methods.",
     thrift},
    {"misled", "Where Radau IIA was tried in vain, it is tried ever more rarely.", misled},
};

const Registration registration([](std::vector<Study>& studies) {
    add_cases(studies, "choice", cases, automatic_alone, Tier::engine);
});

} // namespace
} // namespace verify::ode::stiff::automatic_claims
