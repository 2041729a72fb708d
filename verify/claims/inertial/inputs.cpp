// What the inertial step is given: principal axes from a tensor, and the ready-made loads.
#include "verify/claims/inertial/flight.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::inertial::inputs_claims {
namespace {

using Extended = Vector<long double>;

/// The entries, in the order of the ABI's struct.
std::array<long double, 6> tensor_of(const PrincipalBody& body) {
    const auto column = [&](const Extended& axis) {
        return body.angular_momentum(RigidState<long double>{.spin = axis});
    };
    const Extended x = column({1, 0, 0}), y = column({0, 1, 0}), z = column({0, 0, 1});
    return {x.x, y.y, z.z, x.y, x.z, y.z};
}

void judge_tensor(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    PrincipalBody body = draw_body(random);
    body.moments = std::ldexp(1, random.integer(-900, 900)) * body.moments;
    std::array<double, 6> entries{body.moments.x, body.moments.y, body.moments.z};
    const bool diagonal = random.chance(0.2);
    if (diagonal) {
        std::swap(entries[2], entries[random.below(3)]);
        std::swap(entries[1], entries[random.below(2)]);
    } else {
        std::ranges::transform(tensor_of(body), entries.begin(),
                               [](long double x) { return static_cast<double>(x); });
    }

    const auto tensor = std::bit_cast<math_engine_inertia_f64_t>(entries);
    math_engine_mass_properties_f64_t found{};
    if (!findings.holds("status",
                        ENGINE_FUNCTION(engine, math_engine_mass_properties_f64_from_tensor)(
                            body.mass, &tensor, &found) == abi::ok)) {
        return;
    }
    findings.result(found);
    const auto& [a, b, c] = found.principal_moments_kg_m2;
    const auto axes = Quaternion<double>::from(found.principal_axes);
    findings.holds("form", found.mass_kg == body.mass && a <= b && b <= c &&
                               std::abs(norm(axes) - 1) <= 8 * unit_roundoff);
    findings.holds("form", !diagonal || same_bits(Vector<double>{a, b, c}, body.moments),
                   "a diagonal tensor");
    const std::array<long double, 6> rebuilt = tensor_of({1, {a, b, c}, axes});
    for (std::size_t i = 0; i < entries.size(); ++i) {
        findings.within("tensor", static_cast<double>(std::abs(rebuilt[i] - entries[i]) / c),
                        32 * unit_roundoff);
    }
}

/// The descriptions have no mass or inertia of their own.
void judge_loads(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const PrincipalBody body = draw_body(random);
    const math_engine_mass_properties_f64_t properties = properties_of(body);
    const RigidState<double> start{
        {}, draw_vector(random, 40), draw_orientation(random), draw_vector(random, 100)};
    const abi::State state = to_motion_state(start.components());
    const RigidState<long double> y = extended(start);
    const auto compare = [&](const char* claim, math_engine_load_f64_fn load, void* description,
                             const Load<long double>& exact, double force_terms,
                             double torque_terms) {
        abi::Vec3 force{};
        abi::Vec3 torque{};
        if (findings.holds("status",
                           load(0, &state, &properties, description, &force, &torque) == abi::ok)) {
            findings.result(force, torque);
            findings.within(claim, static_cast<double>(norm(Extended::from(force) - exact.force)),
                            32 * unit_roundoff * force_terms, "the force");
            findings.within(claim, static_cast<double>(norm(Extended::from(torque) - exact.torque)),
                            32 * unit_roundoff * torque_terms, "the torque");
        }
    };

    const Vector<double> thrust = draw_vector(random, 10);
    const Vector<double> twist = draw_vector(random, 10);
    const double weight = body.mass * norm(baseball.gravity);
    auto rocket = abi::in_frame<math_engine_rigid_body_f64_t>(frame_id);
    rocket.gravity_mps2 = to_vec3(baseball.gravity);
    rocket.body_force_n = to_vec3(thrust);
    rocket.body_torque_nm = to_vec3(twist);
    compare("rigid_body", ENGINE_FUNCTION(engine, math_engine_rigid_body_load_f64), &rocket,
            {body.mass * Extended::from(baseball.gravity) +
                 rotate(unit(y.orientation), Extended::from(thrust)),
             rotate(unit(y.orientation), Extended::from(twist))},
            weight + norm(thrust), norm(twist));

    reference::dynamics::Projectile ball = baseball;
    ball.mass = body.mass;
    auto projectile = abi::in_frame<math_engine_projectile_f64_t>(frame_id);
    projectile.gravity_mps2 = to_vec3(ball.gravity);
    projectile.fluid_density_kg_per_m3 = ball.density;
    projectile.reference_area_m2 = ball.area;
    projectile.characteristic_length_m = ball.reference_length;
    projectile.spin_decay_per_second = ball.spin_decay_rate;
    projectile.coefficients = {ball.coefficients.drag, 0, ball.coefficients.magnus};
    const double speed = norm(start.velocity);
    const double air =
        ball.density * ball.area * speed * (speed + ball.reference_length * norm(start.spin));
    compare("projectile", ENGINE_FUNCTION(engine, math_engine_projectile_load_f64), &projectile,
            {body.mass * ball(0.0L, y).linear, -ball.spin_decay_rate * body.angular_momentum(y)},
            weight + air, ball.spin_decay_rate * body.moments.z * norm(start.spin));
}

void add_studies(std::vector<Study>& studies) {
    const Claim status{"status", "A valid call succeeds."};
    studies.push_back({.id = "inertial.tensor",
                       .subject = "Mass properties and loads",
                       .claims = {status,
                                  {"form", "The moments ascend and the axes have unit length. A "
                                           "diagonal tensor's moments are its entries."},
                                  {"tensor", "The moments and axes give back each entry of the "
                                             "tensor within 32 u of the largest moment."}},
                       .cases = {2'000, 20'000, 2'000'000},
                       .fields = {"seed"},
                       .draw = draw_seed,
                       .judge = judge_tensor,
                       .since = since});
    studies.push_back(
        {.id = "inertial.loads",
         .subject = "Mass properties and loads",
         .claims = {status,
                    {"rigid_body",
                     "The rigid body's load is the header's, within 32 u of its terms."},
                    {"projectile",
                     "The projectile's load is the header's, within 32 u of its terms."}},
         .cases = {1'000, 10'000, 1'000'000},
         .fields = {"seed"},
         .draw = draw_seed,
         .judge = judge_loads,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::inertial::inputs_claims
