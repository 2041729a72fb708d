// The published problems, solved through the C ABI and compared with the published figures.
#include "verify/problems/published.hpp"

#include <fmt/format.h>

#include "verify/oracles/integrator.hpp"
#include "verify/oracles/ode/comparisons.hpp"

namespace verify::dynamics::published_claims {
namespace {

constexpr const char* section = ode::published_section;

Chart path_chart(const std::string& title, const std::string& caption) {
    return {section, title, caption, {"x"}, {"y"}, true};
}

/// The ends of the accepted substeps crowd where the path bends, which is where a drawing needs
/// them.
void draw_orbit(const Engine& engine, const Published& published, const Chart& chart,
                Findings& findings) {
    Driver driver(engine, dormand_prince_54, published.problem);
    driver.set_tolerance(1e-8);
    driver.logging = true;
    findings.holds("status", driver.step(published.problem.duration) == MATH_ENGINE_STATUS_OK);
    Series path{published.problem.name};
    for (std::size_t i = 0; i < driver.log.size(); i += 6) {
        if (i + 1 == driver.log.size() || driver.log[i + 1].time > driver.log[i].time) {
            path.points.push_back({driver.log[i].state[0], driver.log[i].state[1]});
        }
    }
    findings.plot(chart, path);
    findings.plot(chart, {published.problem.name + ", published end",
                          {{published.figures[0].value, published.figures[1].value}},
                          Stroke::dots});
}

void solve(const Engine& engine, const Published& published, double limit, Findings& findings) {
    for (const Integrator& integrator : adaptive_integrators) {
        Driver driver(engine, integrator, published.problem);
        driver.set_tolerance(1e-13);
        if (findings.holds("status",
                           driver.step(published.problem.duration) == MATH_ENGINE_STATUS_OK)) {
            ode::compare_with_figures(published, integrator.name, driver.state(),
                                      driver.evaluations, limit, findings);
        }
    }
}

void judge_detest(const Engine& engine, const Input& in, Findings& findings) {
    const Published published = detest().at(static_cast<std::size_t>(in[0]));
    solve(engine, published, 1e-10, findings);
    if (published.problem.name.front() == 'D') {
        draw_orbit(engine, published,
                   path_chart("The DETEST orbits, as computed",
                              "Three turns of each. Each should retrace one ellipse, through the "
                              "dot at its published end."),
                   findings);
    }
}

void judge_arenstorf(const Engine& engine, const Input& /*in*/, Findings& findings) {
    const Published published = arenstorf();
    solve(engine, published, 1e-8, findings);
    draw_orbit(
        engine, published,
        path_chart("The Arenstorf orbit, as computed",
                   "A craft between the Earth, near (0, 0), and the Moon, near (1, 0), in the "
                   "frame that turns "
                   "with them. The loop closes at the dot only if every close pass was right."),
        findings);

    constexpr double hairer_evaluations = 1442;
    Driver driver(engine, dormand_prince_54, published.problem);
    driver.set_tolerance(1e-7);
    findings.holds("status", driver.step(published.problem.duration) == MATH_ENGINE_STATUS_OK);
    findings.within("cost", static_cast<double>(driver.evaluations), 1.25 * hairer_evaluations);
    findings.figure({"evaluations at 1e-7", static_cast<double>(driver.evaluations)});
}

/// The close encounters need a step that no second-order method can afford. But the error of a
/// symmetric method is a series in h^2, so three runs extrapolate to the sixth order.
void judge_pleiades(const Engine& engine, const Input& in, Findings& findings) {
    constexpr std::uint64_t points = 256;
    const Integrator& integrator = in[0] == 0 ? second_order_verlet : position_verlet;
    const Published published = pleiades();
    const std::size_t stars = published.problem.start.size() / 4;
    std::vector<double> limit(published.problem.start.size());
    std::vector<Series> paths(stars);
    std::uint64_t evaluations = 0;
    for (const auto& [steps, weight] : {std::pair{1U << 15, 1}, {1U << 16, -20}, {1U << 17, 64}}) {
        Driver driver(engine, integrator, published.problem);
        paths.assign(stars, {});
        for (std::uint64_t i = 0; i < points; ++i) {
            findings.holds("status",
                           driver.march(steps / points, published.problem.duration / steps) ==
                               MATH_ENGINE_STATUS_OK);
            for (std::size_t star = 0; star < stars; ++star) {
                paths[star].points.push_back(
                    {driver.position[star], driver.position[stars + star]});
            }
        }
        const std::vector<double> state = driver.state();
        for (std::size_t i = 0; i < state.size(); ++i) {
            limit[i] += weight * state[i] / 45;
        }
        evaluations += driver.evaluations;
    }
    ode::compare_with_figures(published, fmt::format("{}, extrapolated", integrator.name), limit,
                              evaluations, 1e-6, findings);

    const Chart chart = path_chart(
        "The Pleiades, as computed",
        "Seven stars that pull on one another for 3 s. Each path should end on a published dot.");
    Series ends{"published ends", {}, Stroke::dots};
    for (std::size_t star = 0; star < stars; ++star) {
        paths[star].name = fmt::format("star {}", star + 1);
        findings.plot(chart, paths[star]);
        ends.points.push_back(
            {published.figures[star].value, published.figures[stars + star].value});
    }
    findings.plot(chart, ends);
}

void add_studies(std::vector<Study>& studies) {
    const Claim status{"status", "Every step of a published problem succeeds."};
    studies.push_back({.id = "dynamics.published.detest",
                       .subject = section,
                       .claims = {status,
                                  {"figures", "Both adaptive methods give the figures of DETEST "
                                              "D1, D3, D5, B5 and E4 within 1e-10."}},
                       .cases = {.quick = 5, .standard = 5, .deep = 5},
                       .judge = judge_detest});
    studies.push_back(
        {.id = "dynamics.published.arenstorf",
         .subject = section,
         .claims =
             {status,
              {"figures", "Both adaptive methods close the Arenstorf orbit within 1e-8."},
              engine_claim(
                  "cost",
                  "At 1e-7, Dormand-Prince 5(4) takes at most 1.25 times the 1442 evaluations "
                  "of Hairer's DOPRI5, whose error norm is the looser root mean square.")},
         .judge = judge_arenstorf});
    studies.push_back(
        {.id = "dynamics.published.pleiades",
         .subject = section,
         .claims = {status,
                    {"figures", "Both Verlet methods, extrapolated to a step of zero, give the 28 "
                                "figures of the Pleiades within 1e-6."}},
         .cases = {.quick = 0, .standard = 2, .deep = 2},
         .judge = judge_pleiades});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::published_claims
