#include "verify/framework/command.hpp"
#include "verify/report/regressions.hpp"
#include "verify/report/wording.hpp"
#include "verify/results/json.hpp"

#include <fmt/core.h>

namespace verify {
namespace {

void print_some(std::string_view label, const std::vector<std::string>& lines, std::size_t most) {
    for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) {
        fmt::print("{} {}\n", label, printable(lines[i]));
    }
    if (lines.size() > most) {
        fmt::print("{} … and {} more\n", label, grouped(lines.size() - most));
    }
}

ExitCode compare_reports(const Arguments& arguments) {
    const Tolerance tolerance{arguments.number("--margin", 0, 1),
                              arguments.has("--require-same-bits")};
    const Report before = read_report(arguments.text("OLD.json"));
    const Differences found =
        compare(before, read_full_report(arguments.text("NEW.json")), tolerance);
    print_some("note:", found.notes, 5);
    print_some("WORSE", found.regressions, 200);
    fmt::print(
        "Studies compared: {} ({} of errors or bounds, {}). Same inputs: {}; same bits: {}.\n",
        grouped(found.studies), counted(found.spreads, "spread"), counted(found.figures, "figure"),
        grouped(found.on_same_inputs), grouped(found.with_same_bits));
    const bool passed = found.regressions.empty();
    fmt::print("{}: {} at a margin of {}.\n", passed ? "PASSED" : "FAILED",
               counted(found.regressions.size(), "regression"), percent(tolerance.margin));
    return passed ? all_held : violated;
}

Command compare_command() {
    return {
        .name = "compare",
        .summary = "Fail if accuracy, tightness, order or evaluations got worse",
        .parameters = {{"OLD.json", "An earlier report.json, or a baseline", Parameter::required},
                       {"NEW.json", "The report.json to judge", Parameter::required},
                       {"--margin",
                        "A figure may get worse by this share of its value, and the share of "
                        "errors or bounds above any size may grow by this much",
                        Parameter::optional, "SHARE", "0.05"},
                       {"--require-same-bits", "Also fail if any result changed at all",
                        Parameter::flag}},
        .examples = {"compare baseline.json math-engine-report/report.json",
                     "compare gcc/report.json clang/report.json --require-same-bits"},
        .run = compare_reports};
}

const CommandRegistration compare_registration(compare_command);

} // namespace
} // namespace verify
