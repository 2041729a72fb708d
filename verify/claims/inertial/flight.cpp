#include "verify/claims/inertial/flight.hpp"

namespace verify::inertial {
namespace {

abi::Status apply_law(double time, const abi::State* state,
                      const math_engine_mass_properties_f64_t* /*properties*/, void* law,
                      abi::Vec3* out_force, abi::Vec3* out_torque) {
    const Load<double> load = (*static_cast<LoadLaw*>(law))(time, to_rigid_state(*state));
    *out_force = to_vec3(load.force);
    *out_torque = to_vec3(load.torque);
    return abi::ok;
}

} // namespace

math_engine_mass_properties_f64_t properties_of(const PrincipalBody& body) {
    auto properties = abi::versioned<math_engine_mass_properties_f64_t>();
    properties.mass_kg = body.mass;
    properties.principal_moments_kg_m2 = to_vec3(body.moments);
    properties.principal_axes = {body.axes.w, body.axes.v.x, body.axes.v.y, body.axes.v.z};
    return properties;
}

PrincipalBody draw_body(Random& random) {
    const auto share = [&] {
        return random.pick(std::array{0.0, 1.0, random.uniform(), random.uniform(),
                                      random.uniform(),
                                      std::ldexp(random.uniform(), -random.integer(0, 50))});
    };
    const double middle = std::ldexp(random.uniform(1, 2), random.integer(-60, 60));
    const double thin = std::ldexp(random.uniform(1, 2), -random.integer(1, 20));
    const double least = middle * (random.chance(0.5) ? thin : 1 - 0.9 * share());
    // No moment exceeds the sum of the other two.
    return {std::ldexp(random.uniform(1, 2), random.integer(-20, 20)),
            {least, middle, middle + least * share()},
            random.chance(0.3) ? Quaternion<double>{1, {}} : draw_orientation(random)};
}

Vector<double> draw_vector(Random& random, double size) {
    return {size * random.uniform(-1, 1), size * random.uniform(-1, 1),
            size * random.uniform(-1, 1)};
}

Quaternion<double> draw_orientation(Random& random) {
    return unit(Quaternion<double>{random.uniform(-1, 1), draw_vector(random, 1)});
}

Input draw_seed(Random& random, std::uint64_t /*index*/) {
    return {static_cast<double>(random.bits() >> 11)};
}

RigidState<long double> extended(const RigidState<double>& state) {
    using Extended = Vector<long double>;
    return {Extended::from(state.position),
            Extended::from(state.velocity),
            {state.orientation.w, Extended::from(state.orientation.v)},
            Extended::from(state.spin)};
}

Claim status_claim() {
    return {"status", "A valid step succeeds."};
}

Flight::Flight(const Engine& engine, const PrincipalBody& body, std::span<const double> start,
               LoadLaw law)
    : state(to_motion_state(start)), step_(ENGINE_FUNCTION(engine, math_engine_inertial_step_f64)),
      properties_(properties_of(body)), law_(std::move(law)) {}

abi::Status Flight::step(double seconds) {
    const abi::Context context = abi::default_context(MATH_ENGINE_MODE_GAME_FAST);
    auto request = abi::versioned<math_engine_integrator_step_request_f64_t>();
    auto result = abi::versioned<math_engine_integrator_step_result_f64_t>();
    request.method = MATH_ENGINE_INERTIAL_SPLITTING_F64;
    request.requested_step_seconds = seconds;
    request.local_start_seconds = time_;
    time_ += seconds;
    const abi::State before = state;
    return step_(apply_law, &law_, &properties_, &before, &request, &context, &state, &result);
}

bool Flight::march(std::uint64_t steps, double seconds, Findings& findings) {
    abi::Status status = abi::ok;
    for (std::uint64_t i = 0; i < steps && status == abi::ok; ++i) {
        status = step(seconds);
    }
    return findings.holds("status", status == abi::ok);
}

} // namespace verify::inertial
