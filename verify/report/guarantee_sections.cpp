// What a run guarantees and what it does not. Every line follows from the run's data.
#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace verify {
namespace {

/// The subjects for which a promise held by this evidence; none if it failed for any.
std::vector<std::string> held_by(const Promise& promise, Evidence evidence) {
    std::vector<std::string> subjects;
    for (const Instance& instance : promise.instances) {
        if (promise.status == Status::held && instance.status == Status::held &&
            instance.evidence == evidence) {
            subjects.push_back(instance.study->subject);
        }
    }
    return subjects;
}

std::vector<const Promise*> promises_held_by(const std::vector<Promise>& promises,
                                             Evidence evidence) {
    std::vector<const Promise*> held;
    for (const Promise& promise : promises) {
        if (!held_by(promise, evidence).empty()) {
            held.push_back(&promise);
        }
    }
    return held;
}

void add(Grid& grid, const char* heading, const std::string& text, const std::string& detail = "") {
    if (!text.empty()) {
        grid.rows.push_back({{heading}, {clipped(text, 300), Tone::plain, detail}});
    }
}

/// The first promise that held by this evidence, and a count of the others.
void add_promises(Grid& grid, const char* heading, const std::vector<Promise>& promises,
                  Evidence evidence) {
    const auto held = promises_held_by(promises, evidence);
    if (held.empty()) {
        add(grid, heading, "Nothing.");
        return;
    }
    std::vector<std::string> others;
    for (const Promise* promise : std::span(held).subspan(1)) {
        std::ranges::copy(held_by(*promise, evidence), std::back_inserter(others));
    }
    add(grid, heading, held[0]->sentence,
        "For " + subjects_in_brief(held_by(*held[0], evidence), 8) + '.' +
            (others.empty()
                 ? ""
                 : fmt::format(" Also {} for {}.", counted(held.size() - 1, "other promise"),
                               subjects_in_brief(others, 5))));
}

std::string summary_if_passed(const Report& report, const std::string& kind) {
    const auto found = report.evidence.find(kind);
    return found != report.evidence.end() && found->second.passed ? found->second.summary : "";
}

std::string limits_of_proofs(const std::vector<Promise>& promises) {
    const auto proved = promises_held_by(promises, Evidence::proved);
    if (proved.empty()) {
        return "";
    }
    const auto sampled = held_by(*proved[0], Evidence::sampled);
    return "They assume IEEE 754 arithmetic, compiled as written." +
           (sampled.empty()
                ? ""
                : " The proved promise is only sampled for " + subjects_in_brief(sampled, 1) + '.');
}

std::string last_digits(const Report& report) {
    std::pair<double, std::string> worst;
    for (const auto& [subject, accuracy] : everyday_accuracy(report)) {
        worst = std::max(worst, {accuracy.regions.begin()->second.worst, subject});
    }
    return worst.first <= 1 ? ""
                            : fmt::format("On everyday values an error reached {} ulp ({}). That "
                                          "can happen within the bound when large terms cancel.",
                                          rounded(worst.first), worst.second);
}

std::string not_judged(const Report& report) {
    const Settings& settings = report.settings;
    std::vector<std::string> parts;
    if (!settings.only.empty() || settings.shard.count > 1 || report.stopped_early) {
        parts.emplace_back("The rest of the suite: only part of it ran.");
    }
    if (settings.tiers == Tiers::contract_only) {
        parts.emplace_back("Exact bits, heuristics and costs, which the headers do not promise.");
    }
    std::vector<std::string> newer;
    for (const StudyResult& study : report.studies) {
        if (!study.in_this_version) {
            newer.push_back(study.subject);
        }
    }
    if (!newer.empty()) {
        parts.push_back("Promises of other versions, for " + subjects_in_brief(newer, 2) + '.');
    }
    return joined(parts, " ");
}

std::string missed_targets(const Report& report) {
    const auto found = report.evidence.find("benchmarks");
    if (found == report.evidence.end()) {
        return "It was not measured.";
    }
    std::uint64_t targets = 0;
    std::uint64_t missed = 0;
    for (const OutsideEvidence::Figure& figure : found->second.figures) {
        targets += figure.target.empty() ? 0U : 1U;
        missed += figure.note.starts_with("Target missed.") ? 1U : 0U;
    }
    return fmt::format("{} of {} missed.", missed, counted(targets, "speed target"));
}

} // namespace

Section guarantees_section(const Report& report, const std::vector<Promise>& promises) {
    Grid grid;
    add_promises(grid, "Proved", promises, Evidence::proved);
    add_promises(grid, "Checked exhaustively", promises, Evidence::exhaustive);
    add(grid, "Inspected", summary_if_passed(report, "allocation"));
    const std::size_t sampled = promises_held_by(promises, Evidence::sampled).size();
    add(grid, "Sampled",
        sampled == 0 ? "Nothing."
                     : counted(sampled, "promise") +
                           " held on every case tried. Expected values come from an "
                           "independent reference in multiple precision, closed forms and "
                           "published solutions.");
    add(grid, "Properties", summary_if_passed(report, "properties"));
    add(grid, "Also passed", joined(kinds_that(report, "passed"), ", "));
    return {.heading = "What is guaranteed, and by what", .grids = {grid}, .place = Place::left};
}

Section limits_section(const Report& report, const std::vector<Promise>& promises) {
    Grid grid;
    add(grid, "Not implemented", some_of(not_implemented(report), 4));
    add(grid, "Not judged", not_judged(report));
    add(grid, "Other inputs",
        "A sampled promise may fail on an input, build or processor that was not tried.");
    add(grid, "Proofs", limits_of_proofs(promises));
    add(grid, "Last digits", last_digits(report));
    if (std::any_of(report.studies.begin(), report.studies.end(), [](const StudyResult& it) {
            return it.tally.cases > 0 &&
                   (it.id.starts_with("dynamics.") || it.id.starts_with("trajectory.") ||
                    it.id.starts_with("ode."));
        })) {
        add(grid, "Integration",
            "A step, a trajectory or a run of the general solver has no error bound. A tolerance "
            "limits the estimated error of "
            "each substep, and the final error can be larger.");
    }
    add(grid, "Physics", "The models were not compared with experiments.");
    add(grid, "Speed", missed_targets(report));
    add(grid, "Not run", joined(kinds_that(report, "not run"), ", "));
    return {.heading = "What is not guaranteed", .grids = {grid}, .place = Place::left};
}

} // namespace verify
