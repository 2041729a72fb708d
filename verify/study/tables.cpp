#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/report/wording.hpp"
#include "verify/study/page.hpp"

namespace verify::model_study {
namespace {

/// Of states and of events.
constexpr std::size_t most_listed = 40;

void add_row(Tally& tally, const Table& table, std::vector<std::string> cells) {
    cells.resize(table.columns.size());
    tally.rows.push_back({0, table, std::move(cells)});
}

std::string duration_of(const Trial& trial) {
    const auto [factor, unit] = trial.seconds < 1e-3 ? std::pair(1e6, "µs") : std::pair(1e3, "ms");
    return fmt::format("{} {}", rounded(factor * trial.seconds), unit);
}

std::string events_of(const Trial& trial) {
    return trial.deviation.same_events ? rounded(trial.deviation.event_time)
                                       : "wrong: finds " + grouped(trial.events);
}

std::string command_of(const Survey& survey, const Pick& pick) {
    const Trial& trial = *pick.trial;
    return fmt::format("{} --method {} {}", solve_command(survey), pick.method->id,
                       trial.step > 0
                           ? fmt::format("--step {}", trial.step)
                           : fmt::format("--rtol {} --atol {}", power_of_ten(trial.tolerance),
                                         power_of_ten(trial.absolute_tolerance)));
}

void add_picks(const Survey& survey, Tally& tally) {
    const bool with_events = !survey.truth.events.empty();
    Table table{picks_heading,
                "",
                "The quickest run that is so accurate, and whose method stays so at every finer "
                "setting. The times leave out compiling and printing.",
                {"For an error of", "True error", "Time", "Command"}};
    if (with_events) {
        table.columns.insert(table.columns.begin() + 2, "Event times");
    }
    const auto add = [&](const std::string& wish, const Pick& pick) {
        std::vector<std::string> cells{wish, rounded(pick.trial->error()), duration_of(*pick.trial),
                                       command_of(survey, pick)};
        if (with_events) {
            cells.insert(cells.begin() + 2, events_of(*pick.trial));
        }
        add_row(tally, table, cells);
    };
    const std::vector<Trials> candidates = sound(survey.methods, survey.truth);
    for (const int digits : {3, 6, 9, 12}) {
        if (const auto pick = quickest(candidates, std::pow(10.0, -digits))) {
            add(fmt::format("1e-{}", digits), *pick);
        }
    }
    if (const auto best = most_accurate(candidates)) {
        add("the least", *best);
    }
}

std::string order_of(const Trials& trials, const Truth& truth) {
    const std::uint32_t nominal = trials.method->order;
    if (nominal == 0) {
        return "chosen by the method";
    }
    const Order order = observed_order(trials, truth);
    if (order.halvings.empty()) {
        return order.only_rounding ? "none: exact but for rounding" : "not observed";
    }
    std::vector<std::string> each;
    for (const double halving : order.halvings) {
        each.push_back(fmt::format("{:.1f}", halving));
    }
    return fmt::format("{} ({} {})", joined(each, ", "),
                       is_low(std::ranges::max(order.halvings), *trials.method) ? "below its"
                                                                                : "nominal",
                       nominal);
}

void add_methods(const Survey& survey, Tally& tally) {
    const Truth& truth = survey.truth;
    const Table table{
        accuracy_heading,
        "",
        fmt::format("The order is that of the last halvings of a fixed step before rounding takes "
                    "over, up to t = {:.6g}. It falls below the nominal one where the model is not "
                    "smooth or the steps are still too long.",
                    truth.time_of(truth.calm())),
        {"Method", "Observed order", "Least error", "At", "Runs that gave up"}};
    for (const Trials& trials : survey.methods) {
        if (!trials.applies()) {
            add_row(tally, table, {trials.method->name, "does not apply"});
            continue;
        }
        const std::optional<Pick> best = most_accurate({&trials, 1});
        const std::vector<Trial>& runs = trials.choices();
        const auto unfinished = std::ranges::count(runs, false, &Trial::finished);
        add_row(tally, table,
                {trials.method->name, order_of(trials, truth),
                 best ? rounded(best->trial->error()) : "–", best ? setting_of(*best->trial) : "–",
                 fmt::format("{} of {}", unfinished, runs.size())});
    }
}

void add_events(const Truth& truth, Tally& tally) {
    const Table table{events_heading,
                      "",
                      "The events of the true solution.",
                      {"Event", "Count", "First", "Last"}};
    for (std::size_t i = 0; i < std::min(truth.events.size(), most_listed); ++i) {
        const std::vector<Wide>& times = truth.path.event_times[i];
        add_row(tally, table,
                {truth.events[i].name, grouped(times.size()),
                 times.empty() ? "" : fmt::format("{}", times.front().nearest),
                 times.empty() ? "" : fmt::format("{}", times.back().nearest)});
    }
}

void add_states(const Truth& truth, Tally& tally) {
    const std::size_t count = std::min(truth.states.size(), most_listed);
    const Table table{
        solution_heading,
        "",
        fmt::format("{} at t = {}. An error is a share of the scale, which is the state's largest "
                    "size, or that of the largest state if it stays zero.",
                    count < truth.states.size() ? fmt::format("The first {} states", count)
                                                : "The states",
                    truth.path.end_time.nearest),
        {"State", "True value", "Scale"}};
    for (std::size_t i = 0; i < count; ++i) {
        // The digits beyond are the reference's noise.
        const double value = truth.path.end_state[i].nearest;
        const double digits = std::floor(18 + std::log10(std::abs(value) / truth.scales[i]));
        add_row(tally, table,
                {truth.states[i],
                 digits >= 17  ? fmt::format("{}", value)
                 : digits >= 1 ? fmt::format("{:.{}g}", value, static_cast<int>(digits))
                               : "0",
                 rounded(truth.scales[i])});
    }
}

} // namespace

void add_tables(const Survey& survey, Tally& tally) {
    add_picks(survey, tally);
    add_methods(survey, tally);
    add_events(survey.truth, tally);
    add_states(survey.truth, tally);
}

void add_runs(const Trials& trials, Tally& tally) {
    const Table table{
        "Every run",
        "",
        "A step of the Taylor method counts as 2 evaluations, but takes longer than "
        "they would. An adaptive method is held to a step only to show its order.",
        {"Method", "Setting", "True error", "Event times", "Steps", "Evaluations", "Time"}};
    for (const auto* ladder : {&trials.by_tolerance, &trials.by_step}) {
        for (const Trial& trial : *ladder) {
            if (!trial.finished()) {
                add_row(tally, table, {trials.method->name, setting_of(trial), trial.cause.data()});
                continue;
            }
            const bool no_events = trial.events == 0 && trial.deviation.same_events;
            add_row(tally, table,
                    {trials.method->name, setting_of(trial), rounded(trial.error()),
                     no_events ? "" : events_of(trial), grouped(trial.steps),
                     grouped(trial.evaluations), duration_of(trial)});
        }
    }
}

} // namespace verify::model_study
