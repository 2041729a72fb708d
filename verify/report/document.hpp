#pragma once

// A report as its reader meets it, composed once for both HTML and Markdown. It holds plain text
// alone, so each rendering escapes in one place.

#include "verify/report/charts/svg.hpp"
#include "verify/report/promises.hpp"

namespace verify {

enum class Tone { plain, number, good, bad, muted };

struct Cell {
    std::string text{};
    Tone tone = Tone::plain;
    std::string detail{};  ///< A second, quieter line.
    std::string command{}; ///< To be copied, not read.
};

using Cells = std::vector<Cell>;

struct Grid {
    std::string title{};
    std::string caption{};
    std::vector<std::string> columns{}; ///< With none, each row's first cell is its heading.
    std::vector<Cells> rows{};
    std::size_t shown = SIZE_MAX; ///< HTML folds the rows after these.
    Cell fold{};                  ///< What the reader clicks to see them.
};

enum class Place {
    top,  ///< Across the first page.
    left, ///< In its columns.
    right,
    below,    ///< Under them, and never folded.
    appendix, ///< Folded below it. Markdown has the tables that are not folded again.
    html_only,
};

struct Section {
    std::string heading{};
    std::vector<std::string> paragraphs{};
    std::vector<Grid> grids{};
    std::vector<Picture> pictures{};
    Place place = Place::html_only;
};

struct Document {
    std::string title{};
    bool passed = false;
    std::string verdict{};
    std::vector<Section> sections{}; ///< In the order of their places.
};

Document compose(const Report& report);

// Its parts. One with no row and no picture is left out.
Section failures_section(const Report& report, const std::vector<Promise>& promises);
Section guarantees_section(const Report& report, const std::vector<Promise>& promises);
Section limits_section(const Report& report, const std::vector<Promise>& promises);
Section bounds_section(const Report& report);
Section functions_section(const Report& report);
Section evidence_section(const Report& report);
Section absent_section(const Report& report);
Section accuracy_section(const Report& report);
/// The charts and tables that the studies gave, by the headings that they named.
std::map<std::string, Section> exhibit_sections(const Report& report);
Section figures_section(const Report& report);
Section promises_section(const Report& report, const std::vector<Promise>& promises);

/// By subject, what the studies of ordinary values measured.
std::map<std::string, Accuracy> everyday_accuracy(const Report& report);
Grid modes_grid(const Report& report);
/// "≤ 4.44e-16": the edge of the bin at which this share of the samples is reached.
std::string upper_edge(const Histogram& histogram, double share, const BinRange& bins);
/// The kinds of other evidence that are "passed", "failed", "measured" or "not run".
std::vector<std::string> kinds_that(const Report& report, std::string_view outcome);

} // namespace verify
