// What each rigid method makes of a game's 60 frames a second. A fixed step returns OK however
// wrong it is, so these figures are the warning that its status cannot give.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::frame_rate_claims {
namespace {

constexpr double frame = 1.0 / 60;

/// Marches a fixed method's twin beside it, to show that the error is the method's own.
Driver play(const Integrator& integrator, const Engine& engine, const Problem& problem,
            std::uint64_t frames, Findings& findings) {
    Driver driver(engine, integrator, problem);
    reference::dynamics::Stepper stepper(problem.system);
    std::vector<double> twin = problem.start;
    for (std::uint64_t i = 0; i < frames; ++i) {
        if (!findings.holds("status", driver.step(frame) == MATH_ENGINE_STATUS_OK,
                            integrator.name)) {
            break;
        }
        if (!integrator.adaptive()) {
            const auto exact = stepper
                                   .rigid(integrator.twin, driver.result.local_start_seconds,
                                          driver.result.accepted_step_seconds, twin)
                                   .state;
            findings.within("truncation", largest_error(driver.state(), exact), 1e-9,
                            integrator.name);
            twin = nearest(exact);
        }
    }
    return driver;
}

std::string length_text(double metres) {
    return metres >= 0.01   ? fmt::format("{:.2g} cm", metres * 100)
           : metres >= 1e-5 ? fmt::format("{:.2g} mm", metres * 1000)
                            : fmt::format("{:.1e} m", metres);
}

void advise(Findings& findings) {
    const Table table{advice_section,
                      "Where to start",
                      "The measurements behind this advice are in the next table, and in the "
                      "charts of error and energy.",
                      {"You need", "Choose", "Because"}};
    findings.row(table, {"A game loop", "The inertial step",
                         "It is of second order, and keeps the energy and angular momentum of a "
                         "free body, even a thin one that spins fast."});
    findings.row(table, {"A game loop of particles or spheres", "Velocity Verlet, by name",
                         "For one more evaluation than semi-implicit Euler, which AUTO picks in "
                         "GAME_FAST, it is of second order."});
    findings.row(table,
                 {"Orbits or springs for a very long time", "Velocity Verlet",
                  "Its energy error does not grow when the force depends on position alone."});
    findings.row(table, {"A known accuracy, or a body that spins fast", "Dormand-Prince 8(5,3)",
                         "It keeps to a tolerance, and a steady spin adds little to its cost."});
    findings.row(table,
                 {"A known accuracy in many short calls", "Dormand-Prince 5(4)",
                  "A call that fits in one substep costs it the fewest evaluations of the two."});
}

void judge(const Engine& engine, const Input& /*in*/, Findings& findings) {
    advise(findings);
    const Problem flight = ball();
    const Problem tumble = top();
    const Solution true_flight = flight.lasting(3.1).solve();
    const auto energy = [](const std::vector<double>& y) {
        return free_top.rotational_energy(RigidState<double>::from(y));
    };
    for (const Integrator& integrator : rigid_integrators) {
        const Driver first = play(integrator, engine, flight, 1, findings);
        const Driver flown = play(integrator, engine, flight, 180, findings);
        const Driver tumbled = play(integrator, engine, tumble, 1200, findings);
        const double degrees = errors_of(first.state(), true_flight.at(first.time())).attitude *
                               180 / std::numbers::pi;
        const double miss = errors_of(flown.state(), true_flight.at(flown.time())).position;
        const double gain = 100 * (energy(tumbled.state()) / energy(tumble.start) - 1);
        findings.figure({fmt::format("{}: the Ball's position after 3 s", integrator.name), miss,
                         "m", Better::lower, 1e-9});
        findings.figure({fmt::format("{}: the Ball's attitude after one frame", integrator.name),
                         degrees, "degrees", Better::lower, 1e-7});
        findings.figure({fmt::format("{}: the Top's energy after 20 s", integrator.name),
                         std::abs(gain), "%", Better::lower, 1e-7});
        findings.row({advice_section,
                      "At 60 frames a second, a fixed step can return OK and be far wrong",
                      "Every step below returned OK. The Ball is a batted baseball that turns 250° "
                      "in a frame; the Top tumbles freely, "
                      "so its energy should not change. The adaptive methods run at PC_PRECISION's "
                      "tolerance of 1e-9.",
                      {"Method", "Ball: position error after 3 s",
                       "Ball: attitude error after one frame", "Top: energy gained in 20 s",
                       "Evaluations a frame: Ball", "Evaluations a frame: Top"}},
                     {integrator.name, length_text(miss),
                      fmt::format("{:.{}g}°", degrees, degrees < 100 ? 2 : 3),
                      fmt::format("{:+.2g}%", gain),
                      fmt::format("{:.0f}", static_cast<double>(flown.evaluations) / 180),
                      fmt::format("{:.0f}", static_cast<double>(tumbled.evaluations) / 1200)});
    }
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "dynamics.frame_rate",
         .subject = "Rigid steps at 60 frames a second",
         .claims = {{"status", "Every frame of the Ball and the Top succeeds."},
                    {"truncation", "A fixed method stays within 1e-9 of its twin in MPFR, so its "
                                   "error is the method's own and not rounding."}},
         .cases = {.quick = 0},
         .judge = judge});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::frame_rate_claims
