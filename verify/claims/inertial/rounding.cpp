// One inertial step of a random body, against its twin in MPFR and against what it must conserve.
#include "verify/claims/inertial/flight.hpp"

namespace verify::inertial::rounding_claims {
namespace {

constexpr Group position{"position", 0, 3}, velocity{"velocity", 3, 3},
    orientation{"orientation", 6, 4}, spin{"spin", 10, 3};

/// Each principal component of the spin is fast, slow or none, so that some bodies spin near an
/// axis.
RigidState<double> draw_state(Random& random, const PrincipalBody& body, double rate) {
    const auto component = [&] {
        return rate * random.uniform(-1, 1) *
               random.pick(std::array{1.0, 1.0, 1.0, 0.02, 1e-6, 1e-13, 0.0});
    };
    RigidState<double> state{draw_vector(random, 10), draw_vector(random, 10)};
    if (random.chance(0.8)) {
        state.orientation = draw_orientation(random);
    }
    state.spin = rotate(body.attitude(state.orientation),
                        Vector<double>{component(), component(), component()});
    return state;
}

void judge_twin(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const PrincipalBody body = draw_body(random);
    const double h = std::ldexp(random.uniform(1, 2), random.integer(-30, 10));
    const double rate = std::ldexp(1, random.integer(-8, 3)) / h;
    const RigidState<double> start = draw_state(random, body, rate);
    const double torque = random.pick(std::array{0.0, 0.01, 1.0}) * body.moments.x * rate / h;
    const Load<double> first{draw_vector(random, body.mass), draw_vector(random, torque)};
    const Load<double> second{draw_vector(random, body.mass), draw_vector(random, torque)};

    std::vector<double> shown;
    Flight flight(engine, body, start.components(), [&](double time, const RigidState<double>& y) {
        shown = y.components();
        return time == 0 ? first : second;
    });
    if (!flight.march(1, h, findings)) {
        return;
    }
    findings.result(flight.state);
    const auto twin = splitting_step(body, start.components(), h, first, second);

    // Each rotation's angle depends on the one before, so a large turn magnifies rounding.
    const double w = norm(start.spin) + h * torque / body.moments.x;
    const double turning = 32 * unit_roundoff * (1 + h * w) * (1 + h * w);
    const double speed = norm(start.velocity) + 2 * h;
    const auto compare = [&](const char* claim, std::span<const double> y,
                             std::span<const Wide> exact) {
        findings.within(claim, position.error(y, exact),
                        8 * unit_roundoff * (norm(start.position) + h * speed), position.name);
        findings.within(claim, velocity.error(y, exact), 8 * unit_roundoff * speed, velocity.name);
        findings.within(claim, orientation.error(y, exact), turning, orientation.name);
        findings.within(claim, spin.error(y, exact), turning * w, spin.name);
    };
    compare("state", flight.now().components(), twin.state);
    compare("shown", shown, twin.shown);
    const auto [a, alpha] = accelerations_of(flight.state);
    const double accelerations[] = {a.x, a.y, a.z, alpha.x, alpha.y, alpha.z};
    findings.within("accelerations", position.error(accelerations, twin.accelerations),
                    8 * unit_roundoff, "linear");
    findings.within("accelerations", velocity.error(accelerations, twin.accelerations),
                    turning * (w * w + torque / body.moments.x), "angular");
}

/// A bound on the scheme's rotation about x, which the one about z before it may have enlarged.
double largest_roll(const PrincipalBody& body, const RigidState<double>& y) {
    const auto [a, b, c] = body.moments;
    const double momentum = norm(body.angular_momentum(y));
    const double about_z = frame / 2 * (1 / b - 1 / c) * momentum;
    return frame * (norm(y.spin) + momentum * std::min(1.0, about_z) / a);
}

/// Up to 7,000 rad in a step, and also for moments that no real body has.
void judge_invariants(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    PrincipalBody body = draw_body(random);
    body.moments.z *= random.chance(0.8) ? 1 : random.uniform(1, 8);
    const double rate = std::ldexp(1, random.integer(-10, 12)) / frame;
    Flight flight(engine, body, draw_state(random, body, rate).components());
    for (int step = 0; step < 8; ++step) {
        const RigidState<long double> before = extended(flight.now());
        const bool may_overflow = largest_roll(body, flight.now()) > 1e6;
        const abi::Status status = flight.step(frame);
        findings.holds("status", status == abi::ok || (status == abi::overflow && may_overflow));
        if (status != abi::ok) {
            return;
        }
        const RigidState<long double> after = extended(flight.now());
        const Vector<long double> momentum = body.angular_momentum(before);
        const long double rounding =
            32 * unit_roundoff * std::max(norm(before.spin), norm(after.spin));
        findings.within("momentum",
                        static_cast<double>(norm(body.angular_momentum(after) - momentum)),
                        static_cast<double>(rounding * body.moments.z));
        findings.within("energy",
                        static_cast<double>(std::abs(body.rotational_energy(after) -
                                                     body.rotational_energy(before))),
                        static_cast<double>(rounding * norm(momentum)));
    }
    findings.result(flight.state);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "inertial.twin",
         .subject = subject,
         .claims = {status_claim(),
                    {"state",
                     "A step of any body is the same scheme's in MPFR, within 32 u (1 + turn)² of "
                     "the orientation and the spin, and 8 u of the translation's terms."},
                    {"shown", "The second evaluation sees the state that the header describes."},
                    {"accelerations", "The result has the accelerations of Newton's and Euler's "
                                      "equations under the last load."}},
         .cases = {500, 3'000, 300'000},
         .fields = {"seed"},
         .draw = draw_seed,
         .judge = judge_twin,
         .since = since});
    studies.push_back(
        {.id = "inertial.invariants",
         .subject = subject,
         .claims = {{"status", "A step succeeds unless one of its rotations may pass 1e6 rad."},
                    {"momentum", "With no torque, a step changes the angular momentum in the world "
                                 "by at most 32 u |ω| times the largest moment."},
                    {"energy", "With no torque, a step of up to 7,000 rad changes the energy by at "
                               "most 32 u |ω| |L|."}},
         .cases = {2'000, 20'000, 2'000'000},
         .fields = {"seed"},
         .draw = draw_seed,
         .judge = judge_invariants,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::inertial::rounding_claims
