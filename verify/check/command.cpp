// `check`: the user's own rows, put to the oracles that the sweep uses.
#include "verify/framework/command.hpp"
#include "verify/check/row_judge.hpp"
#include "verify/check/table_file.hpp"

#include <fmt/core.h>

#include <utility>

namespace verify::sheets {
namespace {

/// Each block of rows is judged in a new process, which takes a few milliseconds to start.
constexpr std::size_t rows_in_block = 2048;

void print_template(const Query& query) {
    std::string names;
    std::string examples;
    for (const Field& field : query.fields) {
        const char* separator = names.empty() ? "" : ",";
        names += separator + field.name;
        examples += fmt::format("{}{}", separator, field.example);
    }
    fmt::print("{}\n{}\n", names, examples);
}

std::vector<Column> columns_of(const Query& query) {
    std::vector<Column> columns;
    for (const Field& field : query.fields) {
        columns.push_back(
            {field.name, field.optional ? std::optional(field.example) : std::nullopt});
    }
    return columns;
}

/// Prints the ledgers as they come, and adds them up.
class Printer {
  public:
    Printer(const Query& query, bool with_table) : query_(query), with_table_(with_table) {}

    /// Prints the first few messages on each topic, and counts them all.
    void say(Topic topic, const std::string& message) {
        constexpr std::size_t most_shown = 20;
        const std::size_t count = ++counts_.at(static_cast<std::size_t>(topic));
        if (count <= most_shown) {
            fmt::print(stderr, "{}\n", message);
        } else if (count == most_shown + 1) {
            fmt::print(stderr, "Further messages of this kind are counted, and not shown.\n");
        }
    }

    void print(const Ledger& ledger) {
        if (with_table_) {
            fmt::print("{}{}", std::exchange(header_, ""), ledger.table);
            finish_output();
        }
        for (const auto& [topic, message] : ledger.messages) {
            say(topic, message);
        }
        for (std::size_t i = 0; i < totals_.size(); ++i) {
            totals_.at(i).add(ledger.totals.at(i));
        }
    }

    [[nodiscard]] ExitCode conclude(std::size_t rows) const {
        std::FILE* const out = with_table_ ? stderr : stdout;
        fmt::print(out, "{}: {} of {} rows checked\n", query_.title,
                   rows - count(Topic::unreadable) - count(Topic::no_answer), rows);
        for (std::size_t i = 0; i < modes_of(query_).size(); ++i) {
            fmt::print(out, "{}\n", totals_.at(i).line(modes_of(query_)[i]));
        }
        return count(Topic::violation) + count(Topic::no_answer) > 0 ? violated
               : count(Topic::unreadable) > 0                        ? could_not_run
                                                                     : all_held;
    }

  private:
    [[nodiscard]] std::size_t count(Topic topic) const {
        return counts_.at(static_cast<std::size_t>(topic));
    }

    const Query& query_;
    bool with_table_;
    std::string_view header_ = table_header;
    std::array<std::size_t, topic_count> counts_{};
    std::array<ModeTotals, query_modes.size()> totals_{};
};

/// Returns how many rows there were.
std::size_t judge_sheet(Sheet& sheet, const RowJudge& judge, Printer& printer) {
    std::vector<Row> block;
    std::size_t rows = 0;
    const auto judge_block = [&] {
        judge.judge(block, [&](const Ledger& ledger) { printer.print(ledger); });
        rows += std::exchange(block, {}).size();
    };
    try {
        while (std::optional<Row> row = sheet.next()) {
            block.push_back(std::move(*row));
            if (block.size() == rows_in_block) {
                judge_block();
            }
        }
    } catch (const BadFile&) {
        judge_block(); // The rows above the fault are good.
        throw;
    }
    judge_block();
    if (rows == 0) {
        throw BadFile("there is a header, but no row under it");
    }
    return rows;
}

ExitCode check_file(const Query& query, const Arguments& arguments) {
    const std::string& path = arguments.text("FILE");
    const DecimalMark mark = stated_mark(arguments);
    TableFile file(path);
    const bool with_table = !arguments.has("--summary");
    const RowJudge judge(query, {.engine = engine_path(arguments),
                                 .engine_given = arguments.has("--engine"),
                                 .timeout_seconds = timeout_seconds(arguments),
                                 .with_table = with_table});
    Printer printer(query, with_table);
    try {
        Sheet sheet(file.stream(), schema_in_si_units(columns_of(query)), mark,
                    [&](const std::string& notice) { printer.say(Topic::notice, notice); });
        return printer.conclude(judge_sheet(sheet, judge, printer));
    } catch (const BadFile& fault) {
        throw std::runtime_error(file.name() + ": " + fault.what());
    }
}

ExitCode run(const Arguments& arguments) {
    const Query& query = find_query(arguments.text("QUERY"));
    if (arguments.has("--template") == arguments.has("FILE")) {
        throw std::runtime_error(
            "check takes either a FILE, or --template to print one to start from");
    }
    ExitCode code = all_held;
    if (arguments.has("--template")) {
        print_template(query);
    } else {
        code = check_file(query, arguments);
    }
    finish_output();
    return code;
}

Command make_command() {
    std::string ids;
    for (const Query& query : all_queries()) {
        ids += (ids.empty() ? "" : ", ") + query.id;
    }
    return {.name = "check",
            .summary = "Show the value, true error and bound of your own inputs, in every mode",
            .parameters = {{"QUERY", "One of " + ids, Parameter::required},
                           {"FILE", "A CSV file with a row for each call, or - for standard input"},
                           {"--template", "Print a file to start from", Parameter::flag},
                           {"--summary", "Print only the totals of each mode", Parameter::flag},
                           decimal_parameter(),
                           engine_parameter(),
                           timeout_parameter()},
            .examples = {"check aerodynamic --template > pitches.csv",
                         "check aerodynamic pitches.csv > errors.csv",
                         "check linear telemetry.csv --summary"},
            .run = run};
}

const CommandRegistration registration(make_command);

} // namespace
} // namespace verify::sheets
