// Energy over a million steps, under forces that depend on position alone.
#include <algorithm>
#include <cmath>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/published.hpp"

namespace verify::dynamics::energy_claims {
namespace {

constexpr std::uint64_t steps = 1'000'000;
constexpr std::uint64_t windows = 100;

bool symplectic(const Integrator& integrator) {
    return integrator.twin == Method::semi_implicit_euler || integrator.order == 2;
}

double twice_kinetic_energy(const std::vector<double>& y) {
    return y[3] * y[3] + y[4] * y[4] + y[5] * y[5];
}

double orbit_energy(const std::vector<double>& y) {
    return twice_kinetic_energy(y) / 2 - 1 / norm(Vector<double>{y[0], y[1], y[2]});
}

void judge_orbit(const Integrator& integrator, const Engine& engine, const Input& /*in*/,
                 Findings& findings) {
    constexpr double h = 0x1p-6;
    constexpr std::uint64_t stride = 5;
    Driver driver(engine, integrator, integrator.space.fit(orbit("Orbit", 0.5, steps * h)));
    driver.accept_every_substep();
    const double initial = orbit_energy(driver.state());
    Series drift{integrator.name};
    double largest = 0;
    for (std::uint64_t window = 0; window < windows; ++window) {
        Point point;
        for (std::uint64_t i = 0; i < steps / windows; i += stride) {
            if (!findings.holds("status", driver.march(stride, h) == MATH_ENGINE_STATUS_OK)) {
                return;
            }
            point = {driver.time(),
                     std::max(point.y, std::abs(orbit_energy(driver.state()) / initial - 1))};
        }
        drift.points.push_back(point);
        largest = std::max(largest, point.y);
    }
    if (symplectic(integrator)) {
        findings.within("bounded", largest, 1.01 * drift.points.front().y);
    }
    findings.result(largest);
    findings.figure({"relative energy error in 1e6 steps", largest});
    findings.plot({"Energy over time",
                   std::string(integrator.space.name) + "s: the energy of an orbit",
                   "A million steps of 1/64 s, or 2,500 turns of an orbit of eccentricity 0.5; "
                   "each point is the worst of 10,000 steps. A low, level line is an error that "
                   "never grows: the mark of a symplectic method. Explicit Euler levels off at 1 "
                   "only because its body has all but escaped. Adaptive methods are held to this "
                   "step, and the two second-order Verlet methods coincide.",
                   {"time (s)"},
                   {"relative error of the energy", true}},
                  drift);
}

/// |R(ih)|^2 for the method's stability polynomial R: what a step of x'' = -x does to the energy.
Term energy_factor(const Integrator& integrator, const Term& h) {
    const Term h2 = h * h;
    Term real = 1;
    Term imaginary = h;
    if (integrator.order >= 4) {
        real = real - h2 / 2 + h2 * h2 / 24;
        imaginary = imaginary - h2 * h / 6;
    }
    if (integrator.order == 5) {
        real = real - h2 * h2 * h2 / 600;
        imaginary = imaginary + h2 * h2 * h / 120;
    }
    return real * real + imaginary * imaginary;
}

void judge_oscillator(const Integrator& integrator, const Engine& engine, const Input& /*in*/,
                      Findings& findings) {
    const double h = integrator.order == 1 ? 0x1p-10 : 0x1p-3;
    Driver driver(engine, integrator, integrator.space.fit(oscillator()));
    driver.accept_every_substep();
    if (findings.holds("status", driver.march(steps, h) == MATH_ENGINE_STATUS_OK)) {
        const Wide factor = value_of(energy_factor(integrator, h) - 1);
        const double predicted = std::exp(steps * std::log1p(factor.nearest));
        const std::vector<double> y = driver.state();
        findings.within("drift", std::abs((y[0] * y[0] + twice_kinetic_energy(y)) / predicted - 1),
                        steps * unit_roundoff);
    }
}

void add_studies(std::vector<Study>& studies) {
    const Claim status{"status", "A valid step succeeds."};
    const Cases slow{.quick = 0};
    for (const Integrator& integrator : integrators) {
        std::vector<Claim> claims{status};
        if (symplectic(integrator)) {
            claims.push_back({"bounded", "In a million steps of an orbit, the energy error never "
                                         "passes that of the first 10,000 by 1%."});
        } else if (integrator.order <= 5) { // As far as energy_factor goes.
            studies.push_back(study_of(
                integrator, "energy_drift",
                {.claims = {status,
                            {"drift",
                             "In a million steps of an oscillator, the energy drifts by what the "
                             "method's "
                             "stability polynomial predicts, within one rounding a step."}},
                 .cases = slow},
                judge_oscillator));
        }
        studies.push_back(
            study_of(integrator, "energy", {.claims = claims, .cases = slow}, judge_orbit));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::energy_claims
