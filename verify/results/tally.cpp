#include "verify/results/tally.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace verify {
namespace {

constexpr std::size_t most_exhibits = 500;

bool outranks(const Witness& a, const Witness& b) {
    if (severity(a) != severity(b)) {
        return severity(a) > severity(b);
    }
    return std::tie(a.token, a.what) < std::tie(b.token, b.what);
}

bool precedes(const Stop& a, const Stop& b) {
    return std::tie(a.in_search, a.block) < std::tie(b.in_search, b.block);
}

bool is_worse(const Figure& a, const Figure& b) {
    return std::isnan(a.value) ||
           (a.better == Better::higher ? a.value < b.value : a.value > b.value);
}

template <class Exhibit, class Key>
void settle(std::vector<Exhibit>& exhibits, Key key) {
    std::multimap<std::uint64_t, Exhibit*> by_case;
    for (Exhibit& exhibit : exhibits) {
        by_case.emplace(exhibit.case_index, &exhibit);
    }
    std::set<std::vector<std::string>> seen;
    std::vector<Exhibit> kept;
    for (const auto& [index, exhibit] : by_case) {
        if (kept.size() < most_exhibits && seen.insert(key(*exhibit)).second) {
            kept.push_back(std::move(*exhibit));
        }
    }
    exhibits = std::move(kept);
}

} // namespace

Tally empty_tally(const std::vector<Claim>& claims) {
    Tally tally;
    for (const Claim& claim : claims) {
        tally.claims.push_back({.claim = claim});
    }
    return tally;
}

void judge_once(Tally& tally, const Claim& claim, Witness witness) {
    const double load = witness.measurement ? witness.measurement->load : 0;
    tally.claims.push_back({.claim = claim,
                            .cases = 1,
                            .violations = witness.passed ? 0U : 1U,
                            .worst = std::move(witness),
                            .sampled_load = load});
}

bool has_failure(const Tally& tally) {
    return tally.stop || std::any_of(tally.claims.begin(), tally.claims.end(),
                                     [](const ClaimTally& claim) { return claim.violations > 0; });
}

void merge(Functions& sum, const Functions& more) {
    for (const std::string& name : more) {
        const auto place = std::lower_bound(sum.begin(), sum.end(), name);
        if (place == sum.end() || *place != name) {
            sum.insert(place, name);
        }
    }
}

void merge(ClaimTally& sum, const ClaimTally& more) {
    merge(sum.lacks, more.lacks);
    sum.cases += more.cases;
    sum.violations += more.violations;
    sum.sampled_load = std::max(sum.sampled_load, more.sampled_load);
    if (more.worst && (!sum.worst || outranks(*more.worst, *sum.worst))) {
        sum.worst = more.worst;
    }
}

void merge(Accuracy& sum, const Accuracy& more) {
    add_counts(sum.bounds, more.bounds);
    for (const auto& [region, spread] : more.regions) {
        Spread& pooled = sum.regions[region];
        add_counts(pooled.ulps, spread.ulps);
        pooled.worst = std::max(pooled.worst, spread.worst);
    }
}

void merge(std::map<std::string, FigureTally>& sum, const FigureTally& more) {
    const auto [entry, is_new] = sum.try_emplace(more.figure.name, more);
    if (!is_new) {
        entry->second.inputs += more.inputs;
        if (is_worse(more.figure, entry->second.figure)) {
            entry->second.figure = more.figure;
        }
    }
}

void merge(Tally& sum, const Tally& more) {
    if (more.stop && (!sum.stop || precedes(*more.stop, *sum.stop))) {
        sum.stop = more.stop;
    }
    sum.lost += more.lost;
    sum.untried += more.untried;
    merge(sum.functions, more.functions);
    sum.cases += more.cases;
    sum.searched += more.searched;
    sum.inputs += more.inputs;
    sum.results += more.results;
    for (std::size_t i = 0; i < sum.claims.size(); ++i) {
        merge(sum.claims[i], more.claims.at(i));
    }
    for (const auto& [subject, accuracy] : more.accuracy) {
        merge(sum.accuracy[subject], accuracy);
    }
    for (const auto& [name, figure] : more.figures) {
        merge(sum.figures, figure);
    }
    sum.plots.insert(sum.plots.end(), more.plots.begin(), more.plots.end());
    sum.rows.insert(sum.rows.end(), more.rows.begin(), more.rows.end());
    settle_exhibits(sum);
}

void settle_exhibits(Tally& tally) {
    settle(tally.plots, [](const Plot& plot) {
        return std::vector{plot.chart.title, plot.series.name};
    });
    settle(tally.rows, [](const Row& row) {
        std::vector<std::string> key = row.cells;
        key.push_back(row.table.title);
        return key;
    });
}

} // namespace verify
