#include "verify/report/promises.hpp"

#include "verify/report/ordered.hpp"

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

void pool(Instance& sum, const Instance& more) {
    merge(sum.tally, more.tally);
    if (std::string& id = sum.id; id != more.id) {
        id.erase(std::mismatch(id.begin(), id.end(), more.id.begin(), more.id.end()).first,
                 id.end());
        id = id.substr(0, id.rfind('.') + 1) + "*." + more.claim->claim.id;
    }
    if (more.status > sum.status) {
        std::tie(sum.status, sum.study, sum.claim) = std::tie(more.status, more.study, more.claim);
    }
}

} // namespace

std::vector<Promise> promises_of(const Report& report) {
    using Key = std::tuple<std::string_view, std::string_view, std::string_view, Tier, Evidence>;
    Ordered<Key, Instance> instances;
    for (const StudyResult& study : report.studies) {
        for (const ClaimTally& tally : study.tally.claims) {
            const Claim& claim = tally.claim;
            Instance one{study.id + '.' + claim.id,
                         status_of(report, study, tally),
                         established(report, study, claim.evidence),
                         {},
                         &study,
                         &tally};
            Instance& sum = instances.find_or_add(
                {claim.sentence, study.subject, claim.id, claim.tier, one.evidence}, one);
            one.tally = tally;
            pool(sum, one);
        }
    }
    std::ranges::stable_sort(instances.list, std::greater{}, &Instance::status);
    Ordered<std::string_view, Promise> promises;
    for (const Instance& instance : instances.list) {
        const std::string& sentence = instance.claim->claim.sentence;
        Promise& promise = promises.find_or_add(sentence, {sentence, instance.status});
        promise.cases += instance.tally.cases;
        promise.instances.push_back(instance);
    }
    return std::move(promises.list);
}

} // namespace verify
