// `check`: the user's own rows, put to the oracles that the sweep uses.
#include "verify/framework/command.hpp"
#include "verify/check/ledger.hpp"
#include "verify/check/sheet.hpp"
#include "verify/framework/token.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <iostream>

namespace verify {
namespace {

/// Prints the first few messages of one kind, and counts them all.
class Messages {
  public:
    template <class Compose>
    void add(const Compose& compose) {
        if (++count_ <= most_shown) {
            fmt::print(stderr, "{}\n", compose());
        } else if (count_ == most_shown + 1) {
            fmt::print(stderr, "Further messages of this kind are counted, and not shown.\n");
        }
    }
    [[nodiscard]] std::size_t count() const { return count_; }

  private:
    static constexpr std::size_t most_shown = 20;
    std::size_t count_ = 0;
};

void finish_output() {
    if (std::fflush(stdout) != 0) {
        throw std::runtime_error(std::string("cannot write the output: ") + std::strerror(errno));
    }
}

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

DecimalMark stated_mark(const Arguments& arguments) {
    if (!arguments.has("--decimal")) {
        return DecimalMark::unknown;
    }
    const std::string& mark = arguments.text("--decimal");
    if (mark != "point" && mark != "comma") {
        throw std::runtime_error("--decimal takes 'point' or 'comma'");
    }
    return mark == "point" ? DecimalMark::point : DecimalMark::comma;
}

class Checker {
  public:
    Checker(const Query& query, const Engine& engine, Sheet& sheet, bool with_table)
        : query_(query), engine_(engine), sheet_(sheet), with_table_(with_table) {}

    ExitCode run() {
        std::size_t rows = 0;
        while (const std::optional<Row> row = sheet_.next()) {
            if (rows++ == 0 && with_table_) {
                print_table_header(stdout);
            }
            if (row->problem.empty()) {
                check(*row);
            } else {
                unreadable_.add([&] { return row->problem; });
            }
        }
        if (rows == 0) {
            throw BadFile("there is a header, but no row under it");
        }
        finish_output();
        std::FILE* const out = with_table_ ? stderr : stdout;
        fmt::print(out, "{}: {} of {} rows checked\n", query_.title, rows - unreadable_.count(),
                   rows);
        for (std::size_t i = 0; i < modes_of(query_).size(); ++i) {
            totals_.at(i).print(out, modes_of(query_)[i]);
        }
        return violations_.count() > 0   ? violated
               : unreadable_.count() > 0 ? could_not_run
                                         : all_held;
    }

  private:
    void check(const Row& row) {
        bool refusal_told = false;
        for (std::size_t i = 0; i < modes_of(query_).size(); ++i) {
            const Mode& mode = modes_of(query_)[i];
            const Examination examination =
                examine(query_, engine_, question_about(row.values, mode.value),
                        with_table_ ? Detail::digits : Detail::verdict);
            totals_.at(i).add(row.number, examination);
            if (with_table_) {
                print_table_lines(stdout, row.number, mode, examination);
            }
            if (!examination.verdict.passed()) {
                violations_.add([&] { return violation(row, mode, examination.verdict); });
            } else if (examination.answer.status != MATH_ENGINE_STATUS_OK && !refusal_told) {
                refusals_.add([&] { return refusal(row); });
                refusal_told = true;
            }
        }
    }

    [[nodiscard]] std::string violation(const Row& row, const Mode& mode,
                                        const Verdict& verdict) const {
        Violations found;
        verdict.report(found);
        return fmt::format(
            "row {}, {}: {}  {}", row.number, mode.title, found.text(),
            replay_command(encode({study_id(query_, mode, "everyday"), row.values})));
    }

    [[nodiscard]] std::string refusal(const Row& row) const {
        for (std::size_t i = 0; i < row.values.size(); ++i) {
            const double value = row.values[i];
            const Domain domain = std::isfinite(value) ? query_.fields[i].domain : Domain::finite;
            if (!std::isfinite(value) || !admits(domain, value)) {
                return fmt::format("{}: the engine rightly refuses {}, as it must be {}",
                                   sheet_.place(row.number, i), value, describe(domain));
            }
        }
        return fmt::format("row {}: the engine refuses it, as the contract allows: {}", row.number,
                           ENGINE_FUNCTION(engine_, math_engine_last_error_message)());
    }

    const Query& query_;
    const Engine& engine_;
    Sheet& sheet_;
    bool with_table_;
    std::array<ModeTotals, query_modes.size()> totals_{};
    Messages unreadable_, refusals_, violations_;
};

ExitCode check_file(const Query& query, const Arguments& arguments) {
    const std::string& path = arguments.text("FILE");
    const DecimalMark mark = stated_mark(arguments);
    std::ifstream file;
    if (path != "-") {
        file.open(path, std::ios::binary);
        file.peek(); // A directory opens, and fails only here.
        if (file.fail()) {
            throw std::runtime_error("cannot read " + path + ": " + std::strerror(errno));
        }
    }
    const Engine engine(engine_path(arguments));
    try {
        Sheet sheet(path == "-" ? std::cin : file, columns_of(query), mark);
        if (!sheet.ignored_columns().empty()) {
            fmt::print(stderr, "Ignoring what {} has no column for: {}\n", query.id,
                       sheet.ignored_columns());
        }
        return Checker(query, engine, sheet, !arguments.has("--summary")).run();
    } catch (const BadFile& fault) {
        throw std::runtime_error((path == "-" ? "standard input" : path) + ": " + fault.what());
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
                           {"--decimal",
                            "The decimal mark, 'point' or 'comma', if the file leaves it open",
                            Parameter::optional, "MARK"},
                           engine_parameter()},
            .examples = {"check aerodynamic --template > pitches.csv",
                         "check aerodynamic pitches.csv > errors.csv",
                         "check linear telemetry.csv --summary"},
            .run = run};
}

const CommandRegistration registration(make_command);

} // namespace
} // namespace verify
