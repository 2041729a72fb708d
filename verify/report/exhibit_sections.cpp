#include "verify/report/charts/charts.hpp"
#include "verify/report/document.hpp"
#include "verify/report/ordered.hpp"
#include "verify/report/wording.hpp"
#include "verify/results/schema.hpp"

namespace verify {

std::map<std::string, Section> exhibit_sections(const Report& report) {
    Ordered<std::string, std::pair<Chart, Ordered<std::string, Series>>> charts;
    std::map<std::string, Ordered<std::string, Grid>> grids; // By section.
    for (const StudyResult& study : report.studies) {
        for (const Plot& plot : study.tally.plots) {
            charts.find_or_add(plot.chart.title, {plot.chart, {}})
                .second.find_or_add(plot.series.name, plot.series);
        }
        for (const Row& row : study.tally.rows) {
            const Table& table = row.table;
            Cells& cells =
                grids[table.section]
                    .find_or_add(table.title, {table.title, table.caption, table.columns})
                    .rows.emplace_back();
            for (const std::string& text : row.cells) {
                cells.push_back({text});
            }
        }
    }
    std::map<std::string, Section> by_heading;
    for (auto& [heading, ordered] : grids) {
        by_heading[heading].grids = std::move(ordered.list);
    }
    for (const auto& [chart, series] : charts.list) {
        by_heading[chart.section].pictures.push_back(draw_series(chart, series.list));
    }
    return by_heading;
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
