// `audit`: the true error of a trajectory from any program. It loads no engine.
#include <cfloat>
#include <filesystem>

#include <fmt/format.h>

#include "verify/audit/judge.hpp"
#include "verify/audit/schema.hpp"
#include "verify/audit/verdict.hpp"
#include "verify/check/table_file.hpp"
#include "verify/framework/token.hpp"
#include "verify/program/model_page.hpp"
#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"

namespace verify::audit {
namespace {

constexpr std::size_t most_messages = 20;

Outcome outcome_of(const ModelFile& file, const Arguments& arguments) {
    const std::optional<double> tolerance =
        arguments.has("--tolerance") ? std::optional(arguments.number("--tolerance", 0, DBL_MAX))
                                     : std::nullopt;
    const double work = arguments.number("--effort", 0.001, 1e6);
    sheets::TableFile table(arguments.text("TRAJECTORY"));
    std::vector<std::string> notices;
    const auto notify = [&](const std::string& notice) {
        if (notices.size() < most_messages) {
            notices.push_back(notice);
        }
    };
    std::size_t complaints = 0;
    const auto complain = [&](const std::string& problem) {
        if (++complaints <= most_messages) {
            fmt::print(stderr, "{}\n", printable(table.name() + ": " + problem));
        }
    };
    try {
        sheets::Sheet sheet(table.stream(), schema_of(file.model), sheets::stated_mark(arguments),
                            notify);
        Outcome outcome = judge_trajectory(sheet, file, tolerance, work, complain);
        outcome.notes.insert(outcome.notes.begin(), notices.begin(), notices.end());
        return outcome;
    } catch (const sheets::BadFile& fault) {
        throw std::runtime_error(table.name() + ": " + fault.what());
    }
}

std::string command_of(const Arguments& arguments) {
    std::string command = "math-engine-verify audit";
    for (const char* file : {"FILE", "TRAJECTORY"}) {
        const std::string& path = arguments.text(file);
        command += ' ' + shell_word(path.size() > 1 && path[0] == '-' ? "./" + path : path);
    }
    for (const char* option : {"--set", "--from", "--tolerance", "--decimal", "--effort"}) {
        command += option_as_given(arguments, option);
    }
    return command;
}

ExitCode run(const Arguments& arguments) {
    const ModelFile file = read_model_file(arguments);
    if (arguments.has("--out")) {
        prepare_to_publish(arguments);
    }
    const Outcome outcome = outcome_of(file, arguments);
    const auto name_of_file = [&](const char* parameter) {
        return std::filesystem::path(arguments.text(parameter)).filename().string();
    };
    const Report report = report_of(
        outcome,
        fmt::format("Audit of {} against {}", name_of_file("TRAJECTORY"), name_of_file("FILE")),
        command_of(arguments));
    const std::string page = arguments.has("--out") ? publish_files(report, arguments) : "";
    if (arguments.has("--json")) {
        fmt::print("{}\n", json_of(outcome));
    } else if (const std::optional<ModelPage>& text = report.model) {
        print_facts(*text);
        print_table(report.studies.front().tally, errors_heading);
        fmt::print("{}\n{}", printable(text->conclusion),
                   page.empty() ? "" : "Report: " + printable(page) + '\n');
    }
    sheets::finish_output();
    return outcome.status();
}

Command make_command() {
    Parameter out = out_parameter();
    out.fallback.clear();
    std::vector<Parameter> parameters = model_parameters();
    parameters.insert(
        parameters.end(),
        {{"TRAJECTORY",
          "A CSV file with a column t and any of the states and outputs, or - for standard input",
          Parameter::required},
         {"--tolerance", "Fail if a cell's absolute error is larger", Parameter::optional, "X"},
         {"--json", "Print one JSON object in place of the text", Parameter::flag},
         out,
         {"--effort", "The work that the reference may do, in units of some seconds",
          Parameter::optional, "N", "2"},
         sheets::decimal_parameter()});
    return {
        .name = "audit",
        .summary = "Show the true error of a trajectory from any program",
        .parameters = parameters,
        .examples = {"audit orbit.ode scipy.csv",
                     "audit ball.ode game.csv --set k=0.005 --tolerance 1e-3 --out ball-report"},
        .run = run};
}

const CommandRegistration registration(make_command);

} // namespace
} // namespace verify::audit
