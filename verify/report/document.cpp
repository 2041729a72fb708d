#include "verify/report/document.hpp"

#include "verify/report/wording.hpp"

#include <algorithm>

namespace verify {
namespace {

Section what_was_judged(const Report& report) {
    const Totals totals = totals_of(report);
    const EngineIdentity& engine = report.engine;
    const std::string searched =
        totals.searched == 0 ? "" : ", and " + grouped(totals.searched) + " in search of the worst";
    Grid grid{.rows = {{{"Engine"},
                        {clipped(engine.file, 80) + ", version " + clipped(engine.version, 80) +
                         ", SHA-256 " + engine.sha256}},
                       {{"Build"}, {clipped(engine.build_info, 300)}},
                       {{"Run"},
                        {clipped(counted(totals.cases, "case") + searched + " (" + scope(report) +
                                     "), on " + joined(report.processors, "; "),
                                 300)}}}};
    return {.grids = {grid}, .place = Place::top};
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
    section.grids.push_back(modes_grid(report));
    return section;
}

} // namespace

Document compose(const Report& report) {
    const std::vector<Promise> promises = promises_of(report);
    std::vector<Section> exhibits = exhibit_sections(report);
    std::vector<Section> sections{what_was_judged(report),
                                  failures_section(report, promises),
                                  guarantees_section(report, promises),
                                  limits_section(report, promises),
                                  bounds_section(report),
                                  functions_section(report),
                                  evidence_section(report),
                                  absent_section(report),
                                  promises_section(report, promises),
                                  advice(report, exhibits),
                                  accuracy_section(report)};
    sections.insert(sections.end(), exhibits.begin(), exhibits.end());
    sections.push_back(figures_section(report));
    for (Section& section : sections) {
        std::erase_if(section.grids, [](const Grid& grid) { return grid.rows.empty(); });
    }
    std::erase_if(sections, [](const Section& s) { return s.grids.empty() && s.pictures.empty(); });
    const bool passed = totals_of(report).failed == 0;
    return {passed, (passed ? "Passed. " : "Failed. ") + verdict(report) + '.', sections};
}

} // namespace verify
