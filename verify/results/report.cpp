#include "verify/results/report.hpp"

#include "verify/framework/token.hpp"
#include "verify/results/schema.hpp"

#include <cstdio>
#include <set>

namespace verify {

std::string build_field(const EngineIdentity& engine, const std::string& key) {
    const std::string words = ' ' + engine.build_info + ' ';
    const std::size_t found = words.find(' ' + key + '=');
    if (found == words.npos) {
        return "";
    }
    const std::size_t start = found + key.size() + 2;
    return words.substr(start, words.find(' ', start) - start);
}

std::optional<Version> version_of(const EngineIdentity& engine) {
    Version version;
    if (std::sscanf(engine.version.c_str(), "%9d.%9d", &version.major, &version.minor) != 2) {
        return std::nullopt;
    }
    return version;
}

Status status_of(const Report& report, const StudyResult& study, const ClaimTally& claim) {
    if (!study.in_this_version) {
        return Status::not_in_this_version;
    }
    if (claim.violations > 0) {
        return Status::violated;
    }
    if (study.tally.stop) {
        return Status::stopped;
    }
    if (claim.cases > 0) {
        return Status::held;
    }
    if (!claim.lacks.empty()) {
        return Status::not_implemented;
    }
    const bool partial = report.stopped_early || report.settings.shard.count > 1;
    return partial ? Status::not_run : Status::unreached;
}

std::string_view name_of(Status status) {
    constexpr std::array names{"not in this version", "not implemented", "not run", "held",
                               "never reached",       "stopped",         "violated"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Evidence evidence) {
    return schema::names(evidence).at(static_cast<std::size_t>(evidence));
}

std::string_view name_of(Tier tier) {
    return schema::names(tier).at(static_cast<std::size_t>(tier));
}

void Totals::add(const Report& report, const StudyResult& study) {
    cases += study.tally.cases;
    searched += study.tally.searched;
    lost += study.tally.lost;
    untried += study.tally.untried;
    for (const ClaimTally& claim : study.tally.claims) {
        const Status status = status_of(report, study, claim);
        ++claims;
        held += status == Status::held ? 1 : 0;
        failed += is_failure(status) ? 1U : 0U;
        not_implemented += status == Status::not_implemented ? 1 : 0;
    }
}

Totals totals_of(const Report& report) {
    Totals totals;
    for (const StudyResult& study : report.studies) {
        totals.add(report, study);
    }
    return totals;
}

Functions not_implemented(const Report& report) {
    std::set<std::string> absent;
    for (const StudyResult& study : report.studies) {
        for (const ClaimTally& claim : study.tally.claims) {
            absent.insert(claim.lacks.begin(), claim.lacks.end());
        }
    }
    return {absent.begin(), absent.end()};
}

std::string replay_command(const Report& report, std::string_view token) {
    if (token.empty()) {
        return "";
    }
    const Settings& settings = report.settings;
    return replay_command(token, settings.engine_given ? "./" + report.engine.file : "",
                          settings.tiers);
}

} // namespace verify
