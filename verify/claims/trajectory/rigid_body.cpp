// The ready-made rigid body, against the reference's and against the laws of conservation.
#include <algorithm>
#include <cmath>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::rigid_body_claims {
namespace {

using reference::dynamics::RigidBody;

math_engine_rigid_body_f64_t describe(const RigidBody& model) {
    auto body = abi::in_frame<math_engine_rigid_body_f64_t>(frame_id);
    body.gravity_mps2 = to_vec3(model.gravity);
    body.body_force_n = to_vec3(model.force);
    body.body_torque_nm = to_vec3(model.torque);
    body.mass_kg = model.mass;
    const auto& [x, y, z] = model.inertia;
    body.inertia_kg_m2 = {x.x, y.y, z.z, x.y, x.z, y.z};
    return body;
}

enum Field { size, mass, xx, yy, zz, xy, xz, yz, force, torque = force + 3, gravity = torque + 3 };

/// By Gershgorin's theorem the principal moments lie between 0.2 and 3.8 times the size.
constexpr double least_moment = 0.2;
constexpr double greatest_moment = 3.8;

Input draw(Random& random, std::uint64_t /*index*/) {
    Input in{
        std::ldexp(1.0, random.chance(0.5) ? random.integer(-8, 8) : random.integer(-400, 400)),
        random.uniform(0.1, 10)};
    const double skew = random.chance(0.2) ? 0 : 0.4;
    for (std::size_t i = xx; i < gravity + 3; ++i) {
        in.push_back(i < xy      ? random.uniform(1, 3)
                     : i < force ? random.uniform(-skew, skew)
                                 : random.uniform(-5, 5));
    }
    return with_random_state(random, in);
}

/// Mass, inertia and load all carry the size, which therefore changes no acceleration.
RigidBody body_of(const Input& in) {
    const auto sized = [&](std::size_t x, std::size_t y, std::size_t z) {
        return in[size] * Vector<double>{in[x], in[y], in[z]};
    };
    return {in[size] * in[mass],
            {sized(xx, xy, xz), sized(xy, yy, yz), sized(xz, yz, zz)},
            sized(force, force + 1, force + 2),
            sized(torque, torque + 1, torque + 2),
            {in[gravity], in[gravity + 1], in[gravity + 2]}};
}

void judge_force(const Engine& engine, const Input& in, Findings& findings) {
    const RigidBody model = body_of(in);
    math_engine_rigid_body_f64_t body = describe(model);
    if (engine.has("math_engine_rigid_body_f64_validate")) {
        findings.holds("status", ENGINE_FUNCTION(engine, math_engine_rigid_body_f64_validate)(
                                     &body) == MATH_ENGINE_STATUS_OK);
    }
    const Problem problem = started_from(Problem::rigid("Body", model, {}, 0), in);
    const Vector<double> spin = RigidState<double>::from(problem.start).spin;
    judge_accelerations(
        ENGINE_FUNCTION(engine, math_engine_rigid_body_acceleration_f64), &body, problem,
        16 * unit_roundoff * (norm(model.gravity) + norm(model.force) / model.mass),
        16 * unit_roundoff * (norm(model.torque) / in[size] + greatest_moment * dot(spin, spin)) /
            least_moment,
        findings);
}

/// Returns the relative drift of energy and of angular momentum at each sample of a free tumble.
std::array<Series, 2> tumble(const Integrator& integrator, const Engine& engine,
                             const RigidBody& model, const Problem& problem, Findings& findings) {
    constexpr double tolerance = 1e-10;
    math_engine_rigid_body_f64_t body = describe(model);
    Trajectory trajectory(engine, integrator, problem, tolerance);
    trajectory.use_force(ENGINE_FUNCTION(engine, math_engine_rigid_body_acceleration_f64), &body);
    trajectory.sample_evenly(50);
    std::array<Series, 2> drifts{{{std::string("energy, ") + integrator.name},
                                  {std::string("angular momentum, ") + integrator.name}}};
    if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK)) {
        return drifts;
    }
    auto start = RigidState<double>::from(problem.start);
    start.orientation = unit(start.orientation);
    const double energy = model.rotational_energy(start);
    const Vector<double> momentum = model.angular_momentum(start);
    const double allowance = tolerance * (1 + 1 / norm(start.spin)) *
                             static_cast<double>(trajectory.result.accepted_step_count);
    for (std::size_t i = 0; energy > 0 && i < trajectory.samples.size(); ++i) {
        const RigidState<double> now = to_rigid_state(trajectory.samples[i]);
        drifts[0].points.push_back(
            {trajectory.sample_times[i], std::abs(model.rotational_energy(now) / energy - 1)});
        drifts[1].points.push_back({trajectory.sample_times[i],
                                    norm(model.angular_momentum(now) - momentum) / norm(momentum)});
        findings.within("energy", drifts[0].points.back().y, 4 * allowance);
        findings.within("momentum", drifts[1].points.back().y, 4 * allowance);
    }
    return drifts;
}

void judge_conservation(const Engine& engine, const Input& in, Findings& findings) {
    const RigidBody model{.inertia = body_of(in).inertia};
    for (const Integrator& integrator : adaptive_integrators) {
        tumble(integrator, engine, model, started_from(top(), in), findings);
    }
}

void judge_top(const Engine& engine, const Input& /*in*/, Findings& findings) {
    for (const Integrator& integrator : adaptive_integrators) {
        for (const Series& drift :
             tumble(integrator, engine, free_top, top().lasting(200), findings)) {
            findings.plot({"Trajectories",
                           "What a free body conserves",
                           "The Top under the ready-made rigid body, at a tolerance of 1e-10. "
                           "Neither quantity should change; an adaptive method lets both drift in "
                           "proportion to time.",
                           {"time (s)"},
                           {"relative change", true}},
                          drift);
        }
    }
}

void add_studies(std::vector<Study>& studies) {
    const char* subject = "Ready-made rigid body";
    const Claim status{"status", "A valid body is accepted, at sizes from 2^-400 to 2^400."};
    const auto fields = with_state_fields({"size", "mass", "xx", "yy", "zz", "xy", "xz", "yz",
                                           "force_x", "force_y", "force_z", "torque_x", "torque_y",
                                           "torque_z", "gravity_x", "gravity_y", "gravity_z"});
    studies.push_back(
        {.id = "forces.rigid_body.value",
         .subject = subject,
         .claims =
             {status,
              {"linear",
               "The linear acceleration is the reference's within 16 roundings of its terms."},
              {"angular",
               "So is the angular one, in the world's frame, for a full inertia tensor."}},
         .cases = {.quick = 300, .standard = 8'000, .deep = 40'000},
         .fields = fields,
         .draw = draw,
         .judge = judge_force});
    const std::vector<Claim> conserved{
        status,
        {"energy",
         "A free body keeps its energy within 4 times the sum of its substeps' tolerances."},
        {"momentum", "It keeps its angular momentum, as a vector in the world's frame, as well."}};
    studies.push_back({.id = "forces.rigid_body.free",
                       .subject = subject,
                       .claims = conserved,
                       .cases = {.quick = 6, .standard = 200, .deep = 1'000},
                       .fields = fields,
                       .draw = draw,
                       .judge = judge_conservation});
    studies.push_back({.id = "forces.rigid_body.top",
                       .subject = subject,
                       .claims = conserved,
                       .judge = judge_top});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::rigid_body_claims
