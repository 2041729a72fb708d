// Back in time along a solution that the reference has found forward.
#include <array>
#include <cmath>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::backward_claims {
namespace {

/// The two times are fractions of the problem's duration.
enum Field { tolerance, from, back_to, spins_fast };

constexpr double allowances = 10;

Input draw(Random& random, std::uint64_t index) {
    return {std::ldexp(1.0, random.integer(-36, -18)), random.uniform(0.6, 1),
            random.pick(std::array{0.0, random.uniform(0, 0.4)}), index % 4 == 3 ? 1.0 : 0.0};
}

math_engine_motion_state_f64_t reversed(math_engine_motion_state_f64_t state) {
    for (auto* rate : {&state.linear_velocity_mps, &state.angular_velocity_radps}) {
        *rate = {-rate->x, -rate->y, -rate->z};
    }
    return state;
}

/// The force under which the film of a driver's body runs backward.
math_engine_status_t mirrored_force(double time, const math_engine_motion_state_f64_t* state,
                                    void* driver, math_engine_vec3_f64_t* linear,
                                    math_engine_vec3_f64_t* angular) {
    const auto original = reversed(*state);
    return Driver::accelerate_body(-time, &original, driver, linear, angular);
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    static const std::array problems{tumbler(0.25), ball().lasting(0.5)};
    static const std::array truths{problems[0].solve(), problems[1].solve()};
    const std::size_t which = in[spins_fast] != 0 ? 1 : 0;
    const Solution& truth = truths[which];
    const double start = in[from] * problems[which].duration;
    const double end = in[back_to] * problems[which].duration;

    Trajectory back(engine, integrator, problems[which], in[tolerance]);
    back.driver.body = to_motion_state(nearest(truth.at(start)));
    back.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD;
    back.request.local_start_seconds = start;
    back.request.local_end_seconds = end;
    back.sample_evenly(5);
    Trajectory mirror(engine, integrator, problems[which], in[tolerance]);
    mirror.use_force(mirrored_force, &mirror.driver);
    mirror.driver.body = reversed(back.driver.body);
    mirror.request.local_start_seconds = -start;
    mirror.request.local_end_seconds = -end;
    mirror.sample_evenly(5);
    if (!findings.holds("status", back.run() == MATH_ENGINE_STATUS_OK &&
                                      mirror.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    findings.within("accurate", share_of_allowance(back, back.state(), truth.at(end)), allowances,
                    "the final state");
    for (std::size_t i = 0; i < back.samples.size(); ++i) {
        findings.within("accurate",
                        share_of_allowance(back, components_of(back.samples[i]),
                                           truth.at(back.sample_times[i])),
                        allowances, "a sample");
        const RigidState<double> state = to_rigid_state(back.samples[i]);
        const auto given = accelerations_of(back.samples[i]);
        const auto wanted = problems[which].rigid_force(back.sample_times[i], state);
        findings.within("accelerations", norm(given.linear - wanted.linear),
                        1e-2 * (1 + norm(wanted.linear)), "linear");
        findings.within("accelerations", norm(given.angular - wanted.angular),
                        1e-2 * (1 + norm(wanted.angular)), "angular");
    }
    findings.holds("mirror", back.state() == components_of(reversed(mirror.end)) &&
                                 back.result.evaluation_count == mirror.result.evaluation_count);
    findings.result(back.end);

    const double stop = (start + end) / 2;
    back.request.flags |= MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    back.stop_when(
        [&](double t, const RigidState<double>&) { return t - std::lerp(stop, start, 0.5); },
        MATH_ENGINE_STOP_FALLING);
    back.stop_when([&](double t, const RigidState<double>&) { return t - stop; },
                   MATH_ENGINE_STOP_RISING);
    if (!findings.holds("status", back.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    const auto& result = back.result;
    findings.holds("stop", (result.flags & MATH_ENGINE_TRAJECTORY_STOPPED) != 0 &&
                               result.stop_index == 1 && result.sample_count == 2 &&
                               result.local_end_seconds <= stop);
    findings.within("stop", std::abs(result.elapsed_seconds - (start - stop)),
                    32 * unit_roundoff * start, "elapsed_seconds");
    const double error = errors_of(back.state(), truth.at(result.local_end_seconds)).position;
    findings.within("estimate", std::abs(result.global_error.position_m - error),
                    error / 2 + 1e-13);
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "backward",
        {.claims = {{"accurate",
                     "Back in time, the final state and the samples are within 10 times "
                     "what the tolerance allows all the substeps together."},
                    {"accelerations", "A sample's accelerations are within 1% of the force there."},
                    {"stop", "A stop's direction is that of increasing time. The run ends on the "
                             "surface or past it, and the elapsed time is positive."},
                    engine_claim("estimate", "The estimate of the error in position is within half "
                                             "of the true error, or within 1e-13 m."),
                    engine_claim("mirror", "The run has the numbers and the cost of a forward one "
                                           "with time and both velocities reversed.")},
         .cases = {.quick = 12, .standard = 100, .deep = 2'000},
         .fields = {"tolerance", "from", "back_to", "spins_fast"},
         .draw = draw,
         .since = {1, 1}},
        judge);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::backward_claims
