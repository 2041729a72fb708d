// Stops where rounding or noise decides: a restart from one, a sample at one, a ragged surface.
#include <algorithm>
#include <bit>
#include <cmath>

#include "verify/framework/hash.hpp"
#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::stop_rounding_claims {
namespace {

using State = RigidState<double>;
constexpr math_engine_status_t ok = MATH_ENGINE_STATUS_OK;

enum Field { length, angle, start, share };

Input draw(Random& random, std::uint64_t /*index*/) {
    return {std::exp2(random.uniform(24, 37)), random.chance(0.3) ? 0 : random.uniform(0, 1.5),
            random.pick(std::array{0.0, 10.0, random.uniform(-100, 100)}), random.uniform()};
}

/// In [-1, 1), and new at every ulp of time.
double noise_at(double time) {
    return 0x1p-52 * static_cast<double>(mix(std::bit_cast<std::uint64_t>(time)) >> 11) - 1;
}

void judge_rebound(const Integrator& integrator, const Engine& engine, const Input& in,
                   Findings& findings) {
    const Vector<double> normal{std::cos(in[angle]), std::sin(in[angle]), 0};
    const double crossing = in[length] / 7001.3;
    Trajectory flight(engine, integrator, pushed({}, {{}, 7001.3 * normal}, 0), 1e-9);
    for (const double wall : {0.0, in[length]}) {
        flight.stop_when([=](double, const State& y) { return dot(normal, y.position) - wall; },
                         MATH_ENGINE_STOP_EITHER);
    }
    for (std::uint32_t bounce = 1; bounce <= 4; ++bounce) {
        flight.request.local_end_seconds = flight.request.local_start_seconds + 10 * crossing;
        if (!findings.holds("status", flight.run() == ok)) {
            return;
        }
        findings.holds("rebound",
                       flight.result.stop_index == bounce % 2 &&
                           std::abs(flight.result.elapsed_seconds / crossing - 1) < 1e-9);
        const auto [x, y, z] = flight.end.linear_velocity_mps;
        flight.driver.body = flight.end;
        flight.driver.body.linear_velocity_mps = {-x, -y, -z};
        flight.request.local_start_seconds = in[start] != 0 ? flight.result.local_end_seconds : 0;
    }
}

void judge_sample(const Integrator& integrator, const Engine& engine, const Input& in,
                  Findings& findings) {
    const double time = in[start] + 3;
    Trajectory timed(engine, integrator, pushed({}, {{}, {1, 0, 0}}, time + 50 * in[share]), 1e-9);
    timed.request.local_start_seconds = in[start];
    timed.sample_times = {std::nextafter(time, -HUGE_VAL), time, std::nextafter(time, HUGE_VAL)};
    timed.stop_when([=](double t, const State&) { return time - t; }, MATH_ENGINE_STOP_FALLING);
    if (findings.holds("status", timed.run() == ok)) {
        const auto due = std::ranges::count_if(
            timed.sample_times, [&](double t) { return t <= timed.result.local_end_seconds; });
        findings.holds("sample", due >= 2 && std::cmp_equal(timed.result.sample_count, due) &&
                                     std::abs(timed.samples[1].position_m.x - 3) < 1e-12);
    }
}

/// A path leaves a circle at a slant, so that the distance to it is ragged for many ulps of time.
void judge_ragged(const Integrator& integrator, const Engine& engine, const Input& in,
                  Findings& findings) {
    const Vector<double> out{std::cos(in[angle]), std::sin(in[angle]), 0};
    const double radius = in[length];
    const double speed = 1e-3 * radius;
    const double time = 1 + 8 * in[share];
    const double inner = std::sqrt((radius - speed * time) * (radius + speed * time));
    const Problem problem = pushed({}, {inner * out, {-speed * out.y, speed * out.x, 0}}, 10);
    for (const std::uint32_t direction : {MATH_ENGINE_STOP_RISING, MATH_ENGINE_STOP_FALLING}) {
        Trajectory leaving(engine, integrator, problem, 1e-9);
        leaving.stop_when(
            [=](double, const State& y) { return std::sqrt(dot(y.position, y.position)) - radius; },
            direction);
        if (findings.holds("status", leaving.run() == ok)) {
            const double expected = direction == MATH_ENGINE_STOP_RISING ? time : 10;
            findings.within("ragged", std::abs(leaving.result.local_end_seconds - expected), 1e-8);
        }
    }
}

void judge_noise(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    const auto run = [&](double surface_tolerance, const Trajectory::Condition& condition) {
        Trajectory trajectory(engine, integrator, pushed({}, {}, 10), 1e-9);
        trajectory.stop_when(condition, MATH_ENGINE_STOP_FALLING).surface_tolerance =
            surface_tolerance;
        const math_engine_status_t status = trajectory.run();
        return std::pair{status, trajectory.result.local_end_seconds};
    };
    const double time = 1 + 8 * in[share];
    const auto [status, stop] =
        run(1e-9, [&](double t, const State&) { return time - t + 1e-8 * noise_at(t); });
    findings.holds("faint", status == ok && std::abs(stop - time) < 2e-8);

    // It nears zero in every stretch of time, and reaches it at none.
    const auto hovering = [&](double t, const State&) {
        return std::max(time - t, 0.0) + 1e-3 * (1.01 + noise_at(t));
    };
    findings.holds("gives_up", run(1e-9, hovering).first == MATH_ENGINE_STATUS_STEP_UNDERFLOW);
    findings.holds("gives_up", run(1e-2, hovering) == std::pair{ok, 10.0}, "a wide tolerance");
}

/// Ripples close in on zero for 8 s, all in one substep.
void judge_cancel(const Integrator& integrator, const Engine& engine, const Input& in,
                  Findings& findings) {
    struct Count {
        double calls = 0;
        double at_last_question = 0;
        double longest_gap = 0;
        int questions_left = 0;
    } count;
    Trajectory trajectory(engine, integrator, pushed({}, {{}, {1, 0, 0}}, 10), 1e-9);
    trajectory.keeps_progress = true;
    trajectory.stop_when([](double t, const State&) { return t * (20 - t); }, // Starts unarmed.
                         MATH_ENGINE_STOP_EITHER);
    trajectory.stop_when(
        [&](double t, const State&) {
            ++count.calls;
            return 1.8 - t / 10 + std::sin((200 + 100 * in[share]) * t);
        },
        MATH_ENGINE_STOP_FALLING);
    trajectory.driver.context.cancel_user_data = &count;
    trajectory.driver.context.cancel = [](void* data) -> std::int32_t {
        Count& c = *static_cast<Count*>(data);
        c.longest_gap =
            std::max(c.longest_gap, c.calls - std::exchange(c.at_last_question, c.calls));
        return --c.questions_left == 0 ? 1 : 0;
    };
    if (!findings.holds("status", trajectory.run() == ok)) {
        return;
    }
    findings.within("cancel", std::max(count.longest_gap, count.calls - count.at_last_question),
                    1024);

    const math_engine_motion_state_f64_t unbroken = trajectory.end;
    math_engine_status_t status = MATH_ENGINE_STATUS_CANCELLED;
    int calls = 0;
    for (; status == MATH_ENGINE_STATUS_CANCELLED && calls < 1000; ++calls) {
        count.questions_left = 2;
        status = trajectory.run();
    }
    findings.holds("resumes", status == ok && same_bits(trajectory.end, unbroken));
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "stop_rounding",
        {.claims =
             {{"rebound", "A body that is reflected between walls 1e7 to 1e11 m apart never stops "
                          "twice at one wall."},
              {"sample", "A sample at the stop's own time is written, and none that is later."},
              {"ragged", "Rounding in a distance of up to 1e11 m neither hides a crossing nor "
                         "makes one in the other direction."},
              engine_claim("faint", "Noise of ten surface tolerances leaves a stop within it."),
              engine_claim("gives_up", "Noise as large as the distance to zero is STEP_UNDERFLOW, "
                                       "unless the surface tolerance covers it."),
              engine_claim("cancel", "Cancel is asked at least once in 1,024 calls of the stop "
                                     "functions."),
              engine_claim("resumes", "A search for a stop that is cancelled at every chance still "
                                      "finishes, with the same bits.")},
         .cases = {.quick = 10, .standard = 200, .deep = 2'000},
         .fields = {"length", "angle", "start", "share"},
         .draw = draw},
        [](const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
            judge_rebound(integrator, engine, in, findings);
            judge_sample(integrator, engine, in, findings);
            judge_ragged(integrator, engine, in, findings);
            if (findings.judges("cancel")) {
                judge_noise(integrator, engine, in, findings);
                judge_cancel(integrator, engine, in, findings);
            }
        });
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::stop_rounding_claims
