// The steering candidates as controllers: each drives a body through the engine's own integrator.
#include <algorithm>
#include <cmath>

#include "math_engine/math_engine_motion.h"
#include "verify/abi/fresh.hpp"
#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::closed_loop_claims {
namespace {

using State = RigidState<double>;
using Pursuit = math_engine_motion_candidate_input_f64_t;
using Proposal = math_engine_motion_candidate_output_f64_t;

enum Field { mode, primary_gain, secondary_gain, distance, speed, offset, x, y, z };

Input draw(Random& random, std::uint64_t index) {
    if (index == 0) { // The case that is drawn.
        return {MATH_ENGINE_MODE_PC_PRECISION, 1, 1, 2, 2, 0.5, 1, 0, 0};
    }
    const double k1 = std::ldexp(random.uniform(1, 2), random.integer(-4, 6));
    const double d0 = std::ldexp(random.uniform(1, 2), random.integer(-4, 8));
    Vector<double> way{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    way = random.chance(0.25) ? Vector<double>{0, 0, random.sign()} : unit(way);
    return {static_cast<double>(1 + index % 3),
            k1,
            std::sqrt(k1) * random.uniform(0.7, 2),
            d0,
            std::sqrt(k1) * d0 * random.uniform(0.1, 1),
            random.uniform(0.05, 0.9),
            way.x,
            way.y,
            way.z};
}

/// A body that steers about a target at the origin, in fixed steps as a game would run it.
class Loop {
  public:
    /// With `response` 2, the state is the separation of two bodies that both steer.
    Loop(const Engine& engine, const Input& in, math_engine_motion_candidate_kind_t kind,
         double response = 1)
        : engine_(engine), in_(in), response_(response),
          evaluate_(ENGINE_FUNCTION(engine, math_engine_motion_candidate_evaluate_f64)),
          context_(abi::default_context(static_cast<std::uint32_t>(in[mode]))) {
        input_.kind = kind;
        input_.primary_gain = in[primary_gain];
        input_.secondary_gain = in[secondary_gain];
        input_.desired_distance_m = in[distance];
        input_.acceleration_limit_mps2 = 2 * in[primary_gain] * in[distance];
    }

    /// The state after each step, for `radians` of the natural frequency. Empty if one failed.
    std::vector<State> run(const State& start, int radians) {
        constexpr int steps_in_a_radian = 8;
        Problem problem = pushed({}, start, 0);
        problem.rigid_force = [this](double, const State& state) { return steer(state); };
        Driver driver(engine_, runge_kutta_4, problem);
        std::vector<State> path{start};
        for (int i = 0; i < radians * steps_in_a_radian; ++i) {
            if (driver.step(1 / std::sqrt(in_[primary_gain]) / steps_in_a_radian) !=
                MATH_ENGINE_STATUS_OK) {
                return {};
            }
            path.push_back(to_rigid_state(driver.body));
        }
        return path;
    }

  private:
    Acceleration<double> steer(const State& state) {
        input_.relative_position_m = to_vec3(-state.position);
        input_.relative_velocity_mps = to_vec3(-state.velocity);
        const auto status = evaluate_(&input_, &context_, &output_);
        return {(status == MATH_ENGINE_STATUS_OK ? response_ : NAN) *
                Vector<double>::from(output_.acceleration_mps2)};
    }

    const Engine& engine_;
    const Input& in_;
    double response_;
    /// Looked up beforehand: a look-up may throw, and a callback must not.
    decltype(&math_engine_motion_candidate_evaluate_f64) evaluate_;
    math_engine_context_t context_;
    Pursuit input_ = abi::in_frame<Pursuit>(frame_id);
    Proposal output_ = abi::versioned<Proposal>();
};

Vector<double> way_of(const Input& in) {
    return {in[x], in[y], in[z]};
}

void plot_distance(const char* name, const std::vector<State>& path, const Input& in,
                   Findings& findings) {
    if (in[primary_gain] != 1) {
        return;
    }
    const Chart chart{"Steering in closed loop",
                      "Distance from the target",
                      "Both gains are 1 and the desired distance is 2 m. The spring and "
                      "encirclement should settle on the dashed line; "
                      "avoidance should turn a head-on pair back well above zero.",
                      {"time (s)"},
                      {"distance (m)"}};
    Series series{name};
    for (std::size_t i = 0;
         i < path.size() && i <= 100 && norm(path[i].position) < 4 * in[distance]; ++i) {
        series.points.push_back({static_cast<double>(i) / 8, norm(path[i].position)});
    }
    findings.plot(chart, series);
    findings.plot(chart,
                  {"desired distance", {{0, in[distance]}, {12.5, in[distance]}}, Stroke::guide});
}

void judge_spring(const Engine& engine, const Input& in, Findings& findings) {
    Loop loop(engine, in, MATH_ENGINE_MOTION_CANDIDATE_SPRING);
    for (const double share : {1 + 4 * in[offset], in[offset]}) {
        const auto path = loop.run({share * in[distance] * way_of(in)}, 60);
        if (findings.holds("status", !path.empty())) {
            findings.within("settles", std::abs(norm(path.back().position) / in[distance] - 1),
                            1e-6, "distance");
            findings.within("settles", norm(path.back().velocity),
                            1e-6 * std::sqrt(in[primary_gain]) * in[distance], "speed");
            plot_distance("spring", path, in, findings);
        }
    }
}

void judge_avoidance(const Engine& engine, const Input& in, Findings& findings) {
    const Vector<double> way = way_of(in);
    const auto path = Loop(engine, in, MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE, 2)
                          .run({1.25 * in[distance] * way, -in[speed] * way}, 16);
    if (!findings.holds("status", !path.empty())) {
        return;
    }
    // With no damping, the pair's spring of stiffness 2 k1 would stop it at this depth.
    const double depth = in[speed] / std::sqrt(2 * in[primary_gain]);
    for (const State& state : path) {
        findings.at_least("apart", dot(state.position, way), in[distance] - depth);
    }
    findings.holds("parts", dot(path.back().position, way) > in[distance] &&
                                dot(path.back().velocity, way) > 0);
    plot_distance("avoidance", path, in, findings);
}

void judge_encirclement(const Engine& engine, const Input& in, Findings& findings) {
    const Vector<double> way = way_of(in);
    const Vector<double> across = unit(cross(way, Vector<double>{0.6, 0.8, 0}));
    const Vector<double> up = cross(way, across);
    const double d0 = in[distance];
    const double orbital_speed = std::sqrt(in[primary_gain]) * d0;
    const std::array<std::pair<const char*, State>, 4> starts{{
        {"from_rest", {(1 + 4 * in[offset]) * d0 * way}},
        {"from_inside", {in[offset] * d0 * way, in[speed] * way}},
        {"from_inside", {}},
        {"from_out_of_plane",
         {d0 * (way + 2 * in[offset] * up), orbital_speed * across + in[speed] * up}},
    }};
    Loop loop(engine, in, MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT);
    for (const auto& [claim, start] : starts) {
        const auto path = loop.run(start, 60);
        if (!findings.holds("status", !path.empty())) {
            continue;
        }
        const State& end = path.back();
        const State& earlier = path[path.size() - 20];
        constexpr double limit = 1e-4; // RK4's own error, at 8 steps in a radian, is a tenth of it.
        findings.within(claim, std::abs(norm(end.position) / d0 - 1), limit, "radius");
        findings.within(claim, std::abs(norm(end.velocity) / orbital_speed - 1), limit, "speed");
        findings.within(
            claim,
            norm(cross(end.position, end.velocity) - cross(earlier.position, earlier.velocity)),
            limit * d0 * orbital_speed, "plane");
        plot_distance("encirclement", path, in, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    const auto add = [&](const std::string& id, std::vector<Claim> claims, auto judge) {
        claims.push_back({"status", "Every evaluation and every step of the loop succeeds."});
        studies.push_back({.id = "steering.closed_loop." + id,
                           .subject = "Steering in closed loop",
                           .claims = claims,
                           .cases = {.quick = 6, .standard = 150, .deep = 900},
                           .fields = {"mode", "primary_gain", "secondary_gain", "desired_distance",
                                      "speed", "offset", "x", "y", "z"},
                           .draw = draw,
                           .judge = judge});
    };
    add("spring",
        {{"settles", "From nearer or farther, a damped spring comes to rest at the desired "
                     "distance, within 1e-6."}},
        judge_spring);
    add("avoidance",
        {{"apart", "A head-on pair that closes at v, up to sqrt(k1) d0, never comes nearer than d0 "
                   "- v / sqrt(2 k1)."},
         {"parts", "The pair then moves apart, beyond the desired distance."}},
        judge_avoidance);
    add("encirclement",
        {{"from_rest", "From rest, encirclement reaches its circle and its speed, within 1e-4."},
         {"from_inside", "So it does from inside the circle, and from the target itself."},
         {"from_out_of_plane",
          "So it does from a start that leaves the plane, and its new plane then stays fixed."}},
        judge_encirclement);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::closed_loop_claims
