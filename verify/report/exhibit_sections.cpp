#include "verify/report/charts/charts.hpp"
#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"
#include "verify/results/schema.hpp"

#include <algorithm>

namespace verify {
namespace {

/// The element whose `key` is that of `fresh`, which is appended if there is none.
template <class T>
T& find_or_add(std::vector<T>& list, std::string T::*key, const T& fresh) {
    const auto found = std::find_if(list.begin(), list.end(),
                                    [&](const T& element) { return element.*key == fresh.*key; });
    return found != list.end() ? *found : list.emplace_back(fresh);
}

struct GatheredChart {
    std::string title;
    Chart chart;
    std::vector<Series> series{};
};

} // namespace

std::vector<Section> exhibit_sections(const Report& report) {
    std::vector<Section> sections;
    std::vector<GatheredChart> charts;
    for (const StudyResult& study : report.studies) {
        for (const Plot& plot : study.tally.plots) {
            find_or_add(sections, &Section::heading, {plot.chart.section});
            auto& chart =
                find_or_add(charts, &GatheredChart::title, {plot.chart.title, plot.chart});
            find_or_add(chart.series, &Series::name, plot.series);
        }
        for (const Row& row : study.tally.rows) {
            Section& section = find_or_add(sections, &Section::heading, {row.table.section});
            Grid& grid = find_or_add(section.grids, &Grid::title,
                                     {row.table.title, row.table.caption, row.table.columns});
            Cells& cells = grid.rows.emplace_back();
            for (const std::string& text : row.cells) {
                cells.push_back({text});
            }
        }
    }
    for (const GatheredChart& gathered : charts) {
        find_or_add(sections, &Section::heading, {gathered.chart.section})
            .pictures.push_back(draw_series(gathered.chart, gathered.series));
    }
    std::sort(sections.begin(), sections.end(),
              [](const Section& a, const Section& b) { return a.heading < b.heading; });
    return sections;
}

Section figures_section(const Report& report) {
    Grid grid{.columns = {"Figure", "Value", "Better"}};
    for (const StudyResult& study : report.studies) {
        for (const auto& [name, tally] : study.tally.figures) {
            const Figure& figure = tally.figure;
            grid.rows.push_back(
                {{name, Tone::plain, study.id},
                 {rounded(figure.value) + ' ' + figure.unit, Tone::number},
                 {schema::names(figure.better).at(static_cast<std::size_t>(figure.better))}});
        }
    }
    return {"Watched figures",
            {"The compare command fails when one of these gets worse. Each is the worst over the "
             "cases of its study."},
            {grid}};
}

} // namespace verify
