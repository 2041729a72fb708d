// The estimate of the global error, against the true error.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::global_error_claims {
namespace {

constexpr double factor = 1.5;

/// What rounding adds to both runs. An error below it is not the method's, and no rerun sees it.
double rounding_of(const Trajectory& trajectory) {
    const std::vector<double> state = trajectory.state();
    return unit_roundoff * std::sqrt(static_cast<double>(trajectory.result.evaluation_count)) *
           Group{"state", 0, state.size()}.size(state);
}

/// Runs with and without the estimate, and returns the true attitude error beside the estimated
/// one.
Point compare(const Integrator& integrator, const Engine& engine, const Problem& problem,
              double tolerance, const std::vector<Wide>& exact, Series& dots, Findings& findings) {
    Trajectory trajectory(engine, integrator, problem, tolerance);
    trajectory.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    trajectory.driver.context.max_evaluations = 1'000'000'000;
    if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK &&
                                      trajectory.result.flags ==
                                          MATH_ENGINE_TRAJECTORY_GLOBAL_ERROR_ESTIMATED)) {
        return {};
    }
    const StateErrors error = errors_of(trajectory.state(), exact);
    const auto& estimate = trajectory.result.global_error;
    findings.result(estimate);
    const double rounding = rounding_of(trajectory);
    for (const Point pair :
         {Point{error.position, estimate.position_m}, Point{error.velocity, estimate.velocity_mps},
          Point{error.attitude, estimate.attitude_rad}, Point{error.spin, estimate.spin_radps}}) {

        findings.within("near", pair.x, factor * pair.y + rounding, "the true error");
        findings.within("near", pair.y, factor * pair.x + rounding, "the estimate");
        dots.points.push_back(pair);
    }
    return {error.attitude, estimate.attitude_rad};
}

void judge_short(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    const Problem problem = in[0] == 0   ? tumbler(0.25).lasting(4)
                            : in[0] == 1 ? kepler()
                            : in[0] == 2 ? ball()
                                         : top();
    const std::vector<Wide> exact = problem.solve().at(problem.duration);
    Series dots{fmt::format("{}, {}", problem.name, integrator.name), {}, Stroke::dots};
    for (const double tolerance : {1e-5, 1e-7, 1e-9}) {
        compare(integrator, engine, problem, tolerance, exact, dots, findings);
    }
    const Chart chart{"Trajectories",
                      "The estimated global error against the true one",
                      "Each dot is one part of a final state, at a tolerance of 1e-5, 1e-7 or "
                      "1e-9. On the dashed line the estimate is exact.",
                      {"true error (SI units)", true},
                      {"estimated error (SI units)", true}};
    findings.plot(chart, dots);
    findings.plot(chart, {"estimate = error", {{1e-14, 1e-14}, {1, 1}}, Stroke::guide});

    // A stop makes the rerun end at a time that the caller never named.
    Trajectory plain(engine, integrator, problem, 1e-7);
    plain.stop_when([](double t, const RigidState<double>&) { return t - 1.5; },
                    MATH_ENGINE_STOP_RISING);
    findings.holds("status", plain.run() == MATH_ENGINE_STATUS_OK);
    const auto end = plain.end;
    const std::uint64_t evaluations = plain.result.evaluation_count;
    plain.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    findings.holds("aside", plain.run() == MATH_ENGINE_STATUS_OK && same_bits(plain.end, end),
                   "the final state");
    findings.within("cost", static_cast<double>(plain.result.evaluation_count),
                    5 * static_cast<double>(evaluations), "evaluations");
    const double error =
        errors_of(plain.state(), problem.lasting(1.6).solve().at(plain.result.local_end_seconds))
            .velocity;
    findings.within("near", std::abs(plain.result.global_error.velocity_mps - error),
                    (factor - 1) * error + rounding_of(plain), "after a stop");
}

/// The Top at any time from one period. Its spin in the body's frame is periodic, so each period
/// turns the whole motion by one and the same rotation about the angular momentum.
std::vector<Wide> top_after(double seconds) {
    const Solution solution = top().lasting(10).solve(30);
    const auto y = reference::dynamics::rigid_variables();
    const auto crossings = solution.crossings(rotate(conjugate(y.orientation), y.spin).x);
    const Term period = crossings.at(2).time.term() - crossings.at(0).time.term();
    const double periods = std::floor(seconds / value_of(period).nearest);
    const auto state_at = [&](const Term& time) {
        return RigidState<Term>::from(terms_of(solution.at(time)));
    };
    RigidState<Term> state = state_at(seconds - periods * period);
    Quaternion<Term> turn = state_at(period).orientation;
    for (auto left = static_cast<std::uint64_t>(periods); left > 0; left /= 2, turn = turn * turn) {
        if (left % 2 == 1) {
            state.orientation = turn * state.orientation;
            state.spin = rotate(turn, state.spin);
        }
    }
    return values_of(state.components());
}

void judge_day(const Integrator& integrator, const Engine& engine, const Input& /*in*/,
               Findings& findings) {
    constexpr double day = 86'400;
    constexpr double degrees = 180 / std::numbers::pi;
    // Euler's equations for the Top's moments alone: a day takes some 50 million evaluations.
    Problem problem = top().lasting(day);
    problem.rigid_force = [](double, const RigidState<double>& y) {
        const Vector<double> w = rotate(conjugate(y.orientation), y.spin);
        return Acceleration<double>{
            .angular = rotate(y.orientation,
                              Vector<double>{-w.y * w.z, w.z * w.x, w.x * w.y * (-1.0 / 3)})};
    };
    Series dots;
    const Point attitude =
        compare(integrator, engine, problem, 1e-9, top_after(day), dots, findings);
    findings.figure({"attitude error after a day of the Top", attitude.x * degrees, "degrees"});
    findings.row({advice_section,
                  "A tolerance limits each substep, not the whole run",
                  "The Top for one day at a tolerance of 1e-9. Both calls return OK; the estimate "
                  "that a trajectory gives on request tells how far to trust them.",
                  {"Method", "True attitude error", "Estimated"}},
                 {integrator.name, fmt::format("{:.3g}°", attitude.x * degrees),
                  fmt::format("{:.3g}°", attitude.y * degrees)});
}

void add_studies(std::vector<Study>& studies) {
    const Claim near{"near", "The estimated global error of each part of the state is within a "
                             "factor of 1.5 of the true error."};
    add_trajectory_studies(
        studies, "global_error",
        {.claims =
             {near,
              {"aside", "Asking for the estimate leaves the final state as it is."},
              engine_claim(
                  "cost",
                  "The estimate of the global error takes at most five times the evaluations.")},
         .cases = {.quick = 2, .standard = 4, .deep = 4}},
        judge_short);
    add_trajectory_studies(studies, "day_of_the_top", {.claims = {near}, .cases = {.quick = 0}},
                           judge_day);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::global_error_claims
