// Conditions that are only recorded, and conditions that fire together, against closed forms.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::recorded_claims {
namespace {

using Record = math_engine_event_record_f64_t;
using std::numbers::pi;

constexpr std::uint32_t record_only = MATH_ENGINE_STOP_RECORD_ONLY;

void run_to(Trajectory& trajectory, double end) {
    trajectory.request.local_end_seconds = end;
    trajectory.request.flags = end < 0 ? std::uint32_t{MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD} : 0;
}

/// The oscillator's x is sin(t + phase). It runs to its Nth extreme, forward or back.
enum Field { tolerance, level, direction, extreme };

Input draw_swings(Random& random, std::uint64_t index) {
    // It starts at 0.6, on the surface of the second choice.
    return {std::ldexp(1.0, random.integer(-36, -22)),
            random.pick(std::array{random.uniform(-0.99, 0.55), 0.6, random.uniform(0.65, 0.99)}),
            static_cast<double>(random.integer(1, 3)),
            static_cast<double>(index % 2 == 0 ? random.integer(1, 12) : random.integer(-12, -2))};
}

std::vector<Record> true_crossings(const Input& in, double phase, double end) {
    std::vector<Record> crossings;
    for (int k = -14; k <= 14; ++k) {
        const bool rises = k % 2 == 0;
        const double time = k * pi + (rises ? 1 : -1) * std::asin(in[level]) - phase;
        const std::uint32_t way = rises ? MATH_ENGINE_EVENT_RISING : MATH_ENGINE_EVENT_FALLING;
        if ((way & static_cast<std::uint32_t>(in[direction])) != 0 && time / end > 1e-9 &&
            time / end < 1) {
            crossings.push_back({time, 0, way});
        }
    }
    std::ranges::sort(crossings, {}, [](const Record& record) { return std::abs(record.time); });
    return crossings;
}

void judge_swings(const Integrator& integrator, const Engine& engine, const Input& in,
                  Findings& findings) {
    const double phase = std::asin(0.6);
    const double end = (in[extreme] + 0.5) * pi - phase;
    const std::vector<Record> expected = true_crossings(in, phase, end);
    Trajectory plain(engine, integrator, oscillator(), in[tolerance]);
    Trajectory watched(engine, integrator, oscillator(), in[tolerance]);
    run_to(plain, end);
    run_to(watched, end);
    watched.stop_when([&](double, const RigidState<double>& y) { return y.position.x - in[level]; },
                      static_cast<std::uint32_t>(in[direction]) | record_only);
    const auto goes_on = [&] {
        return same_bits(watched.end, plain.end) && watched.result.flags == 0 &&
               watched.result.accepted_step_count == plain.result.accepted_step_count;
    };
    if (!findings.holds("status", plain.run() == MATH_ENGINE_STATUS_OK &&
                                      watched.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    findings.holds("goes_on", goes_on(), "with no log");
    if (!findings.holds("status", watched.run(16) == MATH_ENGINE_STATUS_OK) ||
        !findings.holds("listed", watched.records.size() == expected.size(), "their number")) {
        return;
    }
    findings.holds("goes_on", goes_on(), "with a log");
    const double allowed =
        10 * in[tolerance] * static_cast<double>(watched.result.accepted_step_count);
    const double slope = std::sqrt(1 - in[level] * in[level]);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto [time, index, way] = watched.records[i];
        const auto& state = watched.recorded_states[i];
        findings.holds("listed", index == 0 && way == expected[i].direction, "a direction");
        findings.within("listed", std::abs(time - expected[i].time), allowed / slope, "a time");
        findings.within("state", std::abs(state.linear_velocity_mps.x - std::cos(time + phase)),
                        allowed, "the velocity");
        const double past = (state.position_m.x - in[level]) * std::copysign(1, end) *
                            (way == MATH_ENGINE_EVENT_RISING ? 1 : -1);
        findings.holds("state", past >= 0 && is_valid(state), "it is short of the surface");
        findings.within("state", std::abs(past), 32 * unit_roundoff * (1 + std::abs(time)),
                        "the distance past the surface");
        findings.result(watched.records[i]);
    }
}

/// A body coasts through the origin at `arrival`. Condition i watches axis i mod 3, and is
/// terminal if bit i mod 16 of `terminal` is set. One more crosses a millionth of the time later.
enum TieField { arrival, conditions, terminal, speed_x, speed_y, speed_z };

Input draw_ties(Random& random, std::uint64_t index) {
    const auto any = [&] {
        const double size = std::ldexp(1.0, random.integer(-3, 6));
        return size * random.uniform(1, 2);
    };
    const double time = (index % 2 == 0 ? 1 : -1) * any();
    return {time,
            static_cast<double>(random.pick(std::array{2, random.integer(3, 8), 63})),
            static_cast<double>(random.pick(std::array{0, random.integer(1, 0xffff)})),
            any(),
            -any(),
            any()};
}

void judge_ties(const Integrator& integrator, const Engine& engine, const Input& in,
                Findings& findings) {
    const Vector<double> velocity{in[speed_x], in[speed_y], in[speed_z]};
    Trajectory trajectory(
        engine, integrator,
        pushed({}, {.position = -in[arrival] * velocity, .velocity = velocity}, 1), 1e-9);
    run_to(trajectory, 1.7 * in[arrival]);
    const auto count = static_cast<std::uint32_t>(in[conditions]);
    // Conditions on one axis tie exactly. Of different axes, any may be first by a rounding.
    std::array<std::optional<std::uint32_t>, 3> lowest_terminal;
    bool ends = false;
    for (std::uint32_t i = 0; i < count; ++i) {
        const bool stops = (static_cast<std::uint32_t>(in[terminal]) >> i % 16 & 1) != 0;
        if (stops && !lowest_terminal[i % 3]) {
            lowest_terminal[i % 3] = i;
            ends = true;
        }
        trajectory.stop_when(
            [i](double, const RigidState<double>& y) {
                return (i + 1) * std::array{y.position.x, y.position.y, y.position.z}[i % 3];
            },
            std::uint32_t{MATH_ENGINE_STOP_EITHER} | (stops ? 0 : record_only));
    }
    trajectory.stop_when(
        [&](double t, const RigidState<double>&) { return t / in[arrival] - 1.000001; },
        std::uint32_t{MATH_ENGINE_STOP_EITHER} | record_only);
    if (!findings.holds("status", trajectory.run(64) == MATH_ENGINE_STATUS_OK) ||
        !findings.holds("tied", trajectory.records.size() == count + (ends ? 0 : 1),
                        "their number")) {
        return;
    }
    const auto& [time, index, way] = trajectory.records[0];
    findings.within("tied", std::abs(time / in[arrival] - 1), 64 * unit_roundoff, "their time");
    for (std::uint32_t i = 0; i < trajectory.records.size(); ++i) {
        const Record& record = trajectory.records[i];
        const bool shares = record.time == time &&
                            same_bits(trajectory.recorded_states[i], trajectory.recorded_states[0]);
        const bool falls = i < count ? i % 3 == 1 : in[arrival] < 0;
        findings.holds("tied", record.index == i && shares == (i < count) &&
                                   (record.direction == MATH_ENGINE_EVENT_FALLING) == falls);
    }
    const auto& result = trajectory.result;
    findings.holds("stop", ends ? result.flags == MATH_ENGINE_TRAJECTORY_STOPPED &&
                                      result.stop_index == lowest_terminal[result.stop_index % 3] &&
                                      result.local_end_seconds == time &&
                                      same_bits(trajectory.end, trajectory.recorded_states[0])
                                : result.flags == 0);
}

/// One surface, written in several ways for each direction. Each fires among the others' roundings.
void judge_both_ways(const Integrator& integrator, const Engine& engine, const Input& in,
                     Findings& findings) {
    constexpr double duration = 10;
    constexpr std::uint32_t forms = 6;
    const double angle = in[0];
    const auto circling = []<class T>(const T&, const RigidState<T>& y) {
        return Acceleration<T>{T(-1) * y.position};
    };
    Trajectory trajectory(engine, integrator,
                          Problem::rigid("circle", circling, {{1, 0, 0}, {0, 1, 0}}, duration),
                          1e-9);
    for (std::uint32_t i = 0; i < 2 * forms; ++i) {
        const std::uint32_t direction =
            i < forms ? MATH_ENGINE_STOP_RISING : MATH_ENGINE_STOP_FALLING;
        trajectory.stop_when(
            [&, scale = 1 + i / 7.0](double, const RigidState<double>& y) {
                return scale * std::cos(angle) * y.position.x +
                       scale * std::sin(angle) * y.position.y - scale * in[1];
            },
            direction | record_only);
    }
    std::vector<double> times; // At which cos(t - angle) is the level, rising first.
    for (double peak = angle; peak < duration + 2; peak += 2 * std::numbers::pi) {
        times.insert(times.end(), {peak - std::acos(in[1]), peak + std::acos(in[1])});
    }
    std::erase_if(times, [](double time) { return time > duration; });
    if (findings.holds("status", trajectory.run(64) == MATH_ENGINE_STATUS_OK) &&
        findings.holds("once", trajectory.records.size() == forms * times.size(), "their number")) {
        for (std::size_t i = 0; i < trajectory.records.size(); ++i) {
            const Record& record = trajectory.records[i];
            findings.holds("once", record.index / forms == i / forms % 2, "their order");
            findings.within("once", std::abs(record.time - times[i / forms]), 1e-4, "a time");
        }
    }
}

/// A dip far too narrow to be found, but that two other conditions fire inside it. The first of
/// those is only recorded, and a condition that never fires comes before both.
void judge_shown_dip(const Integrator& integrator, const Engine& engine, const Input& in,
                     Findings& findings) {
    const double time = in[0];
    bool shown = false;
    Trajectory trajectory(engine, integrator, oscillator(), 1e-6);
    trajectory.stop_when(
        [&](double t, const RigidState<double>&) {
            const bool inside = std::abs(t - time) < 1e-9;
            shown = shown || inside;
            return inside ? -1.0 : 1.0;
        },
        std::uint32_t{MATH_ENGINE_STOP_FALLING} | record_only);
    for (const std::uint32_t kind : {record_only, 0U}) {
        trajectory.stop_when([&](double t, const RigidState<double>&) { return t - time; },
                             std::uint32_t{MATH_ENGINE_STOP_RISING} | kind);
    }
    if (findings.holds("status", trajectory.run(4) == MATH_ENGINE_STATUS_OK)) {
        const std::vector<Record>& records = trajectory.records;
        findings.holds("found", trajectory.result.stop_index == 2 &&
                                    records.size() == (shown ? 3U : 2U) &&
                                    (!shown || std::abs(records[0].time - (time - 1e-9)) < 1e-14));
    }
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "recorded",
        {.claims = {{"listed", "Forward and back, the log has each crossing of an oscillator that "
                               "is in the condition's direction, in order, but none at the start."},
                    {"state", "Each logged state is the true one, on the surface or just past it."},
                    {"goes_on", "A condition that is only recorded changes neither the substeps "
                                "nor the final state."}},
         .cases = {.quick = 24, .standard = 80, .deep = 2'000},
         .fields = {"tolerance", "level", "direction", "extreme"},
         .draw = draw_swings,
         .since = {1, 1}},
        judge_swings);
    add_trajectory_studies(
        studies, "ties",
        {.claims = {{"tied", "Conditions that fire within rounding of one another share a time and "
                             "a state, and are listed by index. One a millionth later is apart."},
                    {"stop", "One that is not only recorded ends the trajectory in that state: the "
                             "lowest of those that tie exactly."}},
         .cases = {.quick = 24, .standard = 80, .deep = 2'000},
         .fields = {"arrival", "conditions", "terminal", "speed_x", "speed_y", "speed_z"},
         .draw = draw_ties,
         .since = {1, 1}},
        judge_ties);
    add_trajectory_studies(
        studies, "shown_dip",
        {.claims = {{"found", "A dip that a call has shown is listed, however narrow, before the "
                              "stop that fires inside it."}},
         .cases = {.quick = 4, .standard = 40, .deep = 1'000},
         .fields = {"time"},
         .draw = [](Random& random, std::uint64_t) { return Input{random.uniform(0.1, 1.9)}; },
         .since = {1, 1}},
        judge_shown_dip);
    add_trajectory_studies(
        studies, "both_ways",
        {.claims = {{"once", "Of rising and falling conditions on one surface, only the right ones "
                             "fire at each crossing."}},
         .cases = {.quick = 6, .standard = 60, .deep = 1'000},
         .fields = {"angle", "level"},
         .draw =
             [](Random& random, std::uint64_t) {
                 return Input{random.uniform(2, 3), 1 - std::pow(10, random.uniform(-6, -1))};
             },
         .since = {1, 1}},
        judge_both_ways);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::recorded_claims
