#include "verify/program/publish.hpp"

#include "verify/framework/token.hpp"
#include "verify/report/renderings.hpp"
#include "verify/report/wording.hpp"
#include "verify/results/files.hpp"
#include "verify/results/json.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace verify {
namespace {

struct Rendering {
    const char* file;
    FileKind kind;
    std::string (*render)(const Report& report);
};

constexpr std::array renderings{Rendering{"report.json", FileKind::report, to_json},
                                Rendering{"report.html", FileKind::html, to_html},
                                Rendering{"report.md", FileKind::markdown, to_markdown},
                                Rendering{"junit.xml", FileKind::junit, to_junit}};

std::string out_path(const Arguments& arguments, const char* file) {
    if (arguments.text("--out").empty()) {
        throw std::runtime_error("--out takes a directory, not an empty name");
    }
    return arguments.text("--out") + '/' + file;
}

/// Unlike the report's own, it has the path and the timeout that the user gave.
std::string replay_as_given(const Report& report, const std::string& token,
                            const Arguments& arguments) {
    const std::string command =
        arguments.has("--engine")
            ? replay_command(token, arguments.text("--engine"), report.settings.tiers)
            : replay_command(report, token);
    const bool other_timeout =
        arguments.has("--timeout") && arguments.text("--timeout") != timeout_parameter().fallback;
    return other_timeout ? command + " --timeout " + arguments.text("--timeout") : command;
}

std::string first_few(const Functions& functions) {
    return printable(some_of(functions, 8));
}

/// A claim that was reached without calling the engine says nothing about it.
bool judged_the_engine(const StudyResult& study) {
    const auto reached = [](const ClaimTally& claim) { return claim.cases > 0; };
    return !study.tally.functions.empty() && std::ranges::any_of(study.tally.claims, reached);
}

void require_a_verdict(const Report& report) {
    const Settings& settings = report.settings;
    if (settings.tiers == Tiers::contract_only && settings.shard.count == 1 &&
        totals_of(report).failed == 0 && std::ranges::none_of(report.studies, judged_the_engine)) {
        const Functions absent = not_implemented(report);
        throw std::runtime_error("nothing could be judged: " +
                                 (absent.empty() ? "no chosen claim calls the library"
                                                 : "the library lacks " + first_few(absent)));
    }
}

/// One fault can break a promise for fifty functions, and would hide every other fault.
std::vector<Failure> each_promise_first(const std::vector<Failure>& failures) {
    std::set<std::string> seen;
    std::vector<Failure> first;
    std::vector<Failure> repeated;
    for (const Failure& failure : failures) {
        (seen.insert(failure.sentence).second ? first : repeated).push_back(failure);
    }
    first.insert(first.end(), repeated.begin(), repeated.end());
    return first;
}

void print_failures(const Report& report, const Arguments& arguments) {
    constexpr std::size_t most_shown = 10;
    const std::vector<Failure> failures = each_promise_first(failures_of(report));
    for (std::size_t i = 0; i < std::min(failures.size(), most_shown); ++i) {
        const Failure& failure = failures[i];
        std::string text =
            fmt::format("FAIL {}: {}\n  {}\n", failure.id, failure.reason, failure.sentence);
        if (!failure.replay.empty()) {
            text += fmt::format("  {}\n  {}\n", failure.input,
                                replay_as_given(report, failure.token, arguments));
        }
        fmt::print("{}", printable(text));
    }
    if (failures.size() > most_shown) {
        fmt::print("… and {} more, in the report\n", failures.size() - most_shown);
    }
}

} // namespace

void show_progress(const std::string& line) {
    if (isatty(STDERR_FILENO) != 0) {
        fmt::print(stderr, "\r\x1b[K{:.78}", line);
    }
}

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

Parameter contract_only_parameter() {
    return {"--contract-only",
            "Only the claims that the headers promise. The library may then lack functions",
            Parameter::flag};
}

Tiers tiers_of(const Arguments& arguments) {
    return arguments.has("--contract-only") ? Tiers::contract_only : Tiers::both;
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
        prepare_output(out_path(arguments, rendering.file), rendering.kind);
    }
}

std::string publish_files(const Report& report, const Arguments& arguments) {
    std::vector<OutputFile> files;
    files.reserve(renderings.size());
    for (const Rendering& rendering : renderings) {
        files.push_back(
            {out_path(arguments, rendering.file), rendering.kind, rendering.render(report)});
    }
    replace_files(files);
    return out_path(arguments, "report.html");
}

ExitCode publish(const Report& report, const Arguments& arguments) {
    require_a_verdict(report);
    const std::string page = publish_files(report, arguments);
    print_failures(report, arguments);
    if (const Functions absent = not_implemented(report); !absent.empty()) {
        fmt::print("Not implemented: {}.\n", first_few(absent));
    }
    const Totals totals = totals_of(report);
    if (totals.lost > 0) {
        fmt::print("In all, {}.\n", losses(totals.lost, totals.untried));
    }
    fmt::print("{}: {}, on {} ({}).\nReport: {}\n", totals.failed == 0 ? "PASSED" : "FAILED",
               verdict(report), counted(totals.cases, "case"), printable(scope(report)), page);
    return totals.failed == 0 ? all_held : violated;
}

} // namespace verify
