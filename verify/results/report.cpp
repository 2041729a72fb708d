#include "verify/results/report.hpp"

#include "verify/results/schema.hpp"

#include <cstdio>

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
    if (study.tally.stop) {
        return Status::stopped;
    }
    if (claim.violations > 0) {
        return Status::violated;
    }
    if (claim.cases > 0) {
        return Status::held;
    }
    const bool partial = report.stopped_early || report.settings.shard.count > 1;
    return partial ? Status::not_run : Status::unreached;
}

std::string_view name_of(Status status) {
    constexpr std::array names{"not in this version", "not run", "held",
                               "never reached",       "stopped", "violated"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Evidence evidence) {
    return schema::names(evidence).at(static_cast<std::size_t>(evidence));
}

void Totals::add(const Report& report, const StudyResult& study) {
    cases += study.tally.cases;
    searched += study.tally.searched;
    for (const ClaimTally& claim : study.tally.claims) {
        const Status status = status_of(report, study, claim);
        ++claims;
        held += status == Status::held ? 1 : 0;
        failed += is_failure(status) ? 1U : 0U;
    }
}

Totals totals_of(const Report& report) {
    Totals totals;
    for (const StudyResult& study : report.studies) {
        totals.add(report, study);
    }
    return totals;
}

} // namespace verify
