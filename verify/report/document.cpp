#include "verify/report/document.hpp"

#include "verify/report/wording.hpp"

namespace verify {
namespace {

Cells engine_row(const EngineIdentity& engine) {
    return {{"Engine"},
            {clipped(engine.file, 80) + ", version " + clipped(engine.version, 80) + ", SHA-256 " +
             engine.sha256}};
}

Section what_was_judged(const Report& report) {
    const Totals totals = totals_of(report);
    const std::string searched =
        totals.searched == 0 ? "" : ", and " + grouped(totals.searched) + " in search of the worst";
    Grid grid{.rows = {engine_row(report.engine),
                       {{"Build"}, {clipped(report.engine.build_info, 300)}},
                       {{"Run"},
                        {clipped(counted(totals.cases, "case") + searched + " (" + scope(report) +
                                     "), on " + joined(report.processors, "; "),
                                 300)}}}};
    return {.grids = {grid}, .place = Place::top};
}

std::vector<Section> engine_sections(const Report& report) {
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
    return sections;
}

/// The exhibits stand in the order of their first rows, and then of their first plots.
std::vector<Section> model_sections(const Report& report, const ModelPage& page) {
    Grid facts;
    for (const ModelPage::Fact& fact : page.facts) {
        facts.rows.push_back({{fact.name}, {fact.text}});
    }
    if (!report.engine.file.empty()) {
        facts.rows.push_back(engine_row(report.engine));
    }
    facts.rows.push_back({{"Command"}, {page.command}});
    const std::vector<Promise> promises = promises_of(report);
    std::vector<Section> sections{{.grids = {facts}, .place = Place::top},
                                  failures_section(report, promises)};
    std::map<std::string, Section> exhibits = exhibit_sections(report);
    const auto add = [&](const std::string& heading) {
        if (auto exhibit = exhibits.extract(heading)) {
            Section& section = sections.emplace_back(std::move(exhibit.mapped()));
            section.heading = heading;
            section.place = Place::below;
        }
    };
    for (const StudyResult& study : report.studies) {
        for (const Row& row : study.tally.rows) {
            add(row.table.section);
        }
        for (const Plot& plot : study.tally.plots) {
            add(plot.chart.section);
        }
    }
    sections.push_back(promises_section(report, promises));
    return sections;
}

} // namespace

Document compose(const Report& report) {
    const std::optional<ModelPage>& page = report.model;
    std::vector<Section> sections = page ? model_sections(report, *page) : engine_sections(report);
    for (Section& section : sections) {
        std::erase_if(section.grids, [](const Grid& grid) { return grid.rows.empty(); });
    }
    std::erase_if(sections, [](const Section& s) { return s.grids.empty() && s.pictures.empty(); });
    const bool passed = totals_of(report).failed == 0;
    if (page) {
        return {page->title, passed, page->conclusion, sections};
    }
    return {"Math engine accuracy report", passed,
            (passed ? "Passed. " : "Failed. ") + verdict(report) + '.', sections};
}

} // namespace verify
