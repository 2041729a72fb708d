#include "verify/report/document.hpp"

#include "verify/report/wording.hpp"

#include <algorithm>

namespace verify {
namespace {

Grid what_was_tested(const Report& report) {
    const Totals totals = totals_of(report);
    const EngineIdentity& engine = report.engine;
    const std::string searched =
        totals.searched == 0 ? "" : ", and " + grouped(totals.searched) + " in search of the worst";
    return {
        .rows = {{{"Engine"},
                  {engine.file + ", version " + engine.version, Tone::plain,
                   "SHA-256 " + engine.sha256}},
                 {{"Build"}, {engine.build_info}},
                 {{"Processor"}, {joined(report.processors, "; ")}},
                 {{"Run"}, {counted(totals.cases, "case") + searched + " (" + scope(report) + ')'}},
                 {{"Method"},
                  {"The library was called through its C interface. Its results were compared with "
                   "an independent reference in multiple precision, closed forms and published "
                   "solutions."}},
                 {{"Other evidence"}, evidence_in_brief(report)}}};
}

/// Takes the advice out of the studies' sections, and adds the measured accuracy of each mode.
Section advice(const Report& report, std::vector<Section>& exhibits) {
    Section section{advice_section};
    const auto given = std::find_if(exhibits.begin(), exhibits.end(),
                                    [](const Section& s) { return s.heading == advice_section; });
    if (given != exhibits.end()) {
        section = std::move(*given);
        exhibits.erase(given);
    }
    if (Grid accuracy = everyday_accuracy(report); !accuracy.rows.empty()) {
        section.grids.push_back(std::move(accuracy));
    }
    return section;
}

} // namespace

Document compose(const Report& report) {
    std::vector<Section> exhibits = exhibit_sections(report);
    std::vector<Section> sections{failures_section(report), subjects_section(report),
                                  advice(report, exhibits), accuracy_section(report)};
    sections.insert(sections.end(), exhibits.begin(), exhibits.end());
    sections.push_back(evidence_section(report));
    sections.push_back(figures_section(report));
    sections.push_back(claims_section(report));
    std::erase_if(sections, [](const Section& s) { return s.grids.empty() && s.pictures.empty(); });
    return {totals_of(report).failed == 0, verdict(report), what_was_tested(report), sections};
}

} // namespace verify
