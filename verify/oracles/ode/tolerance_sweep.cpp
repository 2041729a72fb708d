#include "verify/oracles/ode/tolerance_sweep.hpp"

#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/pooled.hpp"

namespace verify::ode {
namespace {

double evaluations_of(const Outcome& run) {
    return static_cast<double>(run.evaluations);
}

/// The least-squares exponent of a quantity in the tolerance.
double exponent_of(const std::vector<Outcome>& runs, const auto& quantity) {
    double mean = 0;
    for (const Outcome& run : runs) {
        mean += std::log(run.tolerance) / static_cast<double>(runs.size());
    }
    double covariance = 0;
    double variance = 0;
    for (const Outcome& run : runs) {
        const double x = std::log(run.tolerance) - mean;
        covariance += x * std::log(std::invoke(quantity, run));
        variance += x * x;
    }
    return covariance / variance;
}

void exhibit(const ToleranceSweep& sweep, const std::vector<Outcome>& runs, Findings& findings) {
    Series cost{sweep.method, {}, Stroke::marked_line};
    Series accuracy = cost;
    Series equal{"error = tolerance", {}, Stroke::guide};
    for (const Outcome& run : runs) {
        cost.points.push_back({evaluations_of(run), run.error});
        accuracy.points.push_back({run.tolerance, run.error});
        equal.points.push_back({run.tolerance, run.tolerance});
    }
    const Chart chart = tolerance_chart(sweep.problem);
    findings.plot(
        {chart.section,
         sweep.problem + ": error against evaluations",
         "Each point is one tolerance, from 1e-5 to 1e-12. Lower and further left is better.",
         {"evaluations of the force or rate", true},
         chart.y},
        cost);
    findings.plot(chart, accuracy);
    findings.plot(chart, equal);
}

} // namespace

Chart tolerance_chart(const std::string& problem) {
    return {"Error against cost",
            problem + ": error against tolerance",
            "A tolerance limits each step, so the error at the end can lie above the dashed line. "
            "It should run parallel to it: ten times tighter, ten times more accurate.",
            {"absolute and relative tolerance", true},
            {"largest true error at the end (SI units)", true}};
}

void judge_tolerances(const ToleranceSweep& sweep, Findings& findings) {
    const std::string name = fmt::format("{}, {}", sweep.problem, sweep.method);
    std::vector<Outcome> runs;
    for (const double tolerance : {1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12}) {
        const std::optional<Outcome> solved = sweep.solve(tolerance);
        if (!solved) {
            return;
        }
        const Outcome& run = runs.emplace_back(*solved);
        if (tolerance <= 1e-9) {
            findings.at_least("thrift", run.largest_error_norm, 0.25,
                              "the largest accepted error norm");
            findings.within("thrift", static_cast<double>(run.rejected),
                            4 + static_cast<double>(run.accepted) / 3, "rejected substeps");
        }
        if (tolerance == 1e-9) {
            findings.figure({name + " at 1e-9: evaluations", evaluations_of(run)});
            findings.figure({name + " at 1e-9: true error", run.error});
        }
        if (findings.explaining()) {
            findings.note(fmt::format(
                "{} at {}: error {:.3g}, {} evaluations, {} accepted, {} rejected", name, tolerance,
                run.error, run.evaluations, run.accepted, run.rejected));
        }
    }
    std::vector<Outcome> above_rounding = runs;
    std::erase_if(above_rounding,
                  [&](const Outcome& run) { return run.error < sweep.rounding_floor; });
    const double power = exponent_of(above_rounding, &Outcome::error);
    if (sweep.proportional) {
        findings.at_least("proportional", power, 0.85, name);
    } else {
        findings.figure(
            {name + ": power of the tolerance in the error", power, "", Better::higher, 0.05});
    }
    findings.within("cost", -exponent_of(runs, evaluations_of), 1.1 / sweep.order, name);
    if (sweep.drawn) {
        exhibit(sweep, runs, findings);
    }
}

std::vector<Claim> tolerance_claims(bool proportional) {
    std::vector<Claim> claims{
        engine_claim("cost", "Evaluations grow no faster than the method's order implies, within "
                             "10% in the exponent."),
        engine_claim("thrift", "At 1e-9 and below, substeps use a quarter of the tolerance or "
                               "more, and at most about one in four is rejected.")};
    if (proportional) {
        claims.insert(claims.begin(),
                      {"proportional", "Until it meets rounding, the true error falls with the "
                                       "tolerance, to a power of 0.85 or more."});
    }
    return claims;
}

} // namespace verify::ode
