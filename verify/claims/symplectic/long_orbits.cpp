// The energy of long orbits.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/claims/symplectic/methods.hpp"
#include "verify/problems/solar_system.hpp"

namespace verify::symplectic::orbit_claims {
namespace {

namespace sun = solar_system;

/// The published start has the Sun at rest, so in 1e5 years the whole would move off by 250 AU,
/// which costs the distances some digits. Both frames are tried.
Problem planets(bool about_the_centre) {
    Problem problem{.start = {std::begin(sun::start), std::end(sun::start)},
                    .duration = 1e5 * sun::year};
    problem.second_order_force = [](const double&, State x, State, std::span<double> a) {
        sun::accelerate(x.data(), a.data());
    };
    double mass = 0;
    double momentum[3] = {};
    for (std::size_t i = 0; i < sun::coordinates; ++i) {
        mass += sun::masses[i / 3] / 3;
        momentum[i % 3] += sun::masses[i / 3] * sun::start[sun::coordinates + i];
    }
    for (std::size_t i = 0; i < sun::coordinates && about_the_centre; ++i) {
        problem.start[sun::coordinates + i] -= momentum[i % 3] / mass;
    }
    return problem;
}

void judge_solar_system(const Engine& engine, const Input& in, Findings& findings) {
    constexpr int checkpoints = 200;
    const bool about_the_centre = in[0] != 0;
    // In the shorter steps the method's own error is below rounding's.
    const double step = about_the_centre ? 62.5 : 125;
    const Problem problem = planets(about_the_centre);
    Run run(engine, MATH_ENGINE_ODE_SYMPLECTIC_8_F64, problem, step);
    run.context.max_evaluations = 20'000'000;
    for (int i = 1; i <= checkpoints; ++i) {
        run.sample_times.push_back(problem.duration / checkpoints * i);
    }
    if (!run.succeeds(findings)) {
        return;
    }
    Series curve{about_the_centre ? "62.5 days, centre of mass at rest"
                                  : "125 days, Sun at rest at the start"};
    Series walk{"2⁻⁵³ √steps", {}, Stroke::guide};
    double largest = 0;
    for (std::size_t i = 0; i < run.samples.size(); ++i) {
        const auto error = static_cast<double>(
            std::abs(sun::energy(run.samples[i]) / sun::energy(problem.start) - 1));
        const double time = run.sample_times[i];
        const double rounding = unit_roundoff * std::sqrt(time / step);
        findings.within("energy", error, 1e-12);
        if (about_the_centre) {
            findings.within("no_drift", error, rounding);
        }
        largest = std::max(largest, error);
        curve.points.push_back({time / sun::year, error});
        walk.points.push_back({time / sun::year, rounding});
    }
    findings.figure(
        {"largest error of the energy, " + curve.name, largest, "", Better::lower, 1e-13});
    const Chart chart{
        section,
        "The outer solar system for 100,000 years",
        "The relative error of the energy at order 8, for two steps. A random walk of roundings "
        "grows as the dashed line does; a drift would be twice as steep.",
        {"time (years)", true},
        {"relative error of the energy", true}};
    findings.plot(chart, curve);
    if (about_the_centre) {
        findings.plot(chart, walk);
    }
}

double kepler_energy_error(State y) {
    return std::abs((y[2] * y[2] + y[3] * y[3]) - 2 / std::hypot(y[0], y[1]) + 1);
}

Problem turns(double count) {
    return kepler_orbit(count * 2 * std::numbers::pi);
}

double largest_energy_error(std::span<const ode::Moment> steps) {
    double largest = 0;
    for (const ode::Moment& step : steps) {
        largest = std::max(largest, kepler_energy_error(step.state));
    }
    return largest;
}

void judge_bounded(const Solver& solver, const Input& /*in*/, Findings& findings) {
    Run run = solver.run(turns(1'000), 31'416);
    run.keeps_steps = true;
    if (run.succeeds(findings)) {
        const std::span<const ode::Moment> steps = run.steps;
        findings.within("bounded", largest_energy_error(steps),
                        1.1 * largest_energy_error(steps.first(steps.size() / 50)));
    }
}

void judge_work(const Solver& solver, const Input& /*in*/, Findings& findings) {
    constexpr double count = 10;
    constexpr double wanted = 1e-10;
    const Problem problem = turns(count);
    Series curve{solver.method.name(), {}, Stroke::marked_line};
    for (double steps = 161; steps < 2e4 && (curve.points.empty() || curve.points.back().y > 1e-13);
         steps = std::round(1.3 * steps)) {
        Run run = solver.run(problem, steps);
        run.keeps_steps = true;
        if (!run.succeeds(findings)) {
            return;
        }
        curve.points.push_back({static_cast<double>(run.result.evaluation_count) / count,
                                largest_energy_error(run.steps)});
    }
    const auto last_above = std::ranges::find_if(curve.points.rbegin(), curve.points.rend(),
                                                 [](const Point& p) { return p.y > wanted; });
    if (!findings.holds("work",
                        last_above != curve.points.rbegin() && last_above != curve.points.rend(),
                        "the errors pass 1e-10")) {
        return;
    }
    const Point& above = last_above[0];
    const Point& below = last_above[-1];
    const double work = above.x * std::pow(below.x / above.x, std::log(wanted / above.y) /
                                                                  std::log(below.y / above.y));
    const std::uint32_t order = solver.method.order;
    findings.within("work", work, order == 4 ? 3'000 : order == 6 ? 1'600 : 1'000);
    findings.figure(
        {"evaluations for a turn at an energy error of 1e-10", work, "", Better::lower, 1});
    findings.plot({section,
                   "Symplectic methods: energy error against work",
                   "The largest relative error of the energy in ten turns of an orbit of "
                   "eccentricity 0.5. The lowest curve at a given work is the method to choose.",
                   {"evaluations for a turn", true},
                   {"relative error of the energy", true}},
                  curve);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "ode.symplectic_8.solar_system",
         .subject = methods[2].subject(),
         .claims = {{"energy", "The outer solar system keeps its energy within 1e-12 for 100,000 "
                               "years, in steps of 125 days."},
                    {"no_drift",
                     "In steps of 62.5 days, with its centre of mass at rest, that error stays "
                     "within one rounding times the square root of the number of steps."},
                    {"status", "A valid problem is solved."}},
         .cases = {.quick = 0, .standard = 2, .deep = 2},
         .judge = judge_solar_system,
         .since = since});
    add_for_each(studies, "energy",
                 {.claims = {{"bounded", "In 1,000 turns of an orbit, the error of the energy "
                                         "passes that of the first 20 by a tenth at most."}}},
                 judge_bounded);
    add_for_each(
        studies, "work",
        {.claims = {engine_claim(
             "work", "An orbit of eccentricity 0.5 keeps its energy within 1e-10 for at "
                     "most 3,000, 1,600 or 1,000 evaluations a turn, at order 4, 6 or 8.")}},
        judge_work);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::symplectic::orbit_claims
