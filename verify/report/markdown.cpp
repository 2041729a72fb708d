#include "verify/report/document.hpp"
#include "verify/report/renderings.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace verify {
namespace {

/// In bytes. A comment on GitHub holds 65,536 characters.
constexpr std::size_t longest = 40'000;

/// On one line, with nothing that Markdown would act on. An underscore inside a word is harmless.
std::string inert(std::string_view text) {
    const std::string clean = printable(text);
    std::string result;
    for (std::size_t i = 0; i < clean.size(); ++i) {
        const char c = clean[i];
        const bool in_word = i > 0 && std::isalnum(static_cast<unsigned char>(clean[i - 1])) != 0;
        if (std::string_view("\\`*[]<>&|#~$").find(c) != text.npos || (c == '_' && !in_word)) {
            result += '\\';
        }
        result += c == '\n' ? ' ' : c;
    }
    return result;
}

std::string block(std::string_view prefix, std::string_view text) {
    return text.empty() ? "" : fmt::format("{}{}\n\n", prefix, inert(text));
}

std::string render(const Cell& cell) {
    const bool bad = cell.tone == Tone::bad;
    std::vector<std::string> lines{bad ? "**" + inert(cell.text) + "**" : inert(cell.text),
                                   inert(cell.detail), bad ? inert(cell.command) : ""};
    std::erase(lines, "");
    return joined(lines, "<br>");
}

/// The first rows that fit in `room` bytes.
std::string render(const Grid& grid, std::size_t room) {
    std::string header = "|";
    std::string rule = "|";
    for (std::size_t i = 0; i < grid.rows[0].size(); ++i) {
        header += ' ' + (i < grid.columns.size() ? inert(grid.columns[i]) : "") + " |";
        rule += grid.rows[0][i].tone == Tone::number ? "--:|" : "---|";
    }
    std::string text = block("", grid.caption) + header + '\n' + rule + '\n';
    for (std::size_t i = 0; i < grid.rows.size(); ++i) {
        std::string line;
        for (const Cell& cell : grid.rows[i]) {
            line += "| " + render(cell) + ' ';
        }
        if (text.size() + line.size() > room) {
            return text + "\nreport.html has " + counted(grid.rows.size() - i, "more row") +
                   ".\n\n";
        }
        text += line + "|\n";
    }
    return text + '\n';
}

} // namespace

std::string to_markdown(const Report& report) {
    const Document document = compose(report);
    std::string text = block("# ", document.title) +
                       "Written by math-engine-verify. The charts, every promise and its worst "
                       "case are in [report.html](report.html).\n\n";
    text += "**" + inert(document.verdict) + "**\n\n";
    for (const Section& section : document.sections) {
        if (section.place == Place::html_only) {
            break;
        }
        text += block("## ", section.heading);
        for (const std::string& paragraph : section.paragraphs) {
            text += block("", paragraph);
        }
        for (const Grid& grid : section.grids) {
            if (grid.shown > 0) { // Each takes at most half of what is left.
                text += render(grid, (longest - std::min(longest, text.size())) / 2);
            }
        }
    }
    text.pop_back();
    return text;
}

} // namespace verify
