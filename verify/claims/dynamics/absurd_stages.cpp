// The size at which a trial's stage is kept from the force. A kick in the second evaluation makes
// the third stage as large as one likes, and the time of the next call tells whether it was shown.
#include <algorithm>
#include <cmath>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::absurd_stages_claims {
namespace {

enum Field { start_size, push, step, kicks_spin, share_of_limit };

Input draw(Random& random, std::uint64_t /*index*/) {
    const int exponent = random.chance(0.3) ? 0 : random.integer(60, 200);
    const auto size = [&] { return std::ldexp(random.uniform(-2, 2), exponent); };
    return {size(), size(), std::ldexp(random.uniform(1, 2), random.integer(-4, 2)),
            static_cast<double>(random.below(2)), random.pick(std::array{0.999, 1.001})};
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    // The weight of the second slope in the third stage, from the published tableaux.
    const double weight = &integrator == &dormand_prince_54 ? 9.0 / 40 : 0.05917517095361370;
    const double euler = std::max(std::abs(in[start_size]), 1.0) + in[step] * std::abs(in[push]);
    const double kick = in[share_of_limit] * std::max(1e30, 0x1p40 * euler) / (weight * in[step]);

    Problem problem = pushed({}, {.position = {in[start_size], 0, 0}}, in[step]);
    problem.rigid_force = [&in, kick, calls = 0](double, const RigidState<double>&) mutable {
        Acceleration<double> answer{{in[push], 0, 0}};
        (in[kicks_spin] != 0 ? answer.angular : answer.linear).y = ++calls == 2 ? -kick : 0;
        return answer;
    };
    Driver driver(engine, integrator, problem);
    driver.logging = true;
    driver.context.max_evaluations = 3;
    const auto status = driver.step(in[step]);
    if (findings.holds("status", status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED) &&
        findings.holds("limit", driver.log.size() == 3, "the count of evaluations")) {
        const bool shown = driver.log[2].time > driver.log[1].time;
        findings.holds("limit", shown == (in[share_of_limit] < 1));
    }
}

void add_studies(std::vector<Study>& studies) {
    for (const Integrator& integrator : adaptive_integrators) {
        studies.push_back(study_of(
            integrator, "absurd_stages",
            {.claims = {{"status", "A huge stage does not end the step."},
                        engine_claim("limit",
                                     "A stage is kept from the force just when it passes both 1e30 "
                                     "and 2^40 times the size of an Euler step.")},
             .cases = {.quick = 100, .standard = 2'000, .deep = 20'000},
             .fields = {"start_size", "push", "step", "kicks_spin", "share_of_limit"},
             .draw = draw},
            judge));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::absurd_stages_claims
