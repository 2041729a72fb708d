// The observed order of each step.
#include <cmath>

#include "verify/oracles/integrator.hpp"
#include "verify/oracles/ode/convergence.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/published.hpp"

namespace verify::dynamics::order_claims {
namespace {

/// All last 2 s, in which each turns through a few radians. The first is drawn.
Problem problem_for(const Integrator& integrator, double index) {
    switch (static_cast<int>(index)) {
    case 0:
        return integrator.space.coupled(5, 0);
    case 1:
        return integrator.space.coupled(4, 0.25);
    case 2:
        return integrator.space.fit(orbit("Orbit", 0.3, 2));
    default:
        return integrator.space.conservative().lasting(2);
    }
}

/// Where the asymptotic range begins. At its nearest point the orbit turns twice as fast as the
/// rest.
std::uint64_t fewest_steps(const Integrator& integrator, const Problem& problem) {
    const std::uint64_t steps = integrator.order == 1 ? 64 : integrator.order == 8 ? 8 : 32;
    return problem.name == "Orbit" ? 2 * steps : steps;
}

/// What rounding alone adds up to. Position Verlet takes its velocity from a difference of
/// positions, which makes each rounding a lasting change of velocity.
double rounding_floor(const Integrator& integrator, double steps) {
    return unit_roundoff * std::sqrt(steps) * (&integrator == &position_verlet ? steps : 1);
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    const Problem problem = problem_for(integrator, in[0]);
    const auto march = [&](std::uint64_t steps) -> std::vector<std::vector<double>> {
        Driver driver(engine, integrator, problem);
        driver.accept_every_substep();
        std::vector<std::vector<double>> states(ode::Convergence::checkpoints);
        for (std::vector<double>& state : states) {
            const auto status =
                driver.march(steps / states.size(), problem.duration / static_cast<double>(steps));
            if (!findings.holds("status", status == MATH_ENGINE_STATUS_OK &&
                                              driver.result.accepted_step_count == 1)) {
                return {};
            }
            state = driver.state();
        }
        return states;
    };
    ode::judge_convergence(
        {.subject = integrator.subject(),
         .order = integrator.order,
         .fewest_steps = fewest_steps(integrator, problem),
         .rounding_floor = [&](double steps) { return rounding_floor(integrator, steps); },
         .march = march,
         .drawn = in[0] == 0},
        problem, problem.solve(), findings);
}

void add_studies(std::vector<Study>& studies) {
    for (const Integrator& integrator : integrators) {
        std::vector<Claim> claims{
            {"status", "A short step that allows any error succeeds in one substep."}};
        const Problem example = integrator.space.fit(oscillator());
        for (const Group& group : example.groups) {
            claims.push_back(ode::convergence_claim(integrator.order, group.name));
        }
        studies.push_back(
            study_of(integrator, "order",
                     {.claims = claims, .cases = {.quick = 2, .standard = 4, .deep = 4}}, judge));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::order_claims
