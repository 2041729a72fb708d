#include "verify/results/consistency.hpp"

#include "verify/framework/token.hpp"

#include <algorithm>
#include <set>

namespace verify {
namespace {

/// A file holds fewer than 2^23 values, so no sum of its counts wraps round.
constexpr std::uint64_t largest_count = std::uint64_t{1} << 40;
// The renderings repeat a name for each claim or value, and a stop for each claim of its study.
constexpr std::size_t longest_name = 255;
constexpr std::size_t most_claims = 1000;
constexpr std::size_t most_functions = 1000;

void require(bool condition, const char* fault) {
    if (!condition) {
        throw std::runtime_error(fault);
    }
}

template <class Check>
void at(const char* kind, const std::string& name, Check check) {
    try {
        check();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(std::string(kind) + " '" + name.substr(0, longest_name) +
                                 "': " + error.what());
    }
}

void check_name(const std::string& name) {
    require(name.size() <= longest_name, "a name is longer than 255 bytes");
}

void check_id(const std::string& id, std::set<std::string_view>& taken) {
    check_name(id);
    require(!id.empty(), "it has no id");
    require(taken.insert(id).second, "it appears twice");
}

void check_count(std::uint64_t count) {
    require(count <= largest_count, "a count is above 2^40");
}

void check_bin(int bin, int lowest, int highest, std::uint64_t count) {
    require(bin >= lowest && bin <= highest, "a histogram has a bin outside its range");
    require(count > 0, "a histogram has a bin with a count of 0");
    check_count(count);
}

void check_accuracy(const Accuracy& accuracy) {
    require(!accuracy.bounds.empty() || !accuracy.regions.empty(), "it has no samples");
    for (const auto& [cell, count] : accuracy.bounds) {
        // A violated bound of the last bin has its error in the one beyond.
        check_bin(cell.first, relative_bins.zero(), relative_bins.highest + 1, count);
        check_bin(cell.second, relative_bins.zero(), relative_bins.highest, count);
    }
    for (const auto& [region, spread] : accuracy.regions) {
        check_name(region);
        require(!spread.ulps.empty(), "a region has no samples");
        for (const auto& [bin, count] : spread.ulps) {
            check_bin(bin, ulp_bins.zero(), ulp_bins.highest, count);
        }
    }
}

void check_claim(const ClaimTally& claim, const Tally& tally, bool of_a_model) {
    // The verdict on a required function is one case, of a study that has none.
    const bool of_no_input = claim.worst && claim.worst->token.empty();
    const std::uint64_t cases = std::max<std::uint64_t>(tally.cases, 1);
    require(claim.cases <= cases, "it has more cases than its study");
    require(claim.violations <= claim.cases + tally.searched, "it has more violations than inputs");
    require((claim.violations > 0) == (claim.worst && !claim.worst->passed),
            "its violations and its worst case disagree");
    if (claim.worst && !(of_no_input && (tally.cases == 0 || of_a_model))) {
        decode(claim.worst->token);
    }
}

void check_cases(const StudyResult& study) {
    const Tally& tally = study.tally;
    for (const std::uint64_t count :
         {study.planned_cases, tally.cases, tally.searched, tally.lost, tally.untried}) {
        check_count(count);
    }
    require(tally.cases + tally.lost + tally.untried <= study.planned_cases,
            "it has more cases than were planned");
    require(study.in_this_version || !(tally.cases > 0 || has_failure(tally)),
            "it has results, but is not in the engine's version");
    require(tally.stop || tally.lost + tally.untried == 0, "it lost cases, but has no stop");
    if (tally.stop) {
        decode(tally.stop->token);
    }
}

void check_study(const StudyResult& study, bool in_baseline, bool of_a_model) {
    const Tally& tally = study.tally;
    check_name(study.subject);
    std::ranges::for_each(study.fields, check_name);
    check_cases(study);
    require(in_baseline || !tally.claims.empty(), "it has no claims, though other studies have");
    require(tally.claims.size() <= most_claims, "it has more than 1,000 claims");
    std::set<std::string_view> ids;
    for (const ClaimTally& claim : tally.claims) {
        at("claim", claim.claim.id, [&] {
            check_id(claim.claim.id, ids);
            check_claim(claim, tally, of_a_model);
        });
    }
    for (const auto& entry : tally.accuracy) {
        at("accuracy", entry.first, [&] {
            check_name(entry.first);
            check_accuracy(entry.second);
        });
    }
    for (const auto& [name, figure] : tally.figures) {
        require(name == figure.figure.name, "a figure is filed under another name than its own");
    }
    for (const Row& row : tally.rows) {
        require(!row.cells.empty() && row.cells.size() == row.table.columns.size(),
                "a row has not one cell for each column of its table");
    }
}

void check_functions(const Tally& tally, std::set<std::string_view>& named) {
    const auto check = [&](const Functions& functions) {
        std::ranges::for_each(functions, check_name);
        require(std::ranges::adjacent_find(functions, std::greater_equal()) == functions.end(),
                "a list of functions is out of order, or has one twice");
        named.insert(functions.begin(), functions.end());
    };
    check(tally.functions);
    for (const ClaimTally& claim : tally.claims) {
        check(claim.lacks);
    }
    require(named.size() <= most_functions, "the report names more than 1,000 functions");
}

} // namespace

void check_consistency(const Report& report) {
    const Shard& shard = report.settings.shard;
    require(shard.index > 0 && shard.index <= shard.count, "its shard index is outside its count");
    require(!report.studies.empty(), "it has no studies");
    at("engine", report.engine.file, [&] { check_name(report.engine.file); });
    const bool baseline = std::ranges::all_of(
        report.studies, [](const StudyResult& study) { return study.tally.claims.empty(); });
    std::set<std::string_view> ids;
    std::set<std::string_view> functions;
    for (const StudyResult& study : report.studies) {
        at("study", study.id, [&] {
            check_id(study.id, ids);
            check_study(study, baseline, report.model.has_value());
            check_functions(study.tally, functions);
        });
    }
    for (const auto& [kind, evidence] : report.evidence) {
        check_consistency(evidence);
        require(kind == evidence.kind, "evidence is filed under another kind than its own");
    }
}

void check_consistency(const OutsideEvidence& evidence) {
    require(!evidence.kind.empty(), "the evidence has no kind");
    check_name(evidence.kind);
}

} // namespace verify
