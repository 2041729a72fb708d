#include "verify/oracles/ode/convergence.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/bits.hpp"

namespace verify::ode {

using namespace problems;

namespace {

constexpr double order_tolerance = 0.15;
constexpr std::uint64_t checkpoints = Convergence::checkpoints;

struct Errors {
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
std::vector<Errors> without_next_term(std::vector<Errors> runs, std::uint32_t order) {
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

std::vector<Errors> halve_the_step(const Convergence& study, const Problem& problem,
                                   const Solution& truth) {
    const std::uint64_t most_steps = study.order <= 2 ? 1U << 14 : 1U << (16 - study.order);
    std::vector<Errors> runs;
    for (std::uint64_t steps = study.fewest_steps; steps <= most_steps; steps *= 2) {
        Errors run{static_cast<double>(steps), study.march(steps)};
        if (run.errors.empty()) {
            return {};
        }
        for (std::size_t c = 0; c < checkpoints; ++c) {
            const std::vector<Wide> exact =
                truth.at(problem.duration * static_cast<double>(c + 1) / checkpoints);
            for (std::size_t j = 0; j < exact.size(); ++j) {
                run.errors[c][j] = exact[j].error_of(run.errors[c][j]);
            }
        }
        runs.push_back(run);
    }
    return runs;
}

void draw_convergence(const Convergence& study, const Problem& problem,
                      const std::vector<Errors>& runs, Findings& findings) {
    const Chart chart{
        "Error against step size",
        study.subject,
        fmt::format(
            "The true error over 2 s of the {} problem. Read it leftwards: as the step shrinks, "
            "each "
            "curve should fall parallel to the dashed slope until it meets the rounding floor.",
            problem.name),
        {"step (s)", true},
        {"true error (SI units)", true}};
    const std::vector<Group> groups = problem.groups;
    std::vector<Series> curves;
    curves.reserve(groups.size() + 2);
    for (const Group& group : groups) {
        curves.push_back({group.name, {}, Stroke::marked_line});
    }
    Series slope{fmt::format("order {}", study.order), {}, Stroke::guide};
    Series floor{"rounding floor", {}, Stroke::guide};
    double nominal = runs[0].size(groups[0]) / 16;
    for (const Errors& run : runs) {
        const double h = problem.duration / run.steps;
        for (std::size_t g = 0; g < groups.size(); ++g) {
            curves[g].points.push_back({h, run.size(groups[g])});
        }
        floor.points.push_back({h, study.rounding_floor(run.steps)});
        if (nominal > unit_roundoff) {
            slope.points.push_back({h, nominal});
        }
        nominal = std::ldexp(nominal, -static_cast<int>(study.order));
    }
    curves.insert(curves.end(), {slope, floor});
    for (const Series& curve : curves) {
        findings.plot(chart, curve);
    }
}

} // namespace

void judge_convergence(const Convergence& study, const Problem& problem, const Solution& truth,
                       Findings& findings) {
    const auto measured = halve_the_step(study, problem, truth);
    if (measured.empty()) {
        return;
    }
    const auto runs = study.order == 5 ? without_next_term(measured, study.order) : measured;
    double worst = 0;
    for (const Group& group : problem.groups) {
        for (std::size_t i = 1;
             i < runs.size() && runs[i].size(group) > 30 * study.rounding_floor(runs[i].steps);
             ++i) {
            const double order = std::log2(runs[i - 1].size(group) / runs[i].size(group));
            worst = std::max(worst, std::abs(order - study.order));
            if (study.order == 8) {
                findings.at_least(group.name, order, study.order - 0.5, problem.name);
            } else {
                findings.within(group.name, std::abs(order - study.order), order_tolerance,
                                problem.name);
            }
            if (findings.explaining()) {
                findings.note(fmt::format("{}, {} steps: error {:.3g}, order {:.3f}", group.name,
                                          runs[i].steps, runs[i].size(group), order));
            }
        }
    }
    findings.figure({"distance from the nominal order", worst, "", Better::lower, 0.02});
    if (study.drawn) {
        draw_convergence(study, problem, measured, findings);
    }
}

Claim convergence_claim(std::uint32_t order, const char* group) {
    if (order == 8) {
        return {group,
                fmt::format("The {} converges with order 7.5 or more at every halving of the step. "
                            "The rounding floor comes too soon for the slope to settle on 8.",
                            group)};
    }
    return {group,
            fmt::format("The {} converges with order {}, within {}, at every halving of the step "
                        "down to the rounding floor{}.",
                        group, order, order_tolerance,
                        order == 5 ? ", once the term of order 6 is taken out" : "")};
}

} // namespace verify::ode
