#include "verify/results/shards.hpp"

#include "verify/results/consistency.hpp"

#include <algorithm>

namespace verify {
namespace {

bool same_plan(const StudyResult& a, const StudyResult& b) {
    const auto same_claim = [](const ClaimTally& x, const ClaimTally& y) {
        return x.claim.id == y.claim.id;
    };
    return a.id == b.id && a.planned_cases == b.planned_cases &&
           a.in_this_version == b.in_this_version &&
           std::equal(a.tally.claims.begin(), a.tally.claims.end(), b.tally.claims.begin(),
                      b.tally.claims.end(), same_claim);
}

/// What tells two runs apart, or null if nothing does.
const char* difference(const Report& a, const Report& b) {
    const std::pair<bool, const char*> aspects[] = {
        {a.engine.sha256 == b.engine.sha256, "engine"},
        {!a.model && !b.model, "subject"},
        {a.settings.profile == b.settings.profile, "profile"},
        {a.settings.seed == b.settings.seed, "seed"},
        {a.settings.only == b.settings.only, "--only"},
        {a.settings.tiers == b.settings.tiers, "--contract-only"},
        {a.settings.required == b.settings.required, "--require"},
        {a.tiered == b.tiered, "release of the verifier"},
        {a.settings.shard.count == b.settings.shard.count, "number of shards"},
        {std::equal(a.studies.begin(), a.studies.end(), b.studies.begin(), b.studies.end(),
                    same_plan),
         "set of studies"}};
    for (const auto& [same, aspect] : aspects) {
        if (!same) {
            return aspect;
        }
    }
    return nullptr;
}

} // namespace

void ShardMerger::add(const Report& shard, const std::string& name) {
    const Shard& place = shard.settings.shard;
    if (names_.empty()) {
        sum_ = shard;
        names_[place.index] = name;
        return;
    }
    if (const char* aspect = difference(sum_, shard)) {
        throw std::runtime_error(name + " has another " + aspect + " than " +
                                 names_.begin()->second);
    }
    if (!names_.emplace(place.index, name).second) {
        throw std::runtime_error(name + " and " + names_[place.index] + " are both shard " +
                                 std::to_string(place.index));
    }
    for (std::size_t i = 0; i < sum_.studies.size(); ++i) {
        merge(sum_.studies[i].tally, shard.studies[i].tally);
    }
    std::vector<std::string>& processors = sum_.processors;
    processors.insert(processors.end(), shard.processors.begin(), shard.processors.end());
    sum_.evidence.insert(shard.evidence.begin(), shard.evidence.end());
    sum_.settings.engine_given |= shard.settings.engine_given;
    sum_.stopped_early |= shard.stopped_early;
}

Report ShardMerger::whole() const {
    for (std::uint64_t index = 1; index <= sum_.settings.shard.count; ++index) {
        if (!names_.contains(index)) {
            throw std::runtime_error("shard " + std::to_string(index) + " of " +
                                     std::to_string(sum_.settings.shard.count) + " is missing");
        }
    }
    Report report = sum_;
    report.settings.shard = {};
    std::vector<std::string>& processors = report.processors;
    std::sort(processors.begin(), processors.end());
    processors.erase(std::unique(processors.begin(), processors.end()), processors.end());
    try {
        check_consistency(report);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(std::string("the shards do not add up: ") + error.what());
    }
    return report;
}

} // namespace verify
