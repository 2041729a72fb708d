#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

namespace verify {
namespace {

Tone tone_of(Status status) {
    return is_failure(status) ? Tone::bad : status == Status::held ? Tone::good : Tone::muted;
}

Cell evidence_cell(const Instance& instance) {
    const Evidence offered = instance.claim->claim.evidence;
    return {std::string(name_of(instance.evidence)), Tone::plain,
            offered == instance.evidence  ? ""
            : offered == Evidence::proved ? "no passing proof"
                                          : "not every case ran"};
}

Cell worst_cell(const Report& report, const Instance& instance) {
    const ClaimTally& tally = instance.tally;
    if (is_failure(instance.status)) {
        const Failure failure = failure_of(report, *instance.study, *instance.claim);
        return {failure.id + ": " + failure.reason, Tone::bad, failure.input, failure.replay};
    }
    if (!tally.worst) {
        return {.detail = tally.lacks.empty() ? "" : "needs " + joined(tally.lacks, ", ")};
    }
    Cell cell{.command = replay_command(report, tally.worst->token)};
    if (const auto& measured = tally.worst->measurement) {
        cell.text = describe(*tally.worst);
        if (!is_minimum(*measured, tally.worst->passed)) {
            cell.detail = percent(measured->load) + " of the limit";
            if (percent(tally.sampled_load) != percent(measured->load)) {
                cell.detail += fmt::format(" ({} before the search)", percent(tally.sampled_load));
            }
        }
    }
    return cell;
}

} // namespace

Section failures_section(const Report& report, const std::vector<Promise>& promises) {
    Grid grid{.columns = {"What failed", "What happened"}, .shown = 3};
    for (const Promise& promise : promises) {
        if (!is_failure(promise.status) || promise.status == Status::stopped) {
            continue;
        }
        std::vector<std::string> subjects;
        for (const Instance& instance : promise.instances) {
            if (is_failure(instance.status)) {
                subjects.push_back(instance.study->subject);
            }
        }
        Cell first = worst_cell(report, promise.instances.front());
        first.text = clipped(first.text, 180);
        grid.rows.push_back(
            {{clipped(promise.sentence, 180), Tone::plain, subjects_in_brief(subjects, 3)}, first});
    }
    // A crash leaves every promise of its study open, so it has one row and not one for each.
    for (const StudyResult& study : report.studies) {
        if (study.tally.stop) {
            const Failure stop = stop_of(report, study, *study.tally.stop);
            grid.rows.push_back(
                {{clipped(study.subject + ": stopped. " + stop.sentence, 180)},
                 {clipped(stop.id + ": " + stop.reason, 180), Tone::bad, stop.input, stop.replay}});
        }
    }
    for (const std::string& kind : kinds_that(report, "failed")) {
        grid.rows.push_back({{"Other evidence: " + clipped(kind, 40)},
                             {clipped(report.evidence.at(kind).summary, 180), Tone::bad}});
    }
    grid.fold = {fmt::format("The first {} of {} are shown above", grid.shown, grid.rows.size())};
    return {.heading = "Failures", .grids = {grid}, .place = Place::top};
}

Section absent_section(const Report& report) {
    const std::string absent = joined(not_implemented(report), ", ");
    if (absent.empty()) {
        return {};
    }
    return {"Not implemented", {}, {{.rows = {{{"Functions"}, {absent}}}}}};
}

Section promises_section(const Report& report, const std::vector<Promise>& promises) {
    Section section{"Every promise",
                    {std::string("Open a promise to see each subject that it was checked for. The "
                                 "worst case is the one nearest to its limit") +
                     (report.model ? "." : ", and its command replays it.")}};
    for (const Promise& promise : promises) {
        Grid grid{.columns = {"Subject", "Verdict", "Tier", "Evidence", "Cases", "Worst case"},
                  .shown = 0,
                  .fold = {promise.sentence, is_failure(promise.status) ? Tone::bad : Tone::plain,
                           fmt::format("{}, {}", name_of(promise.status),
                                       counted(promise.cases, "case"))}};
        for (const Instance& instance : promise.instances) {
            grid.rows.push_back(
                {{instance.study->subject, Tone::plain, instance.id},
                 {std::string(name_of(instance.status)), tone_of(instance.status)},
                 {std::string(report.tiered ? name_of(instance.claim->claim.tier) : "–")},
                 evidence_cell(instance),
                 {grouped(instance.tally.cases), Tone::number},
                 worst_cell(report, instance)});
        }
        section.grids.push_back(std::move(grid));
    }
    return section;
}

} // namespace verify
