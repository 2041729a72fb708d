#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"
#include "verify/runner/plan.hpp"

#include <fmt/core.h>

namespace verify {
namespace {

ExitCode list(const Arguments& arguments) {
    for (const Study* study : select_studies(arguments.all("--only"), tiers_of(arguments))) {
        fmt::print("{}: {} ({} quick, {} standard, {} deep)\n", study->id, study->subject,
                   grouped(study->cases.quick), grouped(study->cases.standard),
                   grouped(study->cases.deep));
        for (const Claim& claim : claims_in(*study, tiers_of(arguments))) {
            fmt::print("  {}.{} [{}] {}{}\n", study->id, claim.id, name_of(claim.evidence),
                       claim.sentence, claim.tier == Tier::engine ? " [engine tier]" : "");
        }
    }
    return all_held;
}

Command list_command() {
    return {.name = "list",
            .summary = "Show the claims, and each study's cases in each profile",
            .parameters = {only_parameter(), contract_only_parameter()},
            .examples = {"list --only 'cyclic.*'"},
            .run = list};
}

const CommandRegistration list_registration(list_command);

} // namespace
} // namespace verify
