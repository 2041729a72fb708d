// Whole problems, against published figures or the times that the reference gives.
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/ode/comparisons.hpp"
#include "verify/oracles/ode/run.hpp"
#include "verify/problems/test_set.hpp"

namespace verify::ode::published_claims {
namespace {

void judge_figures(const Solver& solver, const Input& in, Findings& findings) {
    std::vector<Published> all{arenstorf(), pleiades()};
    const std::size_t sensitive = all.size();
    for (const Published& published : detest()) {
        all.push_back(published);
    }
    const auto index = static_cast<std::size_t>(in[0]);
    const Problem& problem = all.at(index).problem;
    Run run(solver, problem.rate, problem.start, problem.duration, 1e-13, 0);
    if (run.succeeds(findings, problem.name)) {
        compare_with_figures(
            all[index],
            fmt::format("{}{}", solver.method.subject(), solver.mirror < 0 ? ", backward" : ""),
            run.reached.state, run.result.evaluation_count, index < sensitive ? 1e-8 : 1e-10,
            findings);
    }
}

double height(double /*time*/, State y) {
    return y[2];
}

void judge_landing(const Solver& solver, const Input& /*in*/, Findings& findings) {
    const Problem ball = fly_ball();
    Run run(solver, ball.rate, ball.start, 1e3, 1e-12, 0x1p-8);
    run.events = {{.function = height, .direction = MATH_ENGINE_EVENT_FALLING, .terminal = true}};
    if (run.succeeds(findings, ball.name)) {
        findings.within("landing", std::abs(run.reached.time - fly_ball_landing), 1e-10);
    }
}

/// There and back. The way back is no mirror image: it undoes the drag.
void judge_nodes(const Solver& solver, const Input& /*in*/, Findings& findings) {
    static const Problem orbit = low_orbit();
    static const std::vector<double> nodes = [] {
        std::vector<double> times;
        for (const auto& crossing : orbit.solve(10).crossings(Term::component(2))) {
            if (crossing.rising) {
                times.push_back(crossing.time.nearest);
            }
        }
        return times;
    }();
    Run run(solver, orbit.rate, orbit.start, orbit.duration, 1e-12, 4);
    run.events = {{height, MATH_ENGINE_EVENT_RISING}};
    for (const bool back : {false, true}) {
        if (!run.succeeds(findings, orbit.name) ||
            !findings.holds("nodes", nodes.size() == 109 && run.firings.size() == 109,
                            "their count")) {
            return;
        }
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            findings.within("nodes",
                            std::abs(run.firings[back ? nodes.size() - 1 - i : i].time - nodes[i]),
                            1e-3);
        }
        run.start = run.reached.state;
        run.start_time = orbit.duration;
        run.end_time = 60; // The start is itself a node.
    }
}

void add_studies(std::vector<Study>& studies) {
    add_for(
        std::span(all_methods).subspan(1, 3), studies, "published",
        {.claims =
             {{"figures",
               "The general solver gives the published figures of Arenstorf's orbit and the "
               "Pleiades within 1e-8, and those of DETEST D1, D3, D5, B5 and E4 within 1e-10."}},
         .cases = {7, 7, 7}},
        judge_figures);
    add_for(all_methods, studies, "fly_ball",
            {.claims = {{"landing", "The Fly ball lands within 1e-10 s of the true time."}}},
            judge_landing);
    add_for(methods, studies, "low_orbit",
            {.claims = {{"nodes", "In a week of the Low orbit, and on the way back from its end, "
                                  "all 109 ascending nodes are found within 1 ms."}},
             .cases = {.quick = 0}},
            judge_nodes);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::published_claims
