#include "verify/report/document.hpp"

#include <set>

namespace verify {
namespace {

/// The kinds whose absence is worth a line, and any other that is there.
std::set<std::string> kinds_of(const Report& report) {
    std::set<std::string> kinds{"allocation", "benchmarks", "coverage", "determinism",
                                "fuzz",       "mutants",    "proofs",   "properties"};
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
    Grid grid{.columns = {"Figure", "Measured", "Target"},
              .shown = 0,
              .fold = {"Figures: " + evidence.kind}};
    for (const OutsideEvidence::Figure& figure : evidence.figures) {
        grid.rows.push_back({{figure.name, Tone::plain, figure.note},
                             {figure.value + (figure.unit.empty() ? "" : ' ' + figure.unit)},
                             {figure.target}});
    }
    return grid;
}

} // namespace

Section evidence_section(const Report& report) {
    Section section{"Other evidence",
                    {"These checks run apart from the verifier. A result is shown only if it was "
                     "gathered on the sources that this engine was built from."},
                    {{.columns = {"Check", "Outcome", "Summary"}}},
                    {},
                    Place::appendix};
    for (const std::string& kind : kinds_of(report)) {
        Cell summary;
        if (const auto found = report.evidence.find(kind); found != report.evidence.end()) {
            summary = {found->second.summary, Tone::plain, "at commit " + found->second.commit};
            section.grids.push_back(figures_of(found->second));
        }
        section.grids.front().rows.push_back({{kind}, outcome_of(report, kind), summary});
    }
    return section;
}

std::vector<std::string> kinds_that(const Report& report, std::string_view outcome) {
    std::vector<std::string> kinds;
    for (const std::string& kind : kinds_of(report)) {
        if (outcome_of(report, kind).text == outcome) {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

} // namespace verify
