// Method 6 takes the rotation out of the state that it integrates. These are the motions in which
// that shortcut could go wrong and not know it.
#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::fast_spin_claims {
namespace {

using reference::dynamics::RigidBody;

constexpr double allowances = 10;

Problem hazard(std::size_t index) {
    const auto inertia = [](double x, double y, double z) {
        return std::array<Vector<double>, 3>{{{x, 0, 0}, {0, y, 0}, {0, 0, z}}};
    };
    const auto compass = []<class T>(const T&, const RigidState<T>& y) {
        return Acceleration<T>{
            .angular = cross(rotate(y.orientation, Vector<T>{1, 0, 0}), Vector<T>{0, 3, 4})};
    };
    const auto swept = []<class T>(const T&, const RigidState<T>& y) {
        return Acceleration<T>{.angular = cross(Vector<T>{0.5, 0, 0}, y.spin)};
    };
    const auto braked = []<class T>(const T&, const RigidState<T>&) {
        return Acceleration<T>{.angular = {0, 0.01, -60}};
    };
    switch (index) {
    case 0:
        return Problem::rigid("A slowly precessing spin", swept, {.spin = {0, 3, 40}}, 0.5);
    case 1:
        return Problem::rigid("A spin that reverses", braked, {.spin = {0, 0, 30}}, 1);
    case 2:
        return Problem::rigid(
            "An off-axis thruster",
            RigidBody{.inertia = inertia(2, 2, 3), .force = {5, 0, 1}, .torque = {0, 0.5, 0}},
            {.spin = {0, 0, 40}}, 0.5);
    case 3:
        return Problem::rigid("A flip about the middle axis",
                              RigidBody{.inertia = inertia(1, 2, 3)}, {.spin = {0.1, 20, 0}}, 0.6);
    case 4:
        return Problem::rigid("A slight wobble", RigidBody{.inertia = inertia(2, 2, 3)},
                              {.spin = {1e-5, 0, 40}}, 0.5);
    default:
        return Problem::rigid("A spinning compass needle", compass, {.spin = {0, 0, 50}}, 0.5);
    }
}

void judge_hazard(const Engine& engine, const Input& in, Findings& findings) {
    const Problem problem = hazard(static_cast<std::size_t>(in[0]));
    const Solution truth = problem.solve();
    Series curve{problem.name, {}, Stroke::marked_line};
    for (const double tolerance : {1e-4, 1e-6, 1e-8, 1e-10, 1e-12}) {
        Trajectory trajectory(engine, dormand_prince_853, problem, tolerance);
        trajectory.sample_evenly(7);
        if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK)) {
            return;
        }
        for (std::size_t i = 0; i < trajectory.samples.size(); ++i) {
            findings.within("accurate",
                            share_of_allowance(trajectory, components_of(trajectory.samples[i]),
                                               truth.at(trajectory.sample_times[i])),
                            allowances, problem.name);
        }
        findings.result(trajectory.end);
        curve.points.push_back(
            {tolerance, largest_error(trajectory.state(), truth.at(problem.duration))});
    }
    const Chart chart{"Trajectories",
                      "Dormand-Prince 8(5,3) where spin is dangerous",
                      "Bodies that turn at 20 to 50 rad/s about an axis that moves, or under a "
                      "load that turns with them. Each error should follow the dashed line down.",
                      {"absolute and relative tolerance", true},
                      {"largest true error at the end (SI units)", true}};
    findings.plot(chart, curve);
    findings.plot(chart, {"error = tolerance", {{1e-12, 1e-12}, {1e-4, 1e-4}}, Stroke::guide});
}

enum Field { tolerance, rate, thrust, duration };

/// Often a whole number of turns, or of turns between stages, so that they could all see one face.
Input draw_thruster(Random& random, std::uint64_t /*index*/) {
    const double seconds = std::ldexp(1.0, random.integer(-3, 3));
    const double turns = random.pick(
        std::array{random.uniform(0, 100), static_cast<double>(random.integer(1, 100)), 60.0});
    return {std::ldexp(1.0, random.integer(-36, -16)), 2 * std::numbers::pi * turns / seconds,
            std::ldexp(random.uniform(1, 2), random.integer(-24, 6)), seconds};
}

/// A steady spin about z with a thruster along the body's x, which has a closed form.
void judge_thruster(const Engine& engine, const Input& in, Findings& findings) {
    const auto law = [push = in[thrust]]<class T>(const T&, const RigidState<T>& y) {
        return Acceleration<T>{rotate(y.orientation, Vector<T>{push, 0, 0})};
    };
    Trajectory trajectory(engine, dormand_prince_853,
                          Problem::rigid("Thruster", law, {.spin = {0, 0, in[rate]}}, in[duration]),
                          in[tolerance]);
    trajectory.sample_evenly(3);
    if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    for (std::size_t i = 0; i < trajectory.samples.size(); ++i) {
        const Term w = in[rate];
        const Term angle = w * trajectory.sample_times[i];
        const Term speed = in[thrust] / w;
        const RigidState<Term> exact{(speed / w) *
                                         Vector<Term>{1 - cos(angle), angle - sin(angle), 0},
                                     speed * Vector<Term>{sin(angle), 1 - cos(angle), 0},
                                     {cos(angle / 2), {0, 0, sin(angle / 2)}},
                                     {0, 0, w}};
        findings.within("accurate",
                        share_of_allowance(trajectory, components_of(trajectory.samples[i]),
                                           values_of(exact.components())),
                        allowances);
    }
}

void judge_cost(const Engine& engine, const Input& /*in*/, Findings& findings) {
    // The Magnus force is kept as it is, so that the flight is the same at every spin.
    const auto evaluations = [&](const Integrator& integrator, double faster) {
        auto air = baseball;
        air.coefficients.magnus /= faster;
        auto start = RigidState<double>::from(ball().start);
        start.spin = faster * start.spin;
        Driver driver(engine, integrator, Problem::rigid("Ball", air, start, 3));
        findings.holds("status", driver.step(3) == MATH_ENGINE_STATUS_OK);
        return static_cast<double>(driver.evaluations);
    };
    const double as_batted = evaluations(dormand_prince_853, 1);
    findings.within("cheap", as_batted, evaluations(dormand_prince_54, 1) / 100, "the Ball");
    findings.within("cheap", evaluations(dormand_prince_853, 16), 1.5 * as_batted,
                    "16 times its spin");
    const auto coasting = [&](double rate) {
        auto start = RigidState<double>::from(ball().start);
        start.spin = {0, 0, rate};
        Driver driver(engine, dormand_prince_853, pushed({}, start, 8));
        findings.holds("status", driver.step(8) == MATH_ENGINE_STATUS_OK);
        return static_cast<double>(driver.evaluations);
    };
    for (const double rate : {0.5, 1.0, 2.0, 64.0}) {
        findings.within("free", coasting(rate), coasting(0), "a constant spin");
    }
    for (const double faster : {0x1p-10, 1.0, 16.0, 256.0}) {
        findings.figure({fmt::format("evaluations for the Ball at {:.3g} times its spin", faster),
                         evaluations(dormand_prince_853, faster)});
    }
}

void add_studies(std::vector<Study>& studies) {
    const std::string subject = dormand_prince_853.subject();
    const std::string id = std::string("dynamics.") + dormand_prince_853.id;
    const Claim status{"status", "A valid step succeeds."};
    studies.push_back(
        {.id = id + ".hazards",
         .subject = subject,
         .claims = {status,
                    {"accurate", "A precessing, reversing, tumbling or wobbling body, and one "
                                 "whose load depends on its orientation, "
                                 "stay within 10 times the sum of their substeps' tolerances."}},
         .cases = {.quick = 6, .standard = 6, .deep = 6},
         .judge = judge_hazard});
    studies.push_back(
        {.id = id + ".thruster",
         .subject = subject,
         .claims = {status,
                    {"accurate", "So does a spinning body with a thruster, strong or faint, over "
                                 "up to 100 turns, whole numbers of them too."}},
         .cases = {.quick = 30, .standard = 1'000, .deep = 5'000},
         .fields = {"tolerance", "spin", "thrust", "duration"},
         .draw = draw_thruster,
         .judge = judge_thruster});
    studies.push_back(
        {.id = id + ".steady_spin",
         .subject = subject,
         .claims =
             {status,
              engine_claim("cheap",
                           "At 1e-9 the Ball takes at most a hundredth of the evaluations of "
                           "Dormand-Prince 5(4), and 16 times its spin adds at most half again."),
              engine_claim(
                  "free",
                  "With no load, a spinning body takes no more evaluations than a still one.")},
         .judge = judge_cost});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::fast_spin_claims
