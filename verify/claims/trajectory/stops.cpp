// Stop conditions: when they fire, which one does, and when none must.
#include <algorithm>
#include <cmath>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::stops_claims {
namespace {

using State = RigidState<double>;
constexpr math_engine_status_t ok = MATH_ENGINE_STATUS_OK;

bool stopped(const Trajectory& trajectory) {
    return trajectory.result.flags == MATH_ENGINE_TRAJECTORY_STOPPED;
}

/// A level of a random blend of time and every part of the state.
struct Surface {
    std::span<const double> weights; ///< Five, then the level, then the direction.

    template <class T>
    T operator()(const T& t, const RigidState<T>& y) const {
        return weights[0] * t + weights[1] * y.position.y + weights[2] * y.velocity.x +
               weights[3] * y.orientation.v.y + weights[4] * y.spin.z - weights[5];
    }

    std::uint32_t direction() const { return static_cast<std::uint32_t>(weights[6]); }
};

constexpr std::size_t surface_size = 7;
constexpr std::size_t surface_count = 2;

Input draw_surfaces(Random& random, std::uint64_t /*index*/) {
    Input in{std::ldexp(1.0, random.integer(-40, -24))};
    for (std::size_t s = 0; s < surface_count; ++s) {
        for (std::size_t i = 1; i < surface_size; ++i) {
            in.push_back(random.uniform(-1, 1));
        }
        in.push_back(random.integer(1, 3));
    }
    return in;
}

void judge_surfaces(const Integrator& integrator, const Engine& engine, const Input& in,
                    Findings& findings) {
    static const Problem problem = tumbler(0.25).lasting(3);
    static const Solution truth = problem.solve();
    const double tolerance = in[0];
    Trajectory trajectory(engine, integrator, problem, tolerance);
    trajectory.sample_evenly(12);
    const auto surface = [&](std::size_t s) {
        return Surface{std::span(in).subspan(1 + s * surface_size, surface_size)};
    };
    std::optional<std::size_t> first;
    double true_time = problem.duration;
    for (std::size_t s = 0; s < surface_count; ++s) {
        trajectory.stop_when(surface(s), surface(s).direction());
        for (const auto& [time, rising] :
             truth.crossings(surface(s)(Term::time(), reference::dynamics::rigid_variables()))) {
            if ((surface(s).direction() &
                 (rising ? MATH_ENGINE_STOP_RISING : MATH_ENGINE_STOP_FALLING)) != 0 &&
                time.nearest < true_time) {
                true_time = time.nearest;
                first = s;
            }
        }
    }
    const auto& result = trajectory.result;
    if (!findings.holds("status", trajectory.run() == ok) ||
        !findings.holds("which", stopped(trajectory) == first.has_value() &&
                                     result.stop_index == first.value_or(0))) {
        return;
    }
    findings.result(result, trajectory.end);
    findings.holds("valid", trajectory.conditions_saw_valid_states && is_valid(trajectory.end));
    findings.within("time", largest_error(trajectory.state(), truth.at(result.local_end_seconds)),
                    10 * tolerance, "the final state");
    findings.holds("time", result.elapsed_seconds == result.local_end_seconds, "elapsed_seconds");
    for (std::size_t i = 0; i < trajectory.samples.size(); ++i) {
        const bool reached = trajectory.sample_times[i] <= result.local_end_seconds;
        findings.holds("samples", (i < result.sample_count) == reached &&
                                      (trajectory.samples[i].struct_size != 0) == reached);
    }
    if (first) {
        const auto true_value = [&](double t) {
            return surface(*first)(t, State::from(nearest(truth.at(t))));
        };
        const double back = std::min(1e-6, true_time);
        const double rate = (true_value(true_time) - true_value(true_time - back)) / back;
        findings.within("time", std::abs(result.local_end_seconds - true_time),
                        10 * tolerance / std::abs(rate), "the stop");
        const double value =
            surface(*first)(result.local_end_seconds, to_rigid_state(trajectory.end));
        findings.holds("on_surface", value * rate >= 0, "the side");
        findings.within("on_surface", std::abs(value), 32 * unit_roundoff);
    }
}

enum Field { speed, gravity, start, offset };

Input draw_throw(Random& random, std::uint64_t /*index*/) {
    return {std::ldexp(random.uniform(1, 2), random.integer(-8, 6)), random.uniform(1, 20),
            random.pick(std::array{0.0, 0.0, -7.5, 1e9}),
            random.pick(std::array{0.0, random.uniform(-1e-9, 1e-9), 1e-9, -1e-9})};
}

/// A stone thrown up from the ground. A parabola fits in one substep however long, so the whole
/// flight lies between two of the integrator's own points.
void judge_throw(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    const double v = in[speed];
    const double g = in[gravity];
    const auto passes = [&](double height, double way) {
        return (v + way * std::sqrt(v * v - 2 * g * (height - in[offset]))) / g;
    };
    const double landing = passes(0, 1);
    const Problem problem = pushed({{0, 0, -g}}, {{0, 0, in[offset]}, {1, 0, v}}, 0);
    const auto check = [&](const char* claim, std::optional<double> expected, std::uint32_t index,
                           const auto& add_conditions) {
        Trajectory trajectory(engine, integrator, problem, 1e-9);
        trajectory.request.local_start_seconds = in[start];
        trajectory.request.local_end_seconds = in[start] + 300;
        add_conditions(trajectory);
        if (findings.holds("status", trajectory.run() == ok) &&
            findings.holds(claim,
                           stopped(trajectory) == expected.has_value() &&
                               trajectory.result.stop_index == index,
                           "which fired") &&
            expected) {
            const double elapsed = trajectory.result.elapsed_seconds;
            findings.within(claim, std::abs(elapsed - *expected), 1e-9, "elapsed_seconds");
            findings.holds(claim, trajectory.result.local_end_seconds == in[start] + elapsed,
                           "local_end_seconds");
        }
    };
    const auto height_above = [](double level, double sign = 1) {
        return [=](double, const State& y) { return sign * (y.position.z - level); };
    };
    const double apex = v * v / (2 * g);

    for (const std::uint32_t direction : {MATH_ENGINE_STOP_FALLING, MATH_ENGINE_STOP_EITHER}) {
        check("from_surface", landing, 0,
              [&](Trajectory& t) { t.stop_when(height_above(0), direction); });
    }
    check("from_surface", landing, 0,
          [&](Trajectory& t) { t.stop_when(height_above(0, -1), MATH_ENGINE_STOP_RISING); });
    check("from_surface", {}, 0,
          [&](Trajectory& t) { t.stop_when(height_above(0), MATH_ENGINE_STOP_RISING); });
    check("surface_tolerance", {}, 0, [&](Trajectory& t) {
        t.stop_when(height_above(0), MATH_ENGINE_STOP_FALLING).surface_tolerance = 2 * apex;
    });
    check("surface_tolerance", passes(apex / 2, -1), 0, [&](Trajectory& t) {
        t.stop_when(height_above(apex / 2), MATH_ENGINE_STOP_EITHER).surface_tolerance = 0;
    });
    check("brief", passes(0.9 * apex, -1), 0,
          [&](Trajectory& t) { t.stop_when(height_above(0.9 * apex), MATH_ENGINE_STOP_RISING); });
    check("brief", passes(0.9 * apex, 1), 0,
          [&](Trajectory& t) { t.stop_when(height_above(0.9 * apex), MATH_ENGINE_STOP_FALLING); });
    check("brief", {}, 0,
          [&](Trajectory& t) { t.stop_when(height_above(1.1 * apex), MATH_ENGINE_STOP_EITHER); });
    check("earliest", landing, MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS - 2, [&](Trajectory& t) {
        for (int left = MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS; left-- > 0;) {
            t.stop_when(height_above(left < 2 ? 0 : -left * apex), MATH_ENGINE_STOP_FALLING);
        }
    });
}

/// Functions that are not smooth, or that touch zero exactly at the end.
void judge_awkward(const Integrator& integrator, const Engine& engine, const Input& /*in*/,
                   Findings& findings) {
    const auto stops_at = [&](double expected, const Trajectory::Condition& condition) {
        Trajectory trajectory(engine, integrator, tumbler(0.25), 1e-9);
        trajectory.stop_when(condition, MATH_ENGINE_STOP_RISING);
        if (findings.holds("status", trajectory.run() == ok) &&
            findings.holds("located", stopped(trajectory))) {
            findings.within("located", std::abs(trajectory.result.local_end_seconds - expected),
                            8 * unit_roundoff);
        }
    };
    stops_at(0.7, [](double t, const State&) { return t < 0.7 ? -1 : 1; });
    stops_at(0.7, [](double t, const State&) { return t < 0.7 ? -1e-3 : 1e300; });
    stops_at(0.7, [](double t, const State&) { return (t - 0.7) * (t - 0.7) * (t - 0.7); });
    stops_at(0.7, [](double t, const State&) { return std::min(t - 0.7, 0.0); });
    stops_at(2, [](double t, const State&) { return t - 2; });
}

void add_studies(std::vector<Study>& studies) {
    std::vector<std::string> fields{"tolerance"};
    for (const std::string surface : {"first_", "second_"}) {
        for (const char* weight : {"t", "y", "vx", "qy", "wz", "level", "direction"}) {
            fields.push_back(surface + weight);
        }
    }
    add_trajectory_studies(
        studies, "stop",
        {.claims = {{"which", "The condition that fires is the first that the true solution "
                              "crosses in its direction, if any."},
                    {"time", "The stop is at the time that MPFR finds, within 10 tolerances over "
                             "the rate of crossing."},
                    {"on_surface", "The final state is on the surface or past it by rounding."},
                    {"samples",
                     "The samples up to the stop are written and counted, and no others."},
                    {"valid", "Conditions and the caller get valid states."}},
         .cases = {.quick = 16, .standard = 200, .deep = 1'000},
         .fields = fields,
         .draw = draw_surfaces},
        judge_surfaces);
    add_trajectory_studies(
        studies, "throw",
        {.claims =
             {{"from_surface",
               "A start on the surface does not fire, and the return to it does, within 1e-9 s."},
              {"surface_tolerance", "A condition is armed exactly when it has been farther from "
                                    "zero than its surface tolerance."},
              {"brief",
               "A visit to the other side is seen, however small a part of a substep it takes."},
              {"earliest", "Of 64 conditions the earliest fires, and the lowest of a tie."}},
         .cases = {.quick = 10, .standard = 200, .deep = 1'000},
         .fields = {"speed", "gravity", "start", "offset"},
         .draw = draw_throw},
        judge_throw);
    add_trajectory_studies(
        studies, "awkward_stop",
        {.claims = {{"located", "A jump, a flat crossing, a plateau at zero and a zero at the very "
                                "end are each located to rounding."}}},
        judge_awkward);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::stops_claims
