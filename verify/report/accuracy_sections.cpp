#include "verify/report/charts/charts.hpp"
#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"

#include <cmath>

namespace verify {
namespace {

/// Studies begin the name of their region of ordinary values with this word.
bool is_of_everyday_query(const Accuracy& accuracy) {
    return !accuracy.bounds.empty() && accuracy.regions.size() == 1 &&
           accuracy.regions.begin()->first.starts_with("everyday");
}

std::map<std::string, Accuracy> pool(const Report& report, bool (*wanted)(const Accuracy&)) {
    std::map<std::string, Accuracy> pooled;
    for (const StudyResult& study : report.studies) {
        for (const auto& [subject, accuracy] : study.tally.accuracy) {
            if (wanted(accuracy)) {
                merge(pooled[subject], accuracy);
            }
        }
    }
    return pooled;
}

} // namespace

std::string upper_edge(const Histogram& histogram, double share, const BinRange& bins) {
    const int bin = quantile(histogram, share);
    if (bin == bins.zero()) {
        return "0";
    }
    const bool open_ended = bin == bins.highest;
    return (open_ended ? "> " : "≤ ") + rounded(std::ldexp(1.0, open_ended ? bin - 1 : bin));
}

std::map<std::string, Accuracy> everyday_accuracy(const Report& report) {
    return pool(report, is_of_everyday_query);
}

Grid modes_grid(const Report& report) {
    Grid grid{
        "Modes, on everyday values",
        "Start with PC_PRECISION. Take FULL, which is slower, when the last digit matters or large "
        "terms cancel: that is where the worst errors of the other modes come from. GAME_FAST "
        "promises only a looser bound. An ulp is the gap between neighbouring doubles.",
        {"Query and mode", "Median error (ulp)", "99 in 100", "Worst", "Median bound ÷ size"}};
    for (const auto& [subject, accuracy] : everyday_accuracy(report)) {
        const Spread& spread = accuracy.regions.begin()->second;
        grid.rows.push_back(
            {{subject},
             {upper_edge(spread.ulps, 0.5, ulp_bins), Tone::number},
             {upper_edge(spread.ulps, 0.99, ulp_bins), Tone::number},
             {rounded(spread.worst), Tone::number},
             {upper_edge(bounds_of(accuracy.bounds), 0.5, relative_bins), Tone::number}});
    }
    return grid;
}

Section bounds_section(const Report& report) {
    Cloud cloud;
    for (const auto& [subject, accuracy] : pool(report, [](const Accuracy&) { return true; })) {
        add_counts(cloud, accuracy.bounds);
    }
    return cloud.empty()
               ? Section{}
               : Section{.pictures = {draw_bounds("All queries", cloud)}, .place = Place::left};
}

Section accuracy_section(const Report& report) {
    Section section{
        "Bounds and errors",
        {"The true error is the distance from the engine's result to the exact value of its "
         "formula. Errors and bounds are divided by the size of the quantity (of the terms that "
         "make it, if they cancel), so that all inputs fit one chart. One rounding is about 1e-16 "
         "on that "
         "scale.",
         "The regions are chosen to be hard. Where large terms cancel or a result underflows, an "
         "error of many ulps can be a tiny error, and it breaks no claim while the bound covers "
         "it."}};
    std::vector<Picture> without_bounds; // Last, so that each pair of charts shares a line.
    for (const auto& [subject, accuracy] : pool(report, [](const Accuracy&) { return true; })) {
        if (!accuracy.bounds.empty()) {
            section.pictures.push_back(draw_bounds(subject, accuracy.bounds));
        }
        if (!accuracy.regions.empty()) {
            (accuracy.bounds.empty() ? without_bounds : section.pictures)
                .push_back(draw_ulps(subject, accuracy));
        }
    }
    section.pictures.insert(section.pictures.end(), without_bounds.begin(), without_bounds.end());
    return section;
}

} // namespace verify
