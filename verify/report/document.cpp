#include "verify/report/document.hpp"

#include "verify/report/wording.hpp"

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

} // namespace

Document compose(const Report& report) {
    const std::vector<Promise> promises = promises_of(report);
    std::map<std::string, Section> exhibits = exhibit_sections(report);
    exhibits[advice_section].grids.push_back(modes_grid(report));
    for (auto& [heading, section] : exhibits) {
        section.heading = heading;
    }
    std::vector<Section> sections{what_was_judged(report),
                                  failures_section(report, promises),
                                  guarantees_section(report, promises),
                                  limits_section(report, promises),
                                  bounds_section(report),
                                  functions_section(report),
                                  evidence_section(report),
                                  absent_section(report),
                                  promises_section(report, promises),
                                  std::move(exhibits.extract(advice_section).mapped()),
                                  accuracy_section(report)};
    for (auto& [heading, section] : exhibits) {
        sections.push_back(std::move(section));
    }
    sections.push_back(figures_section(report));
    for (Section& section : sections) {
        std::erase_if(section.grids, [](const Grid& grid) { return grid.rows.empty(); });
    }
    std::erase_if(sections, [](const Section& s) { return s.grids.empty() && s.pictures.empty(); });
    const bool passed = totals_of(report).failed == 0;
    return {passed, (passed ? "Passed. " : "Failed. ") + verdict(report) + '.', sections};
}

} // namespace verify
