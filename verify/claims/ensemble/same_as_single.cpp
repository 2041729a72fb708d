// An ensemble is its members' single calls: in each family, and with each budget that is too small.
#include "verify/claims/ensemble/studies.hpp"

namespace verify::ensemble::same_as_single_claims {
namespace {

/// It reaches past the first few steps of every method.
constexpr std::uint64_t last_budget = 40;

void judge_budgets(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    for (std::uint64_t budget = 1; budget <= last_budget; ++budget) {
        ensemble.context.max_evaluations = budget;
        if (findings.explaining()) {
            findings.note("a budget of " + std::to_string(budget));
        }
        Attempt attempt(ensemble, ensemble.range(path_of(seed)), seed + budget);
        attempt.make();
        compare(ensemble, attempt, solve_each_alone(ensemble).written, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    const std::pair<const char*, std::uint64_t> quick_cases[] = {
        {"models.aimed", 240},        {"models.examples", 16}, {"models.random", 24},
        {"models.other_methods", 18}, {"projectiles", 160},    {"rigid_bodies", 60}};
    for (const auto& [id, quick] : quick_cases) {
        studies.push_back(study_of(find_family(id), "members", {quick, 10 * quick, 400 * quick},
                                   most_members, judge));
    }
    for (const char* id : {"models.aimed", "projectiles", "rigid_bodies"}) {
        studies.push_back(study_of(find_family(id), "budgets", {8, 160, 4'000}, 5, judge_budgets));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ensemble::same_as_single_claims
