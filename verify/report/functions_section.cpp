// One row for each function, drawn from the claims whose ids say what they measure.
#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace verify {
namespace {

/// Claims that hold an error against a bound, and claims about the order of convergence.
constexpr std::array error_claims{"*.bound_true",          "cyclic.*.accuracy",
                                  "dynamics.*.rounding.*", "trajectory.*.samples.accurate",
                                  "ode.*.rounding.*",      "forces.*.value.*",
                                  "batch.*.same_bits"};
constexpr std::array order_claims{"dynamics.*.order.*", "ode.*.order.*",
                                  "trajectory.*.dense_output.order"};
/// The step nearest to a frame at which every study of order plots an error.
constexpr double common_step = 1.0 / 64;

bool matches(const auto& globs, const std::string& id) {
    return std::any_of(globs.begin(), globs.end(),
                       [&](const char* glob) { return fnmatch(glob, id.c_str(), 0) == 0; });
}

constexpr const char* note_on_steps =
    "For a step or the general solver, the error is in SI units over 2\u00a0s of a test problem in "
    "steps of 1/64\u00a0s, and the bound is on the rounding of one step. For a "
    "trajectory, the error is within one such step, and the bound is 10 "
    "tolerances.";

struct Measured {
    ClaimTally error{};
    ClaimTally order{};
    const StudyResult* order_study = nullptr;
    Accuracy accuracy{};
    Histogram everyday_errors{};
    bool failed = false;
};

std::map<std::string, Measured> measure(const Report& report) {
    std::map<std::string, Measured> subjects;
    for (const StudyResult& study : report.studies) {
        Measured& measured = subjects[study.subject];
        for (const ClaimTally& claim : study.tally.claims) {
            const std::string id = study.id + '.' + claim.claim.id;
            measured.failed |= is_failure(status_of(report, study, claim));
            if (matches(error_claims, id) && claim.claim.id != "status") {
                merge(measured.error, claim);
            } else if (matches(order_claims, id) && claim.worst && claim.worst->measurement) {
                merge(measured.order, claim);
                measured.order_study = &study;
            }
        }
        for (const auto& [subject, accuracy] : study.tally.accuracy) {
            merge(subjects[subject].accuracy, accuracy);
        }
    }
    for (const auto& [subject, accuracy] : everyday_accuracy(report)) {
        for (const auto& [cell, count] : accuracy.bounds) {
            subjects[subject].everyday_errors[cell.first] += count;
        }
    }
    std::erase_if(subjects,
                  [](const auto& it) { return !it.second.error.worst && !it.second.order.worst; });
    return subjects;
}

std::string worst_error(const Measured& measured) {
    if (!measured.everyday_errors.empty()) {
        return upper_edge(measured.everyday_errors, 1, relative_bins);
    }
    double worst = -1;
    for (const auto& [region, spread] : measured.accuracy.regions) {
        worst = std::max(worst, spread.worst);
    }
    // The spreads leave out the inputs of the search.
    if (const auto& found = measured.error.worst;
        found && found->measurement && found->what.starts_with("error in ulps")) {
        worst = std::max(worst, found->measurement->value);
    }
    if (worst >= 0) {
        return rounded(worst) + " ulp";
    }
    if (measured.order_study != nullptr) {
        for (const Plot& plot : measured.order_study->tally.plots) {
            for (const Point point : plot.series.points) {
                if (plot.series.stroke != Stroke::guide && point.x == common_step) {
                    worst = std::max(worst, point.y);
                }
            }
        }
    }
    return worst >= 0 ? rounded(worst) : "–";
}

/// Rounded up, so that a violation never reads as 1.00.
std::string share_of_bound(const Measured& measured) {
    const auto& worst = measured.error.worst;
    if (!worst || !worst->measurement) {
        return !worst ? "–" : worst->passed ? "same bits" : "wrong";
    }
    const double load = worst->measurement->load;
    return load < 100 ? fmt::format("{:.2f}", std::ceil(100 * load) / 100) : rounded(load);
}

/// A claim measures the order itself against a minimum, or else its distance from the nominal one.
std::string observed_order(const Measured& measured) {
    if (measured.order_study == nullptr) {
        return "";
    }
    const Witness& witness = measured.order.worst.value();
    const Measurement worst = witness.measurement.value();
    if (is_minimum(worst, witness.passed)) {
        return fmt::format("≥ {:.2f}", std::floor(100 * worst.value) / 100);
    }
    std::string nominal = "nominal";
    for (const Plot& plot : measured.order_study->tally.plots) {
        if (plot.series.name.starts_with("order ")) {
            nominal = plot.series.name.substr(6);
        }
    }
    return fmt::format("{} ± {:.2f}", nominal, std::ceil(100 * worst.value) / 100);
}

} // namespace

Section functions_section(const Report& report) {
    Grid by_mode{.caption =
                     "Worst error ÷ size of the quantity on everyday values, and below it "
                     "the worst error ÷ returned bound on all values tried, at most 1 if correct.",
                 .columns = {"Function"}};
    Grid others{.columns = {"Function", "Worst error", "÷ bound", "Order"}};
    std::map<std::string, std::map<std::string, Cell>> functions;
    std::set<std::string> modes;
    for (const auto& [subject, measured] : measure(report)) {
        if (measured.order_study != nullptr) {
            others.caption = note_on_steps;
        }
        const Tone tone = measured.failed ? Tone::bad : Tone::number;
        const char* const mark = measured.failed ? " (failed)" : "";
        if (const auto [function, mode] = function_and_mode(subject); mode.empty()) {
            others.rows.push_back({{subject + mark, measured.failed ? Tone::bad : Tone::plain},
                                   {worst_error(measured), Tone::number},
                                   {share_of_bound(measured), Tone::number},
                                   {observed_order(measured), Tone::number}});
        } else {
            functions[function][mode] = {worst_error(measured), tone,
                                         share_of_bound(measured) + mark};
            modes.insert(mode);
        }
    }
    by_mode.columns.insert(by_mode.columns.end(), modes.begin(), modes.end());
    for (auto& [function, cells] : functions) {
        Cells& row = by_mode.rows.emplace_back(Cells{{function}});
        for (const std::string& mode : modes) {
            row.push_back(cells.try_emplace(mode, Cell{"–", Tone::number}).first->second);
        }
    }
    return {
        .heading = "Accuracy of each function", .grids = {by_mode, others}, .place = Place::right};
}

} // namespace verify
