#include "verify/framework/command.hpp"
#include "verify/report/document.hpp"
#include "verify/report/regressions.hpp"
#include "verify/report/wording.hpp"
#include "verify/results/files.hpp"
#include "verify/results/json.hpp"

#include <fnmatch.h>

namespace verify {
namespace {

std::string chart_file(const Report& report, const std::string& glob) {
    std::string titles;
    for (const Section& section : compose(report).sections) {
        for (const Picture& picture : section.pictures) {
            if (fnmatch(glob.c_str(), picture.title.c_str(), FNM_CASEFOLD) == 0) {
                return svg::image_file(picture);
            }
            titles += "\n  " + printable(picture.title);
        }
    }
    throw std::runtime_error("no chart's title matches '" + glob + "'. The report has:" + titles);
}

std::string baseline_file(const Report& report) {
    if (totals_of(report).failed > 0) {
        throw std::runtime_error("a run that failed cannot be a baseline: " + verdict(report));
    }
    return to_json(baseline_of(report));
}

ExitCode export_part(const Arguments& arguments) {
    if (arguments.has("--baseline") == arguments.has("--chart")) {
        throw std::runtime_error("export takes either --baseline or --chart");
    }
    const std::string& source = arguments.text("REPORT.json");
    const std::string& target = arguments.text("FILE");
    const Report report = read_full_report(source);
    if (same_file(source, target)) {
        throw std::runtime_error("cannot write " + target + ": it is the report itself");
    }
    if (arguments.has("--chart")) {
        replace_files({{target, FileKind::chart, chart_file(report, arguments.text("--chart"))}});
    } else {
        replace_files({{target, FileKind::baseline, baseline_file(report)}});
    }
    return all_held;
}

Command export_command() {
    return {.name = "export",
            .summary = "Take a small baseline for `compare`, or one chart, out of a report",
            .parameters = {{"REPORT.json", "The report to read", Parameter::required},
                           {"FILE", "The file to write", Parameter::required},
                           {"--baseline", "Write only what `compare` needs", Parameter::flag},
                           {"--chart", "Write the first chart whose title matches, as SVG",
                            Parameter::optional, "GLOB"}},
            .examples = {"export math-engine-report/report.json baseline.json --baseline",
                         "export math-engine-report/report.json bound.svg --chart 'Linear*FULL*'"},
            .run = export_part};
}

const CommandRegistration export_registration(export_command);

} // namespace
} // namespace verify
