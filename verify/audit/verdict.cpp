#include "verify/audit/verdict.hpp"

#include <algorithm>
#include <cfloat>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "verify/report/wording.hpp"

namespace verify::audit {
namespace {

std::string rows_from(const Rows& rows) {
    return rows.count == 1
               ? fmt::format("row {}", rows.first)
               : fmt::format("{}, from row {} on", counted(rows.count, "row"), rows.first);
}

std::string described(const Outcome& outcome, const Miss& miss) {
    const std::string& name = outcome.columns[miss.column].name;
    const std::string what =
        miss.error == DBL_MAX ? fmt::format("{} is {} and not {}", name, miss.value, miss.truth)
        : miss.column == 0    ? "an event's time is off by " + rounded(miss.error)
                              : fmt::format("{} is off by {}", name, rounded(miss.error));
    return fmt::format("{} in row {}, at t = {:.9g}", what, miss.row, miss.time);
}

/// Empty if every row was judged.
std::string omissions_of(const Outcome& outcome) {
    std::vector<std::string> sentences;
    const double reach = outcome.reach.time.nearest;
    if (outcome.runs_past_stop()) {
        sentences.push_back(fmt::format(
            "The model ends at its stop {}, at t = {:.9g}, but the file goes on for {}.",
            outcome.stop, reach, rows_from(outcome.beyond)));
    } else if (outcome.beyond.count > 0) {
        const bool work_ran_out = outcome.reach.ending >= reference::ode::Ending::stiff;
        sentences.push_back(fmt::format("The reference could establish the solution only up to t = "
                                        "{:.9g}: {}. That leaves out {}.{}",
                                        reach, outcome.reach.cause(), rows_from(outcome.beyond),
                                        work_ran_out ? " A larger --effort gets farther." : ""));
    }
    if (outcome.unreadable.count > 0) {
        sentences.push_back(fmt::format("{} could not be read; the first is row {}.",
                                        counted(outcome.unreadable.count, "row"),
                                        outcome.unreadable.first));
    }
    return joined(sentences, " ");
}

std::vector<std::string> notes_of(const Outcome& outcome) {
    std::vector<std::string> notes = outcome.notes;
    std::vector<std::string> absent;
    std::vector<std::string> explained;
    bool by_the_time = false;
    for (const ColumnOutcome& column : outcome.columns) {
        if (!column.present) {
            absent.push_back(column.name);
        } else if (column.worst && outcome.digits_explain(*column.worst)) {
            explained.push_back(fmt::format(
                "{} ({})", column.name,
                counted(static_cast<std::uint64_t>(column.printing.most_digits()), "digit")));
            by_the_time = by_the_time || column.worst->error > outcome.rounding_of(*column.worst);
        }
    }
    if (!absent.empty()) {
        notes.push_back("The file has no column for " + some_of(absent, 12) + '.');
    }
    if (!explained.empty()) {
        notes.push_back(fmt::format(
            "The printed digits, and not the solver, explain the worst error of {}{}.",
            some_of(explained, 12),
            by_the_time
                ? fmt::format(", together with those of the time ({})", outcome.times.most_digits())
                : ""));
    }
    return notes;
}

std::string conclusion_of(const Outcome& outcome) {
    const std::optional<Miss> worst = outcome.worst();
    std::string text = outcome.status() == all_held
                           ? (outcome.tolerance ? "Passed." : "No tolerance was given.")
                       : outcome.status() == violated ? "Failed."
                                                      : "Incomplete.";
    if (outcome.first_excess) {
        text += fmt::format(" The error first passes {} where {}.", outcome.tolerance.value_or(0),
                            described(outcome, *outcome.first_excess));
    }
    if (worst) {
        text +=
            fmt::format(" At worst, {}{}.", described(outcome, *worst),
                        outcome.digits_explain(*worst) ? ", which the printed digits explain" : "");
    }
    const std::string omissions = omissions_of(outcome);
    return omissions.empty() ? text : text + ' ' + omissions;
}

void add_table(const Outcome& outcome, Tally& tally) {
    const Table table{errors_heading,
                      "The worst row of each column",
                      "An error is the distance from the true solution, in the column's own unit.",
                      {"Column", "Worst error", "Row", "t", "In the file", "True value"}};
    for (const ColumnOutcome& column : outcome.columns) {
        if (const std::optional<Miss>& miss = column.worst) {
            tally.rows.push_back(
                {tally.rows.size(),
                 table,
                 {column.name, miss->error == DBL_MAX ? "infinite" : rounded(miss->error),
                  std::to_string(miss->row), fmt::format("{:.9g}", miss->time),
                  fmt::format("{}", miss->value), fmt::format("{}", miss->truth)}});
        }
    }
}

void add_chart(const Outcome& outcome, Tally& tally) {
    constexpr std::size_t most_curves = 6;
    const Chart chart{
        errors_heading,
        "Error against time",
        "The columns with the largest errors. In a long file, a point is the worst of "
        "a stretch of rows. An error of 0 is not drawn.",
        {"t"},
        {"true error", true}};
    std::vector<const ColumnOutcome*> drawn;
    for (const ColumnOutcome& column : outcome.columns) {
        if (column.worst) {
            drawn.push_back(&column);
        }
    }
    std::ranges::stable_sort(drawn, std::greater(), [](const ColumnOutcome* column) {
        return column->worst.value_or(Miss{}).error;
    });
    drawn.resize(std::min(drawn.size(), most_curves));
    for (const ColumnOutcome* column : drawn) {
        const std::vector<Point>& points = column->envelope.points();
        tally.plots.push_back(
            {tally.plots.size(),
             chart,
             {column->name, points, points.size() < 30 ? Stroke::marked_line : Stroke::line}});
    }
    if (const std::optional<double>& limit = outcome.tolerance; limit && !drawn.empty()) {
        tally.plots.push_back({tally.plots.size(),
                               chart,
                               {"tolerance",
                                {{outcome.first_time, *limit}, {outcome.last_time, *limit}},
                                Stroke::guide}});
    }
}

} // namespace

Report report_of(const Outcome& outcome, const std::string& title, const std::string& command) {
    Tally tally{.cases = 1};
    const std::string omissions = omissions_of(outcome);
    judge_once(tally, {"complete", "Every row is read, and lies within the true solution."},
               {.passed = omissions.empty(), .what = omissions});
    if (const std::optional<Miss> worst = outcome.worst()) {
        const bool finite = !outcome.has_non_finite_cell();
        judge_once(tally, {"finite", "A cell is finite where the true value is, and only there."},
                   {.passed = finite, .what = finite ? "" : described(outcome, *worst)});
        if (const std::optional<double>& limit = outcome.tolerance) {
            const double load = worst->error == 0 ? 0 : std::min(worst->error / *limit, DBL_MAX);
            judge_once(
                tally, {"accurate", "Every cell is within the tolerance of the true value."},
                {!outcome.first_excess, Measurement{worst->error, *limit, load},
                 fmt::format("{} in row {}", outcome.columns[worst->column].name, worst->row)});
        }
    }
    add_table(outcome, tally);
    add_chart(outcome, tally);

    ModelPage page{title, conclusion_of(outcome), command};
    page.facts.push_back({"Judged", outcome.judged.count == 0
                                        ? "no row"
                                        : fmt::format("{}, from t = {:.9g} to {:.9g}",
                                                      counted(outcome.judged.count, "row"),
                                                      outcome.first_time, outcome.last_time)});
    for (const std::string& note : notes_of(outcome)) {
        page.facts.push_back({"Note", note});
    }
    return {.tiered = true,
            .studies =
                {{.id = "audit", .subject = "The trajectory", .planned_cases = 1, .tally = tally}},
            .model = page};
}

std::string json_of(const Outcome& outcome) {
    using Json = nlohmann::ordered_json;
    const auto of_miss = [&](const std::optional<Miss>& miss) {
        return !miss ? Json()
                     : Json{{"column", outcome.columns[miss->column].name},
                            {"t", miss->time},
                            {"error", miss->error},
                            {"row", miss->row},
                            {"value", miss->value},
                            {"true_value", miss->truth},
                            {"digits_explain", outcome.digits_explain(*miss)}};
    };
    Json columns = Json::array();
    for (const ColumnOutcome& column : outcome.columns) {
        if (column.worst) {
            columns.push_back(of_miss(column.worst));
        }
    }
    Json all{{"passed", outcome.status() == all_held},
             {"worst", of_miss(outcome.worst())},
             {"tolerance", outcome.tolerance ? Json(*outcome.tolerance) : Json()},
             {"first_excess", of_miss(outcome.first_excess)},
             {"columns", columns},
             {"rows_judged", outcome.judged.count},
             {"rows_not_judged", outcome.beyond.count + outcome.unreadable.count},
             {"conclusion", conclusion_of(outcome)},
             {"notes", notes_of(outcome)}};
    if (outcome.beyond.count > 0) {
        all["solution_ends"] = {{"t", outcome.reach.time.nearest},
                                {"cause", outcome.reach.cause()}};
    }
    return all.dump(2, ' ', true, Json::error_handler_t::replace);
}

} // namespace verify::audit
