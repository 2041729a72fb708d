// What a tolerance buys from an adaptive method, and at what cost.
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::tolerance_claims {
namespace {

struct Run {
    double tolerance;
    double error;
    double evaluations;
};

/// The least-squares exponent of a quantity in the tolerance.
double exponent_of(const std::vector<Run>& runs, double Run::*quantity) {
    double mean = 0;
    for (const Run& run : runs) {
        mean += std::log(run.tolerance) / static_cast<double>(runs.size());
    }
    double covariance = 0;
    double variance = 0;
    for (const Run& run : runs) {
        const double x = std::log(run.tolerance) - mean;
        covariance += x * std::log(run.*quantity);
        variance += x * x;
    }
    return covariance / variance;
}

void exhibit(const Integrator& integrator, const Problem& problem, const std::vector<Run>& runs,
             Findings& findings) {
    Series cost{integrator.name, {}, Stroke::marked_line};
    Series accuracy = cost;
    Series equal{"error = tolerance", {}, Stroke::guide};
    for (const Run& run : runs) {
        cost.points.push_back({run.evaluations, run.error});
        accuracy.points.push_back({run.tolerance, run.error});
        equal.points.push_back({run.tolerance, run.tolerance});
    }
    const Axis error{"largest true error at the end (SI units)", true};
    const char* section = "Error against cost";
    findings.plot(
        {section,
         problem.name + ": error against evaluations",
         "Each point is one tolerance, from 1e-5 to 1e-12. Lower and further left is better.",
         {"evaluations of the force", true},
         error},
        cost);
    const Chart chart{
        section,
        problem.name + ": error against tolerance",
        "A tolerance limits each substep, so the error at the end can lie above the dashed line. "
        "It should run parallel to it: ten times tighter, ten times more accurate.",
        {"absolute and relative tolerance", true},
        error};
    findings.plot(chart, accuracy);
    findings.plot(chart, equal);
}

void sweep(const Integrator& integrator, const Engine& engine, const Problem& problem,
           const std::vector<Wide>& exact, Findings& findings) {
    std::vector<Run> runs;
    for (const double tolerance : {1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12}) {
        Driver driver(engine, integrator, problem);
        driver.set_tolerance(tolerance);
        if (!findings.holds("status", driver.step(problem.duration) == MATH_ENGINE_STATUS_OK,
                            integrator.name)) {
            return;
        }
        const auto& result = driver.result;
        const Run run{tolerance, largest_error(driver.state(), exact),
                      static_cast<double>(result.evaluation_count)};
        runs.push_back(run);
        findings.result(result, driver.body);
        if (tolerance <= 1e-9) {
            findings.at_least("thrift", result.maximum_local_error_norm, 0.25,
                              "the largest accepted error norm");
            findings.within("thrift", static_cast<double>(result.rejected_step_count),
                            4 + static_cast<double>(result.accepted_step_count) / 3,
                            "rejected substeps");
        }
        if (tolerance == 1e-9) {
            const std::string name = fmt::format("{}, {} at 1e-9: ", problem.name, integrator.name);
            findings.figure({name + "evaluations", run.evaluations});
            findings.figure({name + "true error", run.error});
        }
        if (findings.explaining()) {
            findings.note(
                fmt::format("{} at {}: error {:.3g}, {} evaluations, {} accepted, {} rejected",
                            integrator.name, tolerance, run.error, run.evaluations,
                            result.accepted_step_count, result.rejected_step_count));
        }
    }
    std::vector<Run> above_rounding = runs;
    std::erase_if(above_rounding, [](const Run& run) { return run.error < 1e-12; });
    findings.at_least("proportional", exponent_of(above_rounding, &Run::error), 0.85,
                      integrator.name);
    findings.within("cost", -exponent_of(runs, &Run::evaluations), 1.1 / integrator.order,
                    integrator.name);
    exhibit(integrator, problem, runs, findings);
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    const Problem problem = std::array{kepler, ball, top}.at(static_cast<std::size_t>(in[0]))();
    const std::vector<Wide> exact = problem.solve().at(problem.duration);
    for (const Integrator& integrator : adaptive_integrators) {
        sweep(integrator, engine, problem, exact, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "dynamics.tolerance",
         .subject = "Adaptive steps",
         .claims =
             {{"status",
               "Kepler, the Ball and the Top are solved at every tolerance from 1e-5 to 1e-12."},
              {"proportional", "Until it meets rounding, the true error falls with the tolerance, "
                               "to a power of 0.85 or more."},
              engine_claim(
                  "cost",
                  "Evaluations grow no faster than the method's order implies, within 10% in "
                  "the exponent."),
              engine_claim(
                  "thrift",
                  "At 1e-9 and below, substeps use a quarter of the tolerance or more, and "
                  "at most about one in four is rejected.")},
         .cases = {.quick = 3, .standard = 3, .deep = 3},
         .judge = judge});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::tolerance_claims
