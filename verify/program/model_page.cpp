#include "verify/program/model_page.hpp"

#include "verify/framework/token.hpp"
#include "verify/report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace verify {

std::string option_as_given(const Arguments& arguments, const std::string& name) {
    std::string words;
    for (const std::string& value : arguments.all(name)) {
        words += fmt::format(" {} {}", name, shell_word(value));
    }
    return words;
}

void print_facts(const ModelPage& page) {
    for (const ModelPage::Fact& fact : page.facts) {
        fmt::print("{}: {}\n", fact.name, printable(fact.text));
    }
    fmt::print("\n");
}

void print_table(const Tally& tally, std::string_view section) {
    std::vector<std::vector<std::string>> lines;
    for (const Row& row : tally.rows) {
        if (row.table.section == section) {
            lines.resize(std::max<std::size_t>(lines.size(), 1), row.table.columns);
            lines.push_back(row.cells);
        }
    }
    std::vector<std::size_t> widths(lines.empty() ? 0 : lines[0].size() - 1);
    for (const auto& cells : lines) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            widths[i] = std::max(widths[i], cells[i].size());
        }
    }
    for (const auto& cells : lines) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            fmt::print("{:{}}  ", printable(cells[i]), widths[i]);
        }
        fmt::print("{}\n{}", printable(cells.back()), &cells == &lines.back() ? "\n" : "");
    }
}

} // namespace verify
