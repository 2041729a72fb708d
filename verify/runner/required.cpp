#include "verify/runner/required.hpp"

#include "verify/runner/worker.hpp"

#include <fnmatch.h>

#include <sstream>

namespace verify {
namespace {

Functions functions_matching(const std::string& glob) {
    Functions found;
    std::istringstream declared(MATH_ENGINE_ABI_FUNCTIONS);
    for (std::string name; declared >> name;) {
        if (fnmatch(glob.c_str(), name.c_str(), 0) == 0 ||
            fnmatch(("math_engine_" + glob).c_str(), name.c_str(), 0) == 0) {
            found.push_back(name);
        }
    }
    if (found.empty()) {
        throw std::runtime_error("--require '" + glob + "' matches no function of the ABI");
    }
    return found;
}

} // namespace

StudyResult judge_required(const Settings& settings, const std::string& engine_path,
                           double timeout_seconds) {
    Functions required;
    for (const std::string& glob : settings.required) {
        merge(required, functions_matching(glob));
    }
    Worker look_up(
        [&](std::uint64_t i, Heartbeat&) {
            return Engine(engine_path).has(required[i].c_str()) ? "present" : "";
        },
        timeout_seconds);

    StudyResult study{.id = "required", .subject = "Required functions"};
    for (std::size_t i = 0; i < required.size(); ++i) {
        ClaimTally& claim = study.tally.claims.emplace_back();
        claim.claim = {required[i], "The library exports " + required[i] + '.',
                       Evidence::exhaustive};
        if (settings.shard.index == 1) {
            claim.cases = 1;
            if (look_up.run(i).text != "present") {
                claim.violations = 1;
                claim.worst = {.passed = false, .what = "--require names it, and it is absent"};
            }
        }
    }
    return study;
}

} // namespace verify
