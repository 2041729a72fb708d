#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"

#include <set>

namespace verify {
namespace {

constexpr const char* heading = "Other evidence";

/// The kinds whose absence is worth a line, and any other that is there.
std::set<std::string> kinds_of(const Report& report) {
    std::set<std::string> kinds{"benchmarks", "coverage", "determinism",
                                "fuzz",       "mutants",  "proofs"};
    for (const auto& [kind, evidence] : report.evidence) {
        kinds.insert(kind);
    }
    return kinds;
}

Cell outcome_of(const Report& report, const std::string& kind) {
    const auto found = report.evidence.find(kind);
    if (found == report.evidence.end()) {
        return {"not run", Tone::muted};
    }
    if (kind == "benchmarks") {
        return {"measured"}; // A missed target fails nothing, so "passed" would say too much.
    }
    return found->second.passed ? Cell{"passed", Tone::good} : Cell{"failed", Tone::bad};
}

Grid figures_of(const OutsideEvidence& evidence) {
    Grid grid{.title = "Figures: " + evidence.kind, .columns = {"Figure", "Measured", "Target"}};
    for (const OutsideEvidence::Figure& figure : evidence.figures) {
        grid.rows.push_back({{figure.name, Tone::plain, figure.note},
                             {figure.value + (figure.unit.empty() ? "" : ' ' + figure.unit)},
                             {figure.target}});
    }
    return grid;
}

} // namespace

Section evidence_section(const Report& report) {
    Section section{heading,
                    {"These checks run apart from the verifier. A result is shown only if it was "
                     "gathered on the very sources that this engine was built from."},
                    {{.columns = {"Check", "Outcome", "Summary"}}}};
    for (const std::string& kind : kinds_of(report)) {
        Cell summary;
        if (const auto found = report.evidence.find(kind); found != report.evidence.end()) {
            summary = {found->second.summary, Tone::plain, "at commit " + found->second.commit};
            if (!found->second.figures.empty()) {
                section.grids.push_back(figures_of(found->second));
            }
        }
        section.grids.front().rows.push_back({{kind}, outcome_of(report, kind), summary});
    }
    return section;
}

Cell evidence_in_brief(const Report& report) {
    std::map<std::string, std::vector<std::string>> by_outcome;
    for (const std::string& kind : kinds_of(report)) {
        by_outcome[outcome_of(report, kind).text].push_back(kind);
    }
    std::vector<std::string> parts;
    for (const char* outcome : {"failed", "passed", "measured", "not run"}) {
        if (by_outcome.contains(outcome)) {
            parts.push_back(joined(by_outcome[outcome], ", ") + ": " + outcome);
        }
    }
    return {joined(parts, "; "), by_outcome.contains("failed") ? Tone::bad : Tone::plain};
}

} // namespace verify
