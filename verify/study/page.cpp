#include "verify/study/page.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/framework/hash.hpp"
#include "verify/oracles/bits.hpp"
#include "verify/report/wording.hpp"

namespace verify::model_study {
namespace {

Witness fault_of(const std::string& fault) {
    return {.passed = fault.empty(), .what = fault};
}

std::string loss_in(const Trials& trials) {
    const Trial* lost = lost_run(trials);
    return lost == nullptr ? "" : fmt::format("{}: {}", setting_of(*lost), lost->cause.data());
}

/// What `compare` watches. Times vary from run to run, so none is among them.
void add_figures(const Trials& trials, const Truth& truth, Tally& tally) {
    const auto add = [&](const Figure& figure) { merge(tally.figures, {figure}); };
    if (const Order order = observed_order(trials, truth); !order.halvings.empty()) {
        add({"observed order", order.mean(), "", Better::higher, 0.25});
    }
    for (const Trial& trial : trials.by_tolerance) {
        if (trial.finished() && (trial.tolerance == 1e-6 || trial.tolerance == 1e-9)) {
            const double noise = truth.rounding_floor(trial.steps);
            const std::string at = " at tolerance " + rounded(trial.tolerance);
            add({"true error" + at, trial.error(), "", Better::lower, noise});
            add({"evaluations" + at, static_cast<double>(trial.evaluations)});
        }
    }
}

StudyResult method_result(const Trials& trials, const Truth& truth) {
    Tally tally{.cases = trials.by_tolerance.size() + trials.by_step.size()};
    judge_once(tally, {"answers", "Every run ends with a status, and not with a crash or a hang."},
               fault_of(loss_in(trials)));
    if (const std::optional<Excess> excess = excess_of(trials, truth)) {
        judge_once(tally,
                   {"converges",
                    "At its finest setting, a method is as near the true solution as that "
                    "setting and rounding explain."},
                   {excess->error <= excess->limit,
                    Measurement{excess->error, excess->limit, excess->error / excess->limit},
                    fmt::format("the error up to t = {:.6g}, at {}", excess->time,
                                setting_of(*excess->trial))});
    }
    for (const Trial& trial : trials.choices()) {
        tally.results += hash_of(trial.deviation.growth);
    }
    add_figures(trials, truth, tally);
    add_runs(trials, tally);
    return {.id = std::string("study.") + trials.method->id,
            .subject = trials.method->name,
            .planned_cases = tally.cases,
            .tally = tally};
}

StudyResult certified_result(const Certification& found) {
    Tally tally{.cases = 1};
    const bool lost = found.extent == Extent::lost;
    judge_once(tally, {"answers", "The run ends with a status, and not with a crash or a hang."},
               fault_of(lost ? found.cause.data() : ""));
    if (found.count > 0 || found.is_false()) {
        judge_once(tally, {"contains", "Every certified radius contains the true solution."},
                   fault_of(found.falsehood.data()));
    }
    if (found.extent == Extent::whole) {
        const Certification::Reading& last = found.readings[found.count - 1];
        tally.results += hash_of(std::array{last.radius, last.fine_radius, last.error});
        merge(tally.figures,
              {Figure{"certified radius", last.radius, "", Better::lower, unit_roundoff}});
    }
    return {.id = "study.certified", .subject = "--certify", .planned_cases = 1, .tally = tally};
}

std::string certified_fact(const Survey& survey, const Certification& found) {
    if (found.is_false()) {
        return fmt::format("The certificate is false: {}.", found.falsehood.data());
    }
    if (found.extent == Extent::none || found.extent == Extent::lost) {
        return fmt::format("Nothing: {}.", found.cause.data());
    }
    std::string text = found.extent == Extent::part ? fmt::format("Only up to t = {:.6g}: {}. ",
                                                                  found.reached, found.cause.data())
                                                    : "";
    if (found.count > 0) {
        const Certification::Reading& last = found.readings[found.count - 1];
        text +=
            fmt::format("The radius is at most {}{}, and the true error {}. ", rounded(last.radius),
                        found.uncertain ? " with the file's +- ranges" : "", rounded(last.error));
    }
    return fmt::format("{}Run: {} --certify", text, solve_command(survey));
}

std::string farthest_failure(const Survey& survey) {
    const auto elapsed = [&](const Trial& trial) {
        return trial.ending == Trial::Ending::lost ? -1
                                                   : std::abs(trial.reached - survey.truth.start);
    };
    Pick farthest{};
    for (const Trials& trials : survey.methods) {
        const Trial& finest = trials.choices().back();
        if (trials.applies() &&
            (farthest.trial == nullptr || elapsed(finest) > elapsed(*farthest.trial))) {
            farthest = {trials.method, &finest};
        }
    }
    return farthest.trial == nullptr
               ? "no method applies"
               : fmt::format("every run gave up; {} with {}. Choose an earlier end with --to",
                             farthest.method->name, farthest.trial->cause.data());
}

StudyResult model_result(const Survey& survey) {
    Tally tally{.cases = 1};
    judge_once(tally, {"compiles", "The engine reads the file as the reference does."},
               fault_of(survey.disagreement));
    if (survey.disagreement.empty()) {
        judge_once(tally, {"solved", "Some method reaches the end of the interval."},
                   fault_of(most_accurate(survey.methods) ? "" : farthest_failure(survey)));
    }
    add_tables(survey, tally);
    add_charts(survey, tally);
    return {.id = "study.model", .subject = "The model", .planned_cases = 1, .tally = tally};
}

std::vector<ModelPage::Fact> facts_of(const Truth& truth) {
    const double end = truth.path.end_time.nearest;
    std::vector<ModelPage::Fact> facts{
        {"Judged",
         fmt::format("{}{}, from t = {} to {}{}", counted(truth.states.size(), "state"),
                     truth.events.empty() ? ""
                                          : " and " + counted(truth.path.event_count(), "event"),
                     truth.start, truth.stopped ? "the stop at " : "", end)}};
    if (const auto& limit = truth.unknown) {
        facts.push_back({"Reference", fmt::format("It established the solution only up to t = "
                                                  "{:.9g}, since {}. Nothing later is judged.",
                                                  limit->time, limit->cause)});
    }
    if (const auto& limit = truth.beyond_doubles) {
        facts.push_back({"Doubles", fmt::format("By t = {:.6g}, {}. No run in doubles can be "
                                                "trusted from there on.",
                                                limit->time, limit->cause)});
    }
    if (truth.rate_noise > std::max(1e-12, 100 * truth.rounding.back())) {
        facts.push_back(
            {"Formulas", fmt::format("In doubles, their terms cancel or their arguments are large. "
                                     "That can add an error of about {}.",
                                     rounded(truth.rate_noise))});
    }
    facts.push_back(
        {"Errors", fmt::format("The largest of any state at {} times and the end, relative to that "
                               "state's largest size. One rounding grows to {}.",
                               checkpoint_count, rounded(truth.rounding.back()))});
    return facts;
}

std::string conclusion_of(const Survey& survey, const Report& report) {
    std::vector<std::string> failed;
    for (const StudyResult& study : report.studies) {
        if (has_failure(study.tally)) {
            failed.push_back(study.subject);
        }
    }
    const std::optional<Pick> best = most_accurate(survey.methods);
    if (!best) {
        return survey.disagreement.empty()
                   ? "Failed. No method reaches the end."
                   : "Failed. The engine does not read the file as the reference does.";
    }
    if (!failed.empty()) {
        return fmt::format("Failed. On this model, do not trust {}.", joined(failed, ", "));
    }
    const Truth& truth = survey.truth;
    const double end = truth.path.end_time.nearest;
    return fmt::format("{}{} solves this model to an error of {}.",
                       truth.unknown || truth.beyond_doubles
                           ? fmt::format("Judged only up to t = {}. That far, ", end)
                           : "",
                       best->method->name, rounded(best->trial->error()));
}

} // namespace

std::string solve_command(const Survey& survey) {
    const Truth& truth = survey.truth;
    return "math-engine solve " + survey.arguments +
           (truth.unknown || truth.beyond_doubles ? fmt::format(" --to {}", truth.end) : survey.to);
}

std::string power_of_ten(double power) {
    return fmt::format("1e{}", std::lround(std::log10(power)));
}

std::string setting_of(const Trial& trial) {
    return trial.step > 0 ? "step " + rounded(trial.step)
                          : fmt::format("rtol {}, atol {}", power_of_ten(trial.tolerance),
                                        power_of_ten(trial.absolute_tolerance));
}

Report report_of(const Survey& survey) {
    Report report{.tiered = true, .studies = {model_result(survey)}};
    for (const Trials& trials : survey.methods) {
        report.studies.push_back(method_result(trials, survey.truth));
    }
    std::vector<ModelPage::Fact> facts = facts_of(survey.truth);
    if (const auto& found = survey.certification) {
        report.studies.push_back(certified_result(*found));
        facts.push_back({"Certified", certified_fact(survey, *found)});
    }
    report.model = {.title = "Study of " + survey.file,
                    .conclusion = conclusion_of(survey, report),
                    .command = "math-engine-verify study " + survey.arguments + survey.to,
                    .facts = facts};
    return report;
}

} // namespace verify::model_study
