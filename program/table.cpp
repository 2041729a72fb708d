#include "program/table.hpp"

#include "program/text.hpp"

#include <fmt/compile.h>

#include <cmath>
#include <iomanip>
#include <sstream>

namespace program {
namespace {

std::string heading(std::string_view name) {
    std::string text = printable(name);
    if (text.find_first_of("=+-@") == 0) {
        text.insert(0, "'"); // A spreadsheet would take it for a formula.
    }
    if (text.find_first_of(",;\"") == text.npos) {
        return text;
    }
    std::ostringstream cell;
    cell << std::quoted(text, '"', '"');
    return cell.str();
}

/// In the fewest digits that read back as the same double.
void append_cells(std::string& row, std::span<const double> values) {
    for (const double value : values) {
        char cell[32];
        row.append(cell, fmt::format_to(cell, FMT_COMPILE("{},"), std::isnan(value) ? NAN : value));
    }
}

} // namespace

Table::Table(const Problem& problem, bool certified)
    : state_count_(problem.model().states().size()), unwritten_("t") {
    const Model& model = problem.model();
    std::string radii = ",radius(t)";
    for (const Model::Items items : {model.states(), model.outputs()}) {
        for (const auto& item : items) {
            unwritten_ += ',' + heading(item.name);
            radii += ',' + heading(fmt::format("radius({})", item.name));
        }
    }
    unwritten_ += certified ? radii : "";
    for (const std::size_t by : problem.sensitivities()) {
        for (const auto& state : model.states()) {
            unwritten_ += ',' + heading(fmt::format("d{}/d{}{}", state.name, model.items()[by].name,
                                                    by < state_count_ ? "(0)" : ""));
        }
    }
    unwritten_ += '\n';
}

void Table::write_row(const Row& row) {
    append_cells(unwritten_, {&row.time, 1});
    append_cells(unwritten_, row.state.first(state_count_));
    append_cells(unwritten_, row.outputs);
    append_cells(unwritten_, row.state.subspan(state_count_));
    append_cells(unwritten_, row.radii);
    unwritten_.back() = '\n';
    write_out(unwritten_);
    unwritten_.clear();
}

} // namespace program
