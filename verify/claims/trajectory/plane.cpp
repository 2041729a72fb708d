// The ready-made plane, under a spinning body that falls on to it and one that grazes it.
#include <cmath>
#include <numbers>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::plane_claims {
namespace {

enum Field { slope, height, climb, spin };

constexpr double gravity = 9.81;
constexpr double tolerance = 1e-6;

Input draw(Random& random, std::uint64_t index) {
    return {random.uniform(-0.5, 0.5), random.uniform(0.5, 2), random.uniform(0, 5),
            index % 2 == 0 ? 2'000 : random.uniform(0, 2'000)};
}

/// It goes along x at 3 m/s and spins about z. The ground is z = slope (x - 1).
struct Flight : Trajectory {
    Flight(const Integrator& integrator, const Engine& engine, const Input& in, double rate)
        : Trajectory(engine, integrator,
                     pushed({.linear = {0, 0, -gravity}},
                            {.position = {1, 2, in[height]},
                             .velocity = {3, 0, in[climb]},
                             .spin = {0, 0, rate}},
                            3),
                     tolerance),
          ground{{1, 0, 0}, {-in[slope], 0, 1}} {
        driver.context.cancel_user_data = &cancel_questions;
        driver.context.cancel = [](void* count) -> std::int32_t {
            ++*static_cast<double*>(count);
            return 0;
        };
    }

    bool lands_by_own_function() {
        stop_when(
            [this](double, const RigidState<double>& y) {
                ++stop_calls;
                return ground.normal.x * (y.position.x - 1) + y.position.z;
            },
            std::uint32_t{MATH_ENGINE_STOP_FALLING} | MATH_ENGINE_STOP_IGNORES_ORIENTATION);
        return run() == MATH_ENGINE_STATUS_OK;
    }

    bool lands_by_plane() {
        stop_at(ground, MATH_ENGINE_STOP_FALLING);
        return run() == MATH_ENGINE_STATUS_OK;
    }

    double substeps() const { return static_cast<double>(result.accepted_step_count); }

    math_engine_plane_f64_t ground;
    double stop_calls = 0;
    double cancel_questions = 0;
};

void judge_landing(const Flight& flight, const Input& in, Findings& findings) {
    const double rise = in[climb] - 3 * in[slope];
    const double landing = (rise + std::sqrt(rise * rise + 2 * gravity * in[height])) / gravity;
    const double time = flight.result.local_end_seconds;
    findings.within("lands", std::abs(time / landing - 1),
                    (256 + 4 * flight.substeps()) * unit_roundoff);
    const auto [w, x, y, z] = flight.end.orientation;
    const double half_turn = in[spin] * time / 2;
    findings.within("attitude", std::hypot(w - std::cos(half_turn), z - std::sin(half_turn)),
                    10 * tolerance * flight.substeps());
    findings.holds("attitude", flight.conditions_saw_valid_states, "a state that was shown");
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    Flight still(integrator, engine, in, 0);
    Flight spinning(integrator, engine, in, in[spin]);
    Flight ready_made(integrator, engine, in, in[spin]);
    if (!findings.holds("status", still.lands_by_own_function() &&
                                      spinning.lands_by_own_function() &&
                                      ready_made.lands_by_plane())) {
        return;
    }
    judge_landing(spinning, in, findings);
    judge_landing(ready_made, in, findings);
    findings.result(ready_made.end);
    const double more_substeps = std::max(0.0, spinning.substeps() - still.substeps());
    findings.within("spin_is_free", spinning.stop_calls, 2 * still.stop_calls + 12 * more_substeps);
    // The calls of the engine's own function cannot be counted, but cancel is asked among them.
    findings.within("plane_is_cheap", ready_made.cancel_questions, spinning.cancel_questions + 1);
}

/// The oscillator's x is sin(t + phase), and a wall stands `depth` inside each of its extremes.
enum GrazeField { depth, scale, turns };

Input draw_graze(Random& random, std::uint64_t index) {
    const double size = std::ldexp(random.uniform(1, 1.5), -2 - static_cast<int>(index % 13));
    const double length = std::ldexp(1.0, random.integer(-4, 20));
    return {random.chance(0.75) ? size : -size, random.sign() * length,
            static_cast<double>(random.pick(std::array{-3, -1, 1, 3}))};
}

void judge_graze(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    using std::numbers::pi;
    const double level = 1 - in[depth];
    Trajectory trajectory(engine, integrator, oscillator(), 0x1p-26);
    trajectory.request.local_end_seconds = 2 * pi * in[turns];
    trajectory.request.flags =
        in[turns] < 0 ? std::uint32_t{MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD} : 0;
    std::array<math_engine_plane_f64_t, 2> walls{
        {{{level, 3, 0}, {in[scale], 0, 1}}, {{-level, 0, 0}, {in[scale], 0, 0}}}};
    constexpr auto recorded = std::uint32_t{MATH_ENGINE_STOP_EITHER} | MATH_ENGINE_STOP_RECORD_ONLY;
    trajectory.stop_at(walls[0], recorded);
    auto& second = trajectory.stop_at(walls[1], recorded);
    if (!findings.holds("status", trajectory.run(16) == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    findings.holds("grazes", static_cast<double>(trajectory.records.size()) ==
                                 (level < 1 ? 4 * std::abs(in[turns]) : 0));
    for (const auto& [time, index, direction] : trajectory.records) {
        findings.within("grazes",
                        std::abs(std::sin(time + std::asin(0.6)) - walls.at(index).point_m.x),
                        0x1p-26 * 10 * static_cast<double>(trajectory.result.accepted_step_count));
    }

    walls[1].normal = {};
    findings.holds("refused", trajectory.run(16) == MATH_ENGINE_STATUS_DEGENERATE, "no normal");
    walls[1].normal.x = NAN;
    findings.holds("refused", trajectory.run(16) == MATH_ENGINE_STATUS_NON_FINITE, "a NaN");
    second.user_data = nullptr;
    findings.holds("refused", trajectory.run(16) == MATH_ENGINE_STATUS_INVALID_ARGUMENT, "NULL");
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "plane",
        {.claims = {{"lands",
                     "A thrown body stops on a slope at the true time, to rounding, by the "
                     "ready-made plane or by a function that ignores orientation."},
                    {"attitude", "Its orientation there is the true one, at up to 2,000 rad/s."},
                    engine_claim("spin_is_free",
                                 "Spin at most doubles the calls of such a function, besides 12 "
                                 "for each substep that the spin itself needs."),
                    engine_claim("plane_is_cheap", "The plane is searched as cheaply, with no "
                                                   "flag to say that it ignores orientation.")},
         .cases = {.quick = 4, .standard = 20, .deep = 500},
         .fields = {"slope", "height", "climb", "spin"},
         .draw = draw,
         .since = {1, 1}},
        judge);
    add_trajectory_studies(
        studies, "grazed_plane",
        {.claims = {{"grazes",
                     "An oscillator that passes a plane by as little as 6e-5 of its "
                     "amplitude crosses it twice each time, and never if it falls short."},
                    {"refused", "A plane that is NULL, not finite or has no normal ends the "
                                "trajectory with its status."}},
         .cases = {.quick = 26, .standard = 260, .deep = 5'200},
         .fields = {"depth", "scale", "turns"},
         .draw = draw_graze,
         .since = {1, 1}},
        judge_graze);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::plane_claims
