// Dormand-Prince's choice of substeps. The callback's log tells which were tried, and each is
// taken again in MPFR to see whether it should have been accepted.
#include <algorithm>
#include <cmath>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::control_claims {
namespace {

constexpr std::size_t new_stages = 6;

/// Whether an evaluation is the last stage of a trial. The last two stages alone share a time.
bool ends_a_trial(std::span<const Evaluation> log, std::size_t i) {
    return i >= 2 && log[i].time == log[i - 1].time && log[i - 1].time > log[i - 2].time;
}

/// After a rejected trial, time goes back.
bool was_rejected(std::span<const Evaluation> log, std::size_t end) {
    const auto later = log.subspan(end);
    const auto next = std::ranges::find_if(
        later, [&](const Evaluation& call) { return call.time != log[end].time; });
    return next != later.end() && next->time < log[end].time;
}

double error_norm(const Step& step, const std::vector<double>& before,
                  const std::vector<double>& after, const math_engine_context_t& context) {
    double largest = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const double size = std::max(std::abs(before[i]), std::abs(after[i]));
        largest =
            std::max(largest, std::abs(step.error_estimate[i].nearest) /
                                  (context.absolute_tolerance + context.relative_tolerance * size));
    }
    return largest;
}

Input draw_interval(Random& random, std::uint64_t /*index*/) {
    const auto tolerance = [&] {
        return std::ldexp(random.uniform(1, 2), random.integer(-27, -17));
    };
    return with_random_state(
        random, {tolerance(), random.chance(0.2) ? 0 : tolerance(), random.uniform(0.1, 1)});
}

void judge_decisions(const Integrator& integrator, const Engine& engine, const Input& in,
                     Findings& findings) {
    // The norm may take the orientation before or after it is normalised, and the estimate is a
    // difference of rounded slopes. Both stay far below this.
    constexpr double doubt = 1e-4;
    Driver driver(engine, integrator, started_from(tumbler(0.25), in));
    driver.context.absolute_tolerance = in[0];
    driver.context.relative_tolerance = in[1];
    driver.logging = true;
    const auto status = driver.step(in[2]);
    const auto& result = driver.result;
    const auto& log = driver.log;
    if (!findings.holds("status", status == MATH_ENGINE_STATUS_OK && !log.empty())) {
        return;
    }
    findings.holds("reuse", log.size() == 1 + new_stages * (result.accepted_step_count +
                                                            result.rejected_step_count));

    Stepper stepper(driver.problem.system);
    const Evaluation* from = &log.front();
    std::uint64_t accepted = 0;
    std::uint64_t rejected = 0;
    double largest = 0;
    for (std::size_t last = 0; last < log.size(); ++last) {
        if (!ends_a_trial(log, last)) {
            continue;
        }
        const Evaluation& to = log[last];
        const Step twin =
            stepper.rigid(Method::dormand_prince_54, from->time, to.time - from->time, from->state);
        const double norm = error_norm(twin, from->state, to.state, driver.context);
        if (was_rejected(log, last)) {
            findings.at_least("rejection", norm, 1 - doubt, "a rejected substep");
            ++rejected;
            continue;
        }
        findings.within("decision", norm, 1 + doubt, "an accepted substep");
        findings.within("substep", largest_error(to.state, twin.state), 64 * unit_roundoff);
        largest = std::max(largest, norm);
        ++accepted;
        from = &to;
    }
    findings.holds("report", accepted == result.accepted_step_count, "accepted_step_count");
    findings.holds("report", rejected == result.rejected_step_count, "rejected_step_count");
    findings.within("report", std::abs(result.maximum_local_error_norm - largest), doubt,
                    "maximum_local_error_norm");
    findings.result(result, driver.body);
}

Input draw_substep(Random& random, std::uint64_t /*index*/) {
    return with_random_state(random, {random.uniform(0x1p-6, 0x1p-4)});
}

void judge_estimator(const Integrator& integrator, const Engine& engine, const Input& in,
                     Findings& findings) {
    Problem problem = started_from(tumbler(0.25).lasting(in[0]), in);
    auto start = RigidState<double>::from(problem.start);
    start.orientation = unit(start.orientation);
    problem.start = start.components();
    const Solution truth = problem.solve();
    const auto estimate_for = [&](double h) {
        Driver driver(engine, integrator, problem);
        driver.accept_every_substep();
        driver.context.relative_tolerance = 0;
        findings.holds("status", driver.step(h) == MATH_ENGINE_STATUS_OK);
        const double error = largest_error(driver.state(), truth.at(h));
        const double estimate = driver.result.maximum_local_error_norm * any_error;
        findings.within("covers", error, estimate + 8 * unit_roundoff);
        return Point{error, estimate};
    };
    const Point whole = estimate_for(in[0]);
    const double order = std::log2(estimate_for(in[0] / 4).y / estimate_for(in[0] / 8).y);
    findings.within("order", std::abs(order - 5), 0.15);
    findings.figure(
        {"true local error over its estimate", whole.x / whole.y, "", Better::lower, 0.05});
}

void add_studies(std::vector<Study>& studies) {
    const Claim status{"status", "A valid step succeeds."};
    studies.push_back(study_of(
        dormand_prince_54, "control",
        {.claims =
             {status,
              engine_claim("reuse",
                           "Each substep tried costs six evaluations: the last stage is reused."),
              {"decision", "A substep is accepted only if its error norm, taken again "
                           "in MPFR, is at most 1."},
              engine_claim("rejection", "A substep is rejected only if its error norm, taken again "
                                        "in MPFR, is above 1."),
              {"substep",
               "Each accepted substep ends where the tableau in MPFR does, within rounding."},
              {"report", "The result gives the true counts of substeps and the largest "
                         "accepted error norm."}},
         .cases = {.quick = 120, .standard = 1'000, .deep = 6'000},
         .fields = with_state_fields({"absolute_tolerance", "relative_tolerance", "step"}),
         .draw = draw_interval},
        judge_decisions));
    studies.push_back(study_of(
        dormand_prince_54, "estimator",
        {.claims = {status,
                    {"covers", "In substeps of up to 1/16 s of the Tumbler, the estimate is at "
                               "least the true local error."},
                    {"order",
                     "The estimate shrinks with the fifth power of the substep, within 0.15."}},
         .cases = {.quick = 20, .standard = 500, .deep = 3'000},
         .fields = with_state_fields({"step"}),
         .draw = draw_substep},
        judge_estimator));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::control_claims
