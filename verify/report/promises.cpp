#include "verify/report/promises.hpp"

#include <algorithm>

namespace verify {
namespace {

/// A proof is about sources, and a shard tries only some of the cases.
Evidence established(const Report& report, const StudyResult& study, Evidence offered) {
    const auto proofs = report.evidence.find("proofs");
    const bool stands = offered == Evidence::proved
                            ? proofs != report.evidence.end() && proofs->second.passed
                            : study.tally.cases >= study.planned_cases;
    return stands ? offered : Evidence::sampled;
}

void pool(std::vector<Instance>& instances, const Instance& more) {
    const auto key = [](const Instance& it) {
        return std::tie(it.study->subject, it.claim->claim.id, it.claim->claim.tier, it.evidence);
    };
    const auto same = std::find_if(instances.begin(), instances.end(),
                                   [&](const Instance& it) { return key(it) == key(more); });
    if (same == instances.end()) {
        instances.push_back(more);
        return;
    }
    merge(same->tally, more.tally);
    std::string& id = same->id;
    id.erase(std::mismatch(id.begin(), id.end(), more.id.begin(), more.id.end()).first, id.end());
    id = id.substr(0, id.rfind('.') + 1) + "*." + more.claim->claim.id;
    if (more.status > same->status) {
        std::tie(same->status, same->study, same->claim) =
            std::tie(more.status, more.study, more.claim);
    }
}

} // namespace

std::vector<Promise> promises_of(const Report& report) {
    std::vector<Promise> promises;
    std::map<std::string_view, std::size_t> places;
    for (const StudyResult& study : report.studies) {
        for (const ClaimTally& tally : study.tally.claims) {
            const Claim& claim = tally.claim;
            const Status status = status_of(report, study, tally);
            const auto [place, is_new] = places.emplace(claim.sentence, promises.size());
            if (is_new) {
                promises.push_back({claim.sentence, status});
            }
            Promise& promise = promises[place->second];
            promise.status = std::max(promise.status, status);
            promise.cases += tally.cases;
            pool(promise.instances,
                 {study.id + '.' + claim.id, status, established(report, study, claim.evidence),
                  tally, &study, &tally});
        }
    }
    const auto more_alarming = [](const auto& a, const auto& b) { return a.status > b.status; };
    for (Promise& promise : promises) {
        std::stable_sort(promise.instances.begin(), promise.instances.end(), more_alarming);
    }
    std::stable_sort(promises.begin(), promises.end(), more_alarming);
    return promises;
}

} // namespace verify
