// A tolerance of its own for position, velocity, attitude and spin.
#include <cmath>

#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/units.hpp"

namespace verify::dynamics::tolerances_claims {
namespace {

using Tolerances = math_engine_state_error_f64_t;

/// The final state in SI units, then the count of evaluations. Empty on failure.
std::vector<double> outcome(const Integrator& integrator, const Engine& engine, const Input& in,
                            const Units& units, const Tolerances& si, double context_tolerance) {
    Trajectory trajectory(engine, integrator, units.still_tumbler(in).lasting(units.time),
                          context_tolerance);
    trajectory.driver.context.relative_tolerance = 0;
    trajectory.request.absolute_tolerances = {si.position_m * units.length,
                                              si.velocity_mps * units.length / units.time,
                                              si.attitude_rad, si.spin_radps / units.time};
    if (trajectory.run() != MATH_ENGINE_STATUS_OK) {
        return {};
    }
    std::vector<double> state = units.to_si(to_rigid_state(trajectory.end)).components();
    state.push_back(static_cast<double>(trajectory.result.evaluation_count));
    return state;
}

Input draw(Random& random, std::uint64_t /*index*/) {
    const auto power = [&](int lowest, int highest) {
        return std::ldexp(1.0, random.integer(lowest, highest));
    };
    return with_random_state(random, {power(-40, 40), power(-40, 40), power(-33, -20),
                                      power(-33, -20), power(-33, -20), power(-33, -20)});
}

void judge_units(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    const Tolerances all{in[2], in[3], in[4], in[5]};
    const std::vector<double> plain = outcome(integrator, engine, in, {}, all, 1);
    findings.holds("status", !plain.empty());
    findings.holds("units", outcome(integrator, engine, in, {in[0], in[1]}, all, 1e-30) == plain);
    for (double Tolerances::*part :
         {&Tolerances::position_m, &Tolerances::velocity_mps, &Tolerances::spin_radps}) {
        Tolerances others = all;
        others.*part = 0;
        findings.holds("default", outcome(integrator, engine, in, {}, others, all.*part) == plain);
    }
}

void judge_alone(const Integrator& integrator, const Engine& engine, const Input& /*in*/,
                 Findings& findings) {
    constexpr double tight = 1e-10;
    constexpr double loose = 1e-3;
    const Problem problem = tumbler(0.25);
    const std::vector<Wide> exact = problem.solve().at(problem.duration);
    const auto errors = [&](const Tolerances& tolerances) {
        Trajectory trajectory(engine, integrator, problem, loose);
        trajectory.driver.context.relative_tolerance = 0;
        trajectory.request.absolute_tolerances = tolerances;
        findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK);
        return errors_of(trajectory.state(), exact);
    };
    findings.within("alone", errors({tight, 0, 0, 0}).position, 4 * tight, "position");
    findings.within("alone", errors({0, tight, 0, 0}).velocity, 4 * tight, "velocity");
    findings.within("alone", errors({0, 0, tight, 0}).attitude, 4 * tight, "attitude");
    findings.within("alone", errors({0, 0, 0, tight}).spin, 4 * tight, "spin");
    findings.at_least("alone", errors({}).velocity, 100 * tight, "with none tight");
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "tolerance_units",
        {.claims = {engine_claim("units",
                                 "Other units of length and time, with each tolerance converted as "
                                 "its own unit says, give the same bits."),
                    {"default", "A tolerance of 0 is the context's."}},
         .cases = {.quick = 20, .standard = 400, .deep = 2'000},
         .fields =
             with_state_fields({"length_unit", "time_unit", "position_tolerance",
                                "velocity_tolerance", "attitude_tolerance", "spin_tolerance"}),
         .draw = draw},
        judge_units);
    add_trajectory_studies(
        studies, "tolerance_parts",
        {.claims = {{"alone", "Tightening one of the four tolerances alone brings that part of the "
                              "Damped tumbler within 4 times it."}}},
        judge_alone);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::tolerances_claims
