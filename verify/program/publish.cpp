#include "verify/program/publish.hpp"

#include "verify/report/renderings.hpp"
#include "verify/report/wording.hpp"
#include "verify/results/files.hpp"
#include "verify/results/json.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>

namespace verify {
namespace {

struct Rendering {
    const char* file;
    std::string (*render)(const Report& report);
};

constexpr std::array renderings{
    Rendering{"report.json", to_json}, Rendering{"report.html", to_html},
    Rendering{"report.md", to_markdown}, Rendering{"junit.xml", to_junit}};

std::string out_path(const Arguments& arguments, const char* file) {
    if (arguments.text("--out").empty()) {
        throw std::runtime_error("--out takes a directory, not an empty name");
    }
    return arguments.text("--out") + '/' + file;
}

/// What a replay must add to judge the same engine, quoted for a shell.
std::string engine_option(const Arguments& arguments) {
    if (!arguments.has("--engine")) {
        return "";
    }
    std::string option = " --engine '";
    for (const char c : arguments.text("--engine")) {
        option += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return option + '\'';
}

void print_failures(const Report& report, const std::string& replay_options) {
    constexpr std::size_t most_shown = 10;
    const std::vector<Failure> failures = failures_of(report);
    for (std::size_t i = 0; i < std::min(failures.size(), most_shown); ++i) {
        const Failure& failure = failures[i];
        std::string text =
            fmt::format("FAIL {}: {}\n  {}\n", failure.id, failure.reason, failure.sentence);
        if (!failure.replay.empty()) {
            text += fmt::format("  {}\n  {}{}\n", failure.input, failure.replay, replay_options);
        }
        fmt::print("{}", printable(text));
    }
    if (failures.size() > most_shown) {
        fmt::print("… and {} more, in the report\n", failures.size() - most_shown);
    }
}

} // namespace

Parameter out_parameter() {
    return {"--out", "Where to write report.json, report.html, report.md and junit.xml",
            Parameter::optional, "DIR", "math-engine-report"};
}

Parameter evidence_parameter() {
    return {"--evidence",
            "A directory of results from coverage, fuzzing, proofs and the like. May be repeated; "
            "the first result of a kind that is for this engine's sources is shown",
            Parameter::repeated, "DIR"};
}

Parameter only_parameter() {
    return {"--only", "Only the studies with a claim that matches. May be repeated",
            Parameter::repeated, "GLOB"};
}

Parameter timeout_parameter() {
    return {"--timeout", "The processor time after which one case counts as hung",
            Parameter::optional, "SECONDS", "60"};
}

double timeout_seconds(const Arguments& arguments) {
    return arguments.number("--timeout", 0.01, 1e6);
}

void attach_evidence(Report& report, const Arguments& arguments) {
    const std::string sources = build_field(report.engine, "sources");
    for (const std::string& directory : arguments.all("--evidence")) {
        if (!std::filesystem::exists(directory)) {
            fmt::print(stderr, "warning: --evidence {} does not exist\n", printable(directory));
        }
        for (const std::string& path : json_files_in(directory)) {
            const OutsideEvidence evidence = read_evidence(path);
            if (!sources.empty() && evidence.sources == sources) {
                report.evidence.try_emplace(evidence.kind, evidence);
            }
        }
    }
}

void prepare_to_publish(const Arguments& arguments) {
    for (const Rendering& rendering : renderings) {
        prepare_output(out_path(arguments, rendering.file));
    }
}

ExitCode publish(const Report& report, const Arguments& arguments) {
    std::map<std::string, std::string> files;
    for (const Rendering& rendering : renderings) {
        files[out_path(arguments, rendering.file)] = rendering.render(report);
    }
    replace_files(files);

    print_failures(report, engine_option(arguments));
    const Totals totals = totals_of(report);
    fmt::print("{}: {}, on {} ({}).\nReport: {}\n", totals.failed == 0 ? "PASSED" : "FAILED",
               verdict(report), counted(totals.cases, "case"), printable(scope(report)),
               out_path(arguments, "report.html"));
    return totals.failed == 0 ? all_held : violated;
}

} // namespace verify
