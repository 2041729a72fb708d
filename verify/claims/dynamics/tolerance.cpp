// What a tolerance buys from an adaptive step of a rigid body.
#include "verify/oracles/integrator.hpp"
#include "verify/oracles/ode/tolerance_sweep.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::tolerance_claims {
namespace {

void sweep(const Integrator& integrator, const Engine& engine, const Problem& problem,
           const std::vector<Wide>& exact, Findings& findings) {
    const auto solve = [&](double tolerance) -> std::optional<ode::Outcome> {
        Driver driver(engine, integrator, problem);
        driver.set_tolerance(tolerance);
        if (!findings.holds("status", driver.step(problem.duration) == MATH_ENGINE_STATUS_OK,
                            integrator.name)) {
            return std::nullopt;
        }
        const auto& result = driver.result;
        findings.result(result, driver.body);
        return ode::Outcome{tolerance,
                            largest_error(driver.state(), exact),
                            result.evaluation_count,
                            result.accepted_step_count,
                            result.rejected_step_count,
                            result.maximum_local_error_norm};
    };
    ode::judge_tolerances({.problem = problem.name,
                           .method = integrator.name,
                           .order = integrator.order,
                           .proportional = true,
                           .rounding_floor = 1e-12,
                           .solve = solve,
                           .drawn = true},
                          findings);
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    const Problem problem = std::array{kepler, ball, top}.at(static_cast<std::size_t>(in[0]))();
    const std::vector<Wide> exact = problem.solve().at(problem.duration);
    for (const Integrator& integrator : adaptive_integrators) {
        sweep(integrator, engine, problem, exact, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    std::vector<Claim> claims = ode::tolerance_claims(true);
    claims.insert(
        claims.begin(),
        {"status",
         "Kepler, the Ball and the Top are solved at every tolerance from 1e-5 to 1e-12."});
    studies.push_back({.id = "dynamics.tolerance",
                       .subject = "Adaptive steps",
                       .claims = claims,
                       .cases = {.quick = 3, .standard = 3, .deep = 3},
                       .judge = judge});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::tolerance_claims
