// The observed order of each method. Every halving of the step counts, from a first step that is
// fixed beforehand down to where rounding takes over: a best or a fitted slope would hide a fault.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/published.hpp"

namespace verify::dynamics::order_claims {
namespace {

constexpr double order_tolerance = 0.15;
constexpr std::uint64_t checkpoints = 4;

/// All last 2 s, in which each turns through a few radians. The first is drawn.
Problem problem_for(const Integrator& integrator, double index) {
    switch (static_cast<int>(index)) {
    case 0:
        return integrator.rigid ? tumbler(0) : ring(5, 0);
    case 1:
        return integrator.rigid ? tumbler(0.25) : ring(4, 0.25);
    case 2:
        return integrator.fit(orbit("Orbit", 0.3, 2));
    default:
        return integrator.rigid ? top().lasting(2) : oscillator().translation();
    }
}

/// Where the asymptotic range begins. At its nearest point the orbit turns twice as fast as the
/// rest.
std::uint64_t fewest_steps(const Integrator& integrator, const Problem& problem) {
    const std::uint64_t steps = integrator.order == 1 ? 64 : integrator.order == 8 ? 8 : 32;
    return problem.name == "Orbit" ? 2 * steps : steps;
}

/// What rounding alone adds up to. Position Verlet takes its velocity from a difference of
/// positions, which makes each rounding a lasting change of velocity.
double rounding_floor(const Integrator& integrator, double steps) {
    return unit_roundoff * std::sqrt(steps) * (&integrator == &position_verlet ? steps : 1);
}

struct Run {
    double steps;
    std::vector<std::vector<double>> errors; ///< Signed, of each component at each checkpoint.

    /// The largest at any checkpoint.
    double size(const Group& group) const {
        double largest = 0;
        for (const std::vector<double>& error : errors) {
            largest = std::max(largest, group.size(error));
        }
        return largest;
    }
};

/// Dormand and Prince made their leading error term as small as they could, so the next term still
/// bends the slope when rounding takes over. Taking 2^(p+1) times the error at half the step from
/// each error cancels that term and no other: a method of any order but p still shows its own.
std::vector<Run> without_next_term(std::vector<Run> runs, std::uint32_t order) {
    for (std::size_t i = runs.size(); i-- > 1;) {
        for (std::size_t c = 0; c < checkpoints; ++c) {
            for (std::size_t j = 0; j < runs[i].errors[c].size(); ++j) {
                runs[i].errors[c][j] -=
                    std::ldexp(runs[i - 1].errors[c][j], -static_cast<int>(order + 1));
            }
        }
    }
    return {runs.begin() + 1, runs.end()};
}

std::vector<Run> halve_the_step(const Integrator& integrator, const Engine& engine,
                                const Problem& problem, std::uint64_t most_steps,
                                Findings& findings) {
    const Solution truth = problem.solve();
    std::vector<Run> runs;
    for (std::uint64_t steps = fewest_steps(integrator, problem); steps <= most_steps; steps *= 2) {
        Driver driver(engine, integrator, problem);
        driver.accept_every_substep();
        Run run{static_cast<double>(steps), {}};
        for (std::uint64_t i = 0; i < checkpoints; ++i) {
            const auto status = driver.march(steps / checkpoints, problem.duration / run.steps);
            if (!findings.holds("status", status == MATH_ENGINE_STATUS_OK &&
                                              driver.result.accepted_step_count == 1)) {
                return {};
            }
            const std::vector<Wide> exact = truth.at(driver.time());
            std::vector<double>& error = run.errors.emplace_back(driver.state());
            for (std::size_t j = 0; j < error.size(); ++j) {
                error[j] = exact[j].error_of(error[j]);
            }
        }
        runs.push_back(run);
    }
    return runs;
}

void draw(const Integrator& integrator, const Problem& problem, const std::vector<Run>& runs,
          Findings& findings) {
    const Chart chart{
        "Error against step size",
        integrator.subject(),
        fmt::format(
            "The true error over 2 s of the {} problem. Read it leftwards: as the step shrinks, "
            "each "
            "curve should fall parallel to the dashed slope until it meets the rounding floor.",
            problem.name),
        {"step (s)", true},
        {"true error (SI units)", true}};
    const std::vector<Group> groups = problem.groups();
    std::vector<Series> curves;
    curves.reserve(groups.size() + 2);
    for (const Group& group : groups) {
        curves.push_back({group.name, {}, Stroke::marked_line});
    }
    Series slope{fmt::format("order {}", integrator.order), {}, Stroke::guide};
    Series floor{"rounding floor", {}, Stroke::guide};
    double nominal = runs[0].size(groups[0]) / 16;
    for (const Run& run : runs) {
        const double h = problem.duration / run.steps;
        for (std::size_t g = 0; g < groups.size(); ++g) {
            curves[g].points.push_back({h, run.size(groups[g])});
        }
        floor.points.push_back({h, rounding_floor(integrator, run.steps)});
        if (nominal > unit_roundoff) {
            slope.points.push_back({h, nominal});
        }
        nominal = std::ldexp(nominal, -static_cast<int>(integrator.order));
    }
    curves.insert(curves.end(), {slope, floor});
    for (const Series& curve : curves) {
        findings.plot(chart, curve);
    }
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    const Problem problem = problem_for(integrator, in[0]);
    const auto measured =
        halve_the_step(integrator, engine, problem,
                       integrator.order <= 2 ? 1U << 14 : 1U << (16 - integrator.order), findings);
    if (measured.empty()) {
        return;
    }
    const auto runs = &integrator == &dormand_prince_54
                          ? without_next_term(measured, integrator.order)
                          : measured;
    double worst = 0;
    for (const Group& group : problem.groups()) {
        for (std::size_t i = 1;
             i < runs.size() &&
             runs[i].size(group) > 30 * rounding_floor(integrator, runs[i].steps);
             ++i) {
            const double order = std::log2(runs[i - 1].size(group) / runs[i].size(group));
            worst = std::max(worst, std::abs(order - integrator.order));
            if (&integrator == &dormand_prince_853) {
                findings.at_least(group.name, order, integrator.order - 0.5, problem.name);
            } else {
                findings.within(group.name, std::abs(order - integrator.order), order_tolerance,
                                problem.name);
            }
            if (findings.explaining()) {
                findings.note(fmt::format("{}, {} steps: error {:.3g}, order {:.3f}", group.name,
                                          runs[i].steps, runs[i].size(group), order));
            }
        }
    }
    findings.figure({"distance from the nominal order", worst, "", Better::lower, 0.02});
    if (in[0] == 0) {
        draw(integrator, problem, measured, findings);
    }
}

std::string sentence(const Integrator& integrator, const Group& group) {
    if (&integrator == &dormand_prince_853) {
        return fmt::format("The {} converges with order 7.5 or more at every halving of the step. "
                           "The rounding floor comes too soon for the slope to settle on 8.",
                           group.name);
    }
    return fmt::format("The {} converges with order {}, within {}, at every halving of the step "
                       "down to the rounding floor{}.",
                       group.name, integrator.order, order_tolerance,
                       &integrator == &dormand_prince_54 ? ", once the term of order 6 is taken out"
                                                         : "");
}

void add_studies(std::vector<Study>& studies) {
    for (const Integrator& integrator : integrators) {
        std::vector<Claim> claims{
            {"status", "A short step that allows any error succeeds in one substep."}};
        for (const Group& group : integrator.fit(oscillator()).groups()) {
            claims.push_back({group.name, sentence(integrator, group)});
        }
        studies.push_back(
            study_of(integrator, "order",
                     {.claims = claims, .cases = {.quick = 2, .standard = 4, .deep = 4}}, judge));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::order_claims
