#pragma once

// A report as its reader meets it, composed once for both HTML and Markdown. It holds plain text
// alone, so each rendering escapes in one place.

#include "verify/report/charts/svg.hpp"
#include "verify/results/report.hpp"

namespace verify {

enum class Tone { plain, number, good, bad, muted };

struct Cell {
    std::string text{};
    Tone tone = Tone::plain;
    std::string detail{};  ///< A second, quieter line.
    std::string command{}; ///< To be copied, not read.
    std::string link{};    ///< The heading that the text leads to.
};

struct Grid {
    std::string title{};
    std::string caption{};
    std::vector<std::string> columns{}; ///< With none, each row's first cell is its heading.
    std::vector<std::vector<Cell>> rows{};
};

struct Section {
    std::string heading{};
    std::vector<std::string> paragraphs{};
    std::vector<Grid> grids{};
    std::vector<Picture> pictures{};
};

struct Document {
    bool passed = false;
    std::string verdict{};
    Grid tested{};
    std::vector<Section> sections{};
};

Document compose(const Report& report);

// Its parts.
Section failures_section(const Report& report);
Section subjects_section(const Report& report);
Section claims_section(const Report& report);
Section accuracy_section(const Report& report);
Grid everyday_accuracy(const Report& report);
/// The charts and tables that the studies gave, by the sections that they named.
std::vector<Section> exhibit_sections(const Report& report);
Section figures_section(const Report& report);
Section evidence_section(const Report& report);
Cell evidence_in_brief(const Report& report);

} // namespace verify
