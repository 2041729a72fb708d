#include "verify/runner/plan.hpp"

#include "verify/runner/identity.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

namespace verify {
namespace {

bool matches(const std::string& glob, const Study& study) {
    const auto takes = [&](const std::string& id) {
        return fnmatch(glob.c_str(), id.c_str(), 0) == 0 ||
               fnmatch((glob + ".*").c_str(), id.c_str(), 0) == 0;
    };
    return takes(study.id) ||
           std::any_of(study.claims.begin(), study.claims.end(),
                       [&](const Claim& claim) { return takes(study.id + '.' + claim.id); });
}

} // namespace

std::vector<const Study*> select_studies(const std::vector<std::string>& globs, Tiers tiers) {
    std::set<const Study*> chosen; // By address, which is by id.
    for (const std::string& glob : globs.empty() ? std::vector<std::string>{"*"} : globs) {
        bool matched = false;
        for (const Study& study : all_studies()) {
            if (matches(glob, study)) {
                chosen.insert(&study);
                matched = true;
            }
        }
        if (!matched) {
            throw std::runtime_error("no claim matches '" + glob + "'; `list` shows them all");
        }
    }
    std::erase_if(chosen, [&](const Study* study) { return claims_in(*study, tiers).empty(); });
    if (chosen.empty()) {
        throw std::runtime_error("every chosen claim is of the engine tier, which --contract-only "
                                 "leaves out");
    }
    return {chosen.begin(), chosen.end()};
}

std::vector<Claim> claims_in(const Study& study, Tiers tiers) {
    std::vector<Claim> claims = study.claims;
    std::erase_if(claims, [&](const Claim& claim) { return !includes(tiers, claim); });
    return claims;
}

std::uint64_t cases_in(const Study& study, const std::string& profile) {
    const std::map<std::string, std::uint64_t> cases{{"quick", study.cases.quick},
                                                     {"standard", study.cases.standard},
                                                     {"deep", study.cases.deep}};
    if (!cases.contains(profile)) {
        throw std::runtime_error("--profile is quick, standard or deep, not '" + profile + "'");
    }
    return cases.at(profile);
}

void plan_studies(Report& report) {
    const Tiers tiers = report.settings.tiers;
    for (const Study* study : select_studies(report.settings.only, tiers)) {
        if (const std::uint64_t cases = cases_in(*study, report.settings.profile); cases > 0) {
            report.studies.push_back({study->id, study->subject, study->fields, cases,
                                      offers(report.engine, *study, tiers),
                                      empty_tally(claims_in(*study, tiers))});
        }
    }
    if (report.studies.empty()) {
        throw std::runtime_error("no chosen study has cases in this profile");
    }
    if (std::none_of(report.studies.begin(), report.studies.end(),
                     [](const StudyResult& study) { return study.in_this_version; })) {
        throw std::runtime_error("every chosen study is newer than the engine's version, " +
                                 report.engine.version + ", or records the bits of another");
    }
}

} // namespace verify
