// A thin rod at 60 frames a second: for a million steps, and beside the other fixed steps.
#include "verify/claims/inertial/flight.hpp"

#include <fmt/format.h>

#include <numbers>

namespace verify::inertial::rod_claims {
namespace {

/// The second is half a turn a step, where a plain splitting resonates. Then come random ones.
Input draw_spin(Random& random, std::uint64_t index) {
    constexpr Vector<double> listed[] = {
        {300, 5, 0}, {60 * std::numbers::pi, 5, 0}, {30, 5, 0}, {100, 5, 0}, {170, 170, 170}};
    const Vector<double> spin = index < std::size(listed)
                                    ? listed[index]
                                    : random.uniform(0, 300) * unit(draw_vector(random, 1));
    return {spin.x, spin.y, spin.z};
}

void judge_million(const Engine& engine, const Input& in, Findings& findings) {
    constexpr std::uint64_t steps = 1'000'000;
    constexpr std::uint64_t stride = 25;
    const RigidState<double> start{.spin = {in[0], in[1], in[2]}};
    const Vector<double> momentum = rod.angular_momentum(start);
    Flight flight(engine, rod, start.components());
    double energy_error = 0;
    double momentum_error = 0;
    for (std::uint64_t i = 0; i < steps; i += stride) {
        if (!flight.march(stride, frame, findings)) {
            return;
        }
        const RigidState<double> now = flight.now();
        energy_error = std::max(
            energy_error, std::abs(rod.rotational_energy(now) / rod.rotational_energy(start) - 1));
        momentum_error =
            std::max(momentum_error, norm(rod.angular_momentum(now) - momentum) / norm(momentum));
    }
    findings.result(flight.state);
    findings.within("energy", energy_error, 1e-8);
    findings.within("momentum", momentum_error, 1e-8);
    findings.figure(
        {"the Rod's relative energy error in 1e6 steps", energy_error, "", Better::lower, 1e-9});
    findings.figure({"the Rod's relative momentum error in 1e6 steps", momentum_error, "",
                     Better::lower, 1e-9});
}

/// The Rod as a pendulum, whose weight has a moment of 1 N m.
void judge_swing(const Engine& engine, const Input& in, Findings& findings) {
    const auto shaft = [](const RigidState<double>& y) {
        return rotate(y.orientation, Vector<double>{1, 0, 0});
    };
    const auto energy = [&](const RigidState<double>& y) {
        return rod.rotational_energy(y) + shaft(y).z;
    };
    const RigidState<double> start{.spin = {in[0], 5, 0}};
    Flight flight(engine, rod, start.components(),
                  [&](double /*time*/, const RigidState<double>& y) {
                      return Load<double>{.torque = cross(shaft(y), Vector<double>{0, 0, -1})};
                  });
    double error = 0;
    for (int i = 0; i < 10'000 && flight.march(10, frame, findings); ++i) {
        error = std::max(error, std::abs(energy(flight.now()) / energy(start) - 1));
    }
    findings.within("energy", error, 0.005);
}

/// The error of the attitude after 1 s, at equal numbers of evaluations.
void judge_cost(const Engine& engine, const Input& in, Findings& findings) {
    const bool thin = in[0] == 0;
    const PrincipalBody body = thin ? rod : PrincipalBody{.moments = {1, 2, 3}};
    const Problem problem =
        problem_of(thin ? "Rod" : "Top", body, no_load,
                   {.spin = thin ? Vector<double>{100, 5, 0} : Vector<double>{1, 0.5, 1.5}}, 1);
    const std::vector<Wide> exact = problem.solve().at(problem.duration);
    const Integrator* const rivals[] = {&semi_implicit_euler, &rigid_verlet, &runge_kutta_4};
    std::vector<Series> curves{{"inertial splitting", {}, Stroke::marked_line}};
    for (const Integrator* rival : rivals) {
        curves.push_back({rival->name, {}, Stroke::marked_line});
    }
    for (std::uint64_t evaluations = 120; evaluations <= 7680; evaluations *= 2) {
        const auto cost = static_cast<double>(evaluations);
        Flight flight(engine, body, problem.start);
        if (!flight.march(evaluations / 2, 2 / cost, findings)) {
            return;
        }
        const double error = errors_of(flight.now().components(), exact).attitude;
        curves[0].points.push_back({cost, error});
        for (std::size_t i = 0; i < std::size(rivals); ++i) {
            const Integrator& rival = *rivals[i];
            const std::uint64_t steps = evaluations / rival.evaluations;
            Driver driver(engine, rival, problem);
            if (driver.march(steps, 1 / static_cast<double>(steps)) != abi::ok) {
                continue; // It has overflowed.
            }
            const double theirs = errors_of(driver.state(), exact).attitude;
            curves[i + 1].points.push_back({cost, theirs});
            if (rival.order <= 2 || (thin && evaluations <= 960)) {
                findings.within("better", error, theirs, rival.name);
            }
        }
    }
    findings.figure({fmt::format("the {}'s attitude after 60 frames", problem.name),
                     curves[0].points[0].y, "rad"});
    for (const Series& curve : curves) {
        findings.plot({"Error against cost",
                       problem.name + ": fixed steps, error against evaluations",
                       "One second with no torque. The leftmost point of the splitting is 60 "
                       "steps. Lower and further left is better; a missing point overflowed.",
                       {"evaluations of the force", true},
                       {"true error of the attitude (rad)", true}},
                      curve);
    }
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back({.id = "inertial.rod",
                       .subject = subject,
                       .claims = {status_claim(),
                                  {"energy", "In a million steps of 1/60 s at up to 300 rad/s, the "
                                             "Rod's energy changes by less than 1e-8 of itself."},
                                  {"momentum", "In those steps, its angular momentum in the world "
                                               "changes by less than 1e-8 of itself."}},
                       .cases = {1, 5, 100},
                       .fields = {"spin_x", "spin_y", "spin_z"},
                       .draw = draw_spin,
                       .judge = judge_million,
                       .since = since});
    studies.push_back(
        {.id = "inertial.swing",
         .subject = subject,
         .claims = {status_claim(),
                    {"energy", "Swinging as a pendulum and spinning at up to 300 rad/s, the Rod "
                               "keeps its whole energy within 0.5% for 100,000 steps of 1/60 s."}},
         .cases = {1, 4, 100},
         .fields = {"roll"},
         .draw = [](Random& random,
                    std::uint64_t index) { return Input{std::abs(draw_spin(random, index)[0])}; },
         .judge = judge_swing,
         .since = since});
    studies.push_back(
        {.id = "inertial.cost",
         .subject = subject,
         .claims = {status_claim(),
                    {"better", "At equal evaluations, the attitude of the Rod and the Top is truer "
                               "than by semi-implicit Euler or velocity Verlet, and the Rod's than "
                               "by RK4 at up to 16 evaluations a frame."}},
         .cases = {0, 2, 2},
         .judge = judge_cost,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::inertial::rod_claims
