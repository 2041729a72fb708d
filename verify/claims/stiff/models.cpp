// Stiff models: sensitivities, switches, and the band that the tape shows.
#include "verify/claims/stiff/runs.hpp"
#include "verify/problems/model_texts.hpp"

#include <fmt/format.h>

namespace verify::ode::stiff::model_claims {
namespace {

/// Hands the run to `judge` if it is solved, in far fewer evaluations than an explicit method
/// takes.
void solve(const Trial& trial, std::string_view text, std::initializer_list<const char*> by,
           const auto& judge) {
    const model::Compiled compiled(trial.solver.engine, text);
    if (!trial.holds(compiled.ok(), "compiling")) {
        return;
    }
    model::Run run(compiled, trial.solver.method.number, trial.tolerance);
    run.context.max_evaluations = 50'000;
    for (const char* name : by) {
        run.differentiate_by(name);
    }
    if (trial.solves(run)) {
        judge(run);
    }
}

void ends_at(const Trial& trial, std::string_view text, std::initializer_list<const char*> by,
             const std::vector<double>& end) {
    solve(trial, text, by, [&](const model::Run& run) {
        for (std::size_t i = 0; i < end.size(); ++i) {
            trial.near(run.reached.state.at(i), end[i],
                       10 * trial.tolerance * (1 + std::abs(end[i])), "the end");
        }
    });
}

/// x = 1/(1/x0 + a t), and y is drawn to x^2 in a way that leaves no lag.
void sensitivities(const Trial& trial) {
    const double x = 1 / (0.5 + 3 * 4);
    const double by_a = -4 * x * x;
    const double by_start = x * x / 4;
    ends_at(trial,
            "par a=3, k=1e8\nx'=-a*x^2\ny'=-k*(1+y^2)*(y-x^2)-2*a*x^3\ninit x=2,y=4\n@ total=4",
            {"a", "x", "k"}, {x, x * x, by_a, 2 * x * by_a, by_start, 2 * x * by_start, 0, 0});
}

/// Multiplying all three of ROBER's constants by a factor does the same to the time.
void scaling(const Trial& trial) {
    std::string text(model_text("rober"));
    text += "@ total=40\n";
    solve(trial, text, {"k1", "k2", "k3"}, [&](const model::Run& run) {
        const std::vector<double>& end = run.reached.state;
        std::array<double, 3> rate{};
        Rober::rate(end.data(), rate.data());
        trial.near(0.04 * end[3] + 3e7 * end[6] + 1e4 * end[9], 40 * rate[0], 1e3 * trial.tolerance,
                   "the sum");
    });
}

/// A fast relay follows its input, until the slow state that it drives reaches a level.
void switches(const Trial& trial) {
    ends_at(trial,
            "par k=1e6, on=1, level=2\nu'=k*(heav(t-on)-u)\nx'=u\nclock'=1\nstop full: x-level\n@ "
            "total=10",
            {"on", "level"}, {1, 2, 3 + 1e-6, 0, 0, 1, 0, 1, 1});
}

/// Heat flows along a rod from its lowest mode, which keeps its shape.
std::string rod(int cells, bool is_ring) {
    std::string text = fmt::format("par d={}\n@ total=0.125\n", cells * cells);
    for (int i = 1; i < cells; ++i) {
        const auto at = [=](int j) {
            return j % cells == 0 ? std::string("0") : fmt::format("u{}", j);
        };
        text += fmt::format("u{0}'=d*({1}-2*u{0}+{2}){3}\nu{0}(0)=sin(pi*{0}/{4})\n", i, at(i - 1),
                            at(i + 1), is_ring && i == 1 ? fmt::format("+u{}-u1", cells - 1) : "",
                            cells);
    }
    return text;
}

void band(const Trial& trial) {
    for (const auto& [cells, is_ring] : {std::pair{200, false}, {40, true}}) {
        const double rate = -std::pow(2 * cells * std::sin(std::numbers::pi / 2 / cells), 2);
        const auto middle = static_cast<std::size_t>(cells / 2 - 1);
        const double states = cells - 1;
        const double row = is_ring ? 9 * states : 35;
        solve(trial, rod(cells, is_ring), {"d", "u1", "u2"}, [&](model::Run& run) {
            const double end = std::exp(rate / 8);
            trial.near(run.reached.state[middle], end, 10 * trial.tolerance, "the middle");
            trial.near(run.reached.state[3 * middle + 1],
                       end * rate / 8 / ((states + 1) * (states + 1)), 10 * trial.tolerance,
                       "its derivative");
            const auto implicit = static_cast<double>(run.workspace_count());
            run.options.method = MATH_ENGINE_ODE_TAYLOR_F64;
            trial.findings.within(trial.claim, implicit,
                                  static_cast<double>(run.workspace_count()) +
                                      states * (row + 4 * 36),
                                  "the workspace");
        });
    }
}

/// It is stiff at first, and has a switch and an assignment on the way.
void resuming(const Trial& trial) {
    constexpr std::string_view text =
        "par k=1e5\nx'=-k*exp(-t^2)*(x-sin(y))\ny'=1+abs(x-0.5)\nglobal 1 y-2 {x=x-1e-7}\n@ "
        "total=9";
    solve(trial, text, {"k"}, [&](model::Run& run) {
        const std::vector<double> end = run.reached.state;
        trial.holds(&trial.solver.method == &radau || run.stiff_counts().method_change_count >= 2,
                    "it changes its method and back");
        for (std::uint64_t budget = 100; budget < 110; ++budget) {
            run.context.max_evaluations = budget;
            run.resumes_after = [calls = 0](math_engine_status_t) mutable {
                return ++calls < 1000;
            };
            trial.holds(trial.solves(run) && run.reached.state == end, "the end");
        }
    });
}

constexpr Case cases[]{
    {"sensitivities", "The derivatives of a stiff, nonlinear model are those of its closed form.",
     sensitivities},
    {"scaling", "ROBER's derivatives by its three constants add up to its change in time.",
     scaling},
    {"switches",
     "A stiff model passes a switch and ends at a stop, with the right derivatives by both.",
     switches},
    {"resuming", "A stiff model resumes, on 100 evaluations at a time, to the same bits.",
     resuming},
    {"band",
     "A model's band is found from its formulas, and sensitivities do not enlarge its matrices.",
     band},
};

const Registration registration([](std::vector<Study>& studies) {
    add_cases(studies, "stiff_models", cases, implicit_methods, Tier::engine);
});

} // namespace
} // namespace verify::ode::stiff::model_claims
