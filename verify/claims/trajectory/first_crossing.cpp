// The stop is the first crossing, however well it is hidden and however far away the end is.
#include <algorithm>
#include <cmath>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::first_crossing_claims {
namespace {

using State = RigidState<double>;

enum Field { speed, count, offset, size, longest_substep, end_factor };

/// Whole numbers of obstacles to a substep, and to a ninth of one, invite the probes to keep step.
Input draw(Random& random, std::uint64_t /*index*/) {
    const double v = std::exp2(random.uniform(0, 7));
    return {v,
            std::floor(std::exp2(random.uniform(2, 10))),
            random.uniform(0.05, 0.95),
            random.uniform(),
            random.pick(std::array{0.0, 0.0, random.uniform(5, 50), 9.0 * random.integer(1, 40)}) /
                v,
            std::exp2(random.uniform(1, random.chance(0.5) ? 2 : 100))};
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    const double v = in[speed];
    const double time = (in[count] + in[offset]) / v; // About that of each stop below.
    const auto stops_at = [&](const char* claim, double expected, double limit, Problem problem,
                              const Trajectory::Condition& condition, std::uint32_t direction) {
        problem.duration = (time + 50 / v) * in[end_factor];
        Trajectory trajectory(engine, integrator, problem, 1e-9);
        trajectory.driver.context.maximum_step_seconds = in[longest_substep];
        trajectory.stop_when(condition, direction);
        if (findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK, claim)) {
            findings.within(claim, std::abs(trajectory.result.local_end_seconds - expected), limit);
        }
    };

    // A straight path closes on a row of posts, 1 m apart and 0.1 m in radius. Its least distance
    // to each is in closed form, and it cannot slip between two.
    const double gap = std::min(0.1 * std::pow(100, in[size]), 0.1 * in[count]);
    const Vector<double> start{0.5, 0.1 + gap, 0};
    const Vector<double> velocity{v, -gap / time, 0};
    const double pace = std::hypot(velocity.x, velocity.y);
    double hit = 0;
    for (double post = 1; hit == 0; ++post) {
        const double across = (start.y * velocity.x + (post - start.x) * velocity.y) / pace;
        const double along = ((post - start.x) * velocity.x - start.y * velocity.y) / pace;
        hit = std::abs(across) < 0.1 ? (along - std::sqrt(0.01 - across * across)) / pace : 0;
    }
    stops_at(
        "posts", hit, 1e-6 / v, pushed({}, {start, velocity}, 0),
        [](double, const State& y) {
            return std::hypot(y.position.x - std::rint(y.position.x), y.position.y) - 0.1;
        },
        MATH_ENGINE_STOP_FALLING);

    // A ball falls 1 to 30 m onto ripples. Steps of clearance over steepness cannot pass a zero.
    const double height = std::pow(30, in[size]);
    const double gravity = 2 * height / (time * time);
    const auto clearance = [](double x, double z) { return z - 0.5 * std::sin(10 * x); };
    double landing = 0;
    for (double left = height; left > 1e-11;
         left = clearance(v * landing, height - gravity * landing * landing / 2)) {
        landing += left / (5 * v + 2 * gravity * time);
    }
    stops_at(
        "ripples", landing, 1e-6 / v, pushed({{0, 0, -gravity}}, {{0, 0, height}, {v, 0, 0}}, 0),
        [&](double, const State& y) { return clearance(y.position.x, y.position.z); },
        MATH_ENGINE_STOP_FALLING);

    // A wall down to 2^-36 of the distance thick, entered and left, under either sign.
    const double half_time = time * std::exp2(-6 - 30 * in[size]);
    for (const double sign : {1, -1}) {
        for (const double side : {1, -1}) {
            stops_at(
                "thin_wall", time + side * half_time, half_time / 16,
                pushed({}, {{}, {v, 0, 0}}, 0),
                [&](double, const State& y) {
                    return sign * (std::abs(y.position.x - v * time) - v * half_time);
                },
                sign * side > 0 ? MATH_ENGINE_STOP_RISING : MATH_ENGINE_STOP_FALLING);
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
        {.claims = {{"posts", "A stop on the distance to a row of posts is at the first that is "
                              "hit, after up to 1,000 near misses, at any longest substep."},
                    {"ripples", "A ball that falls onto rippled ground stops at the first ripple "
                                "that it touches."},
                    {"thin_wall", "A stop on a signed distance finds either face of a wall as thin "
                                  "as 1e-11 of the way to it."}},
         .cases = {.quick = 24, .standard = 400, .deep = 8'000},
         .fields = {"speed", "count", "offset", "size", "longest_substep", "end_factor"},
         .draw = draw},
        judge);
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
