// The inertial step in other units, and at the ends of binary64.
#include "verify/claims/inertial/flight.hpp"
#include "verify/oracles/contract/call.hpp"

namespace verify::inertial::extremes_claims {
namespace {

void judge_units(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const PrincipalBody body = draw_body(random);
    const RigidState<double> start{.orientation = draw_orientation(random),
                                   .spin = draw_vector(random, 100)};
    const Vector<double> torque = draw_vector(random, body.moments.x);
    const auto in_units = [&](double rate, double weight) {
        Flight flight(
            engine, {body.mass, weight * body.moments, body.axes},
            RigidState<double>{.orientation = start.orientation, .spin = rate * start.spin}
                .components(),
            [&](double /*time*/, const RigidState<double>& /*state*/) {
                return Load<double>{.torque = (weight * rate * rate) * torque};
            });
        flight.march(2, frame / rate, findings);
        RigidState<double> end = flight.now();
        end.spin = end.spin / rate;
        return end;
    };
    const double rate = std::ldexp(1, random.integer(-250, 250));
    const double weight = std::ldexp(1, random.integer(-300, 300));
    findings.holds("units", same_bits(in_units(rate, weight), in_units(1, 1)));
}

/// Damping brings a body here, through the range in which the squares of its spin underflow.
void judge_slow(const Engine& engine, const Input& in, Findings& findings) {
    const int exponent = -400 - static_cast<int>(in[0]);
    constexpr Vector<double> spin{1, 0.75, -0.5};
    Flight flight(engine, rod,
                  RigidState<double>{.spin = std::ldexp(1, exponent) * spin}.components());
    if (flight.march(1, frame, findings)) {
        const RigidState<double> end = flight.now();
        findings.within("slow", norm(std::ldexp(1, -exponent) * end.spin - spin), 8 * unit_roundoff,
                        "the spin");
        findings.within("slow", norm(std::ldexp(2 / frame, -exponent) * end.orientation.v - spin),
                        8 * unit_roundoff, "the turn");
    }
}

void judge_refusals(const Engine& engine, const Input& /*in*/, Findings& findings) {
    const math_engine_inertia_f64_t huge{DBL_MAX, DBL_MAX, DBL_MAX, DBL_MAX / 2, 0, 0};
    math_engine_mass_properties_f64_t properties = properties_of(rod);
    findings.holds("overflow",
                   ENGINE_FUNCTION(engine, math_engine_mass_properties_f64_from_tensor)(
                       1, &huge, &properties) == abi::overflow,
                   "a moment");

    const abi::Context context = abi::default_context(MATH_ENGINE_MODE_GAME_FAST);
    auto request = abi::versioned<math_engine_integrator_step_request_f64_t>();
    auto result = abi::versioned<math_engine_integrator_step_result_f64_t>();
    request.method = MATH_ENGINE_INERTIAL_SPLITTING_F64;
    request.requested_step_seconds = 1;
    auto body = abi::in_frame<math_engine_rigid_body_f64_t>(frame_id);
    const auto step = [&](const Vector<double>& spin) {
        const abi::State state = to_motion_state(RigidState<double>{.spin = spin}.components());
        abi::State next{};
        return ENGINE_FUNCTION(engine, math_engine_inertial_step_f64)(
            ENGINE_FUNCTION(engine, math_engine_rigid_body_load_f64), &body, &properties, &state,
            &request, &context, &next, &result);
    };
    findings.holds("overflow",
                   step({0.99e6, 0, 0}) == abi::ok && step({1.01e6, 0, 0}) == abi::overflow,
                   "a roll");
    findings.holds("overflow",
                   step({0, 0.99e6, 0}) == abi::ok && step({0, 1.01e6, 0}) == abi::overflow,
                   "a tumble");
    body.gravity_mps2.z = NAN;
    findings.holds("wording",
                   step({}) == abi::non_finite &&
                       contract::last_message(engine).find("gravity_mps2") != std::string::npos);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "inertial.units",
         .subject = subject,
         .claims = {status_claim(),
                    engine_claim("units", "Scaling the units of time and inertia by powers of two "
                                          "changes no bit of the motion.")},
         .cases = {500, 5'000, 500'000},
         .fields = {"seed"},
         .draw = draw_seed,
         .judge = judge_units,
         .since = since});
    studies.push_back(
        {.id = "inertial.slow",
         .subject = subject,
         .claims =
             {status_claim(),
              {"slow",
               "A spin from 2^-400 down to 2^-999 rad/s is kept, and turns the body, within 8 u."}},
         .cases = {600, 600, 600},
         .judge = judge_slow,
         .since = since});
    studies.push_back(
        {.id = "inertial.refusals",
         .subject = subject,
         .claims = {{"overflow", "A rotation just below 1e6 rad is taken. One just above it is "
                                 "OVERFLOW, as is a principal moment that no double holds."},
                    engine_claim("wording", "When a ready-made load refuses its description, the "
                                            "step's message names the field.")},
         .judge = judge_refusals,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::inertial::extremes_claims
