// The stop is the first crossing, however well it is hidden and however far away the end is.
#include <algorithm>
#include <cmath>

#include "verify/oracles/ode/hidden_crossings.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::first_crossing_claims {
namespace {

using State = RigidState<double>;

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    for (const ode::HiddenCrossing& crossing : ode::hidden_crossings(in)) {
        Trajectory trajectory(engine, integrator, crossing.problem, 1e-9);
        trajectory.driver.context.maximum_step_seconds = crossing.longest_step;
        trajectory.stop_when([&](double, const State& y) { return crossing.surface(y.position); },
                             crossing.rising ? MATH_ENGINE_STOP_RISING : MATH_ENGINE_STOP_FALLING);
        if (findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK, crossing.claim)) {
            findings.within(crossing.claim,
                            std::abs(trajectory.result.local_end_seconds - crossing.time),
                            crossing.limit);
        }
    }
}

enum CubicField { last_root, end_time };

/// x = (t - 3)(t - 3.01)(t - last_root), which one substep follows exactly but for rounding.
void judge_far_end(const Integrator& integrator, const Engine& engine, const Input& in,
                   Findings& findings) {
    const double c = in[last_root];
    Problem cubic = pushed({}, {{-9.03 * c, 0, 0}, {9.03 + 6.01 * c, 0, 0}}, in[end_time]);
    cubic.rigid_force = [c](double t, const State&) {
        return Acceleration<double>{{6 * t - 2 * (6.01 + c), 0, 0}};
    };
    constexpr double tolerance = 1e-9;
    const double allowed = tolerance * (1 + 9.03 * std::abs(c));

    Trajectory stopped(engine, integrator, cubic, tolerance);
    stopped.stop_when([](double, const State& y) { return y.position.x; }, MATH_ENGINE_STOP_EITHER);
    if (findings.holds("status", stopped.run() == MATH_ENGINE_STATUS_OK)) {
        findings.within("stop", std::abs(stopped.result.local_end_seconds - 3), 4 * tolerance);
    }
    Trajectory sampled(engine, integrator, cubic.lasting(std::min(in[end_time], 1e9)), tolerance);
    sampled.sample_times = {3};
    if (findings.holds("status", sampled.run() == MATH_ENGINE_STATUS_OK)) {
        findings.within("sample", std::abs(sampled.samples[0].position_m.x), allowed);
    }
    Trajectory seen(engine, integrator, cubic, tolerance);
    double earliest_dip = HUGE_VAL;
    seen.stop_when(
        [&](double t, const State&) {
            const bool dips = t > 1 && std::fmod(t, 0x1p-10) < 0x1p-13;
            earliest_dip = dips ? std::min(earliest_dip, t) : earliest_dip;
            return dips ? -1 : 1;
        },
        MATH_ENGINE_STOP_FALLING);
    findings.holds("seen", seen.run() != MATH_ENGINE_STATUS_OK ||
                               seen.result.local_end_seconds <= earliest_dip * (1 + 0x1p-50));
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "first_crossing",
        ode::hidden_crossing_study({.quick = 24, .standard = 400, .deep = 8'000}), judge);
    add_trajectory_studies(
        studies, "far_end",
        {.claims = {{"stop", "The first root of a cubic is found within 4 tolerances of time, with "
                             "the end anywhere from 10 s to 1e100 s."},
                    {"sample", "A sample of a cubic at 3 s is within its tolerance, with the end "
                               "anywhere up to 1e9 s."},
                    {"seen", "A trajectory never goes past a dip that a call of its stop function "
                             "has shown."}},
         .cases = {.quick = 20, .standard = 400, .deep = 4'000},
         .fields = {"last_root", "end"},
         .draw =
             [](Random& random, std::uint64_t) {
                 return Input{random.pick(std::array{7.0, -7.0}),
                              std::pow(10, random.uniform(1, random.chance(0.8) ? 9 : 100))};
             }},
        judge_far_end);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::first_crossing_claims
