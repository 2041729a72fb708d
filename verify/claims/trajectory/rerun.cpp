// What the estimate of the global error is made of. The force's last evaluation shows it the state
// in which the rerun ends.
#include <algorithm>
#include <cmath>

#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::rerun_claims {
namespace {

constexpr math_engine_status_t ok = MATH_ENGINE_STATUS_OK;

enum Field { absolute_tolerance, relative_tolerance, duration };

/// Loose tolerances part the two runs' attitudes by any angle up to pi.
Input draw(Random& random, std::uint64_t /*index*/) {
    const int exponent = random.chance(0.5) ? random.integer(-3, 1) : random.integer(-24, -4);
    return with_random_state(random,
                             {std::ldexp(random.uniform(1, 2), exponent),
                              std::ldexp(random.uniform(), exponent - 2), random.uniform(1, 12)});
}

double longest_substep(std::span<const Evaluation> log) {
    const std::vector<double> ends = substep_ends(log);
    double longest = 0;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        longest = std::max(longest, ends[i] - ends[i - 1]);
    }
    return longest;
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    const Problem problem = started_from(tumbler(0.25).lasting(in[duration]), in);
    const auto run = [&](Trajectory& trajectory, double tightening) {
        trajectory.driver.logging = true;
        trajectory.driver.context.absolute_tolerance = tightening * in[absolute_tolerance];
        trajectory.driver.context.relative_tolerance = tightening * in[relative_tolerance];
        return findings.holds("status", trajectory.run() == ok);
    };
    Trajectory plain(engine, integrator, problem, 0);
    Trajectory estimated(engine, integrator, problem, 0);
    estimated.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    if (!run(plain, 1) || !run(estimated, 1)) {
        return;
    }
    if (!findings.judges("distance")) {
        return;
    }
    const auto rerun = std::span(estimated.driver.log).subspan(plain.driver.log.size());

    const StateErrors exact = errors_of(estimated.state(), exactly(rerun.back().state));
    const auto& given = estimated.result.global_error;
    for (const Point pair :
         {Point{exact.position, given.position_m}, Point{exact.velocity, given.velocity_mps},
          Point{exact.spin, given.spin_radps}}) {
        findings.within("distance", std::abs(pair.x - pair.y), 8 * unit_roundoff * pair.x);
    }
    // Each orientation's length is 1 within 4u, and the angle is up to three times their chord.
    findings.within("distance", std::abs(exact.attitude - given.attitude_rad),
                    (24 + 8 * exact.attitude) * unit_roundoff, "the attitude");

    Trajectory tight(engine, integrator, problem, 0);
    tight.driver.context.maximum_step_seconds = longest_substep(plain.driver.log) / 2;
    if (run(tight, 0.01)) {
        findings.holds("tighter", tight.driver.log.size() == rerun.size());
    }
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "rerun",
        {.claims = {engine_claim("distance",
                                 "The global error is the distance between the two runs' final "
                                 "states to rounding, at any angle."),
                    engine_claim(
                        "tighter",
                        "The rerun takes as many evaluations as a call with tolerances 100 "
                        "times tighter and substeps at most half as long.")},
         .cases = {.quick = 30, .standard = 600, .deep = 6'000},
         .fields = with_state_fields({"absolute_tolerance", "relative_tolerance", "duration"}),
         .draw = draw},
        judge);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::rerun_claims
