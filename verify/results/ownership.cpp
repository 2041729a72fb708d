#include "verify/results/ownership.hpp"

#include "verify/framework/hash.hpp"
#include "verify/results/json.hpp"

#include <fmt/core.h>

#include <array>

namespace verify {
namespace {

constexpr std::string_view seal_start = "<!-- math-engine-verify seal ";

bool is_json(FileKind kind) {
    return kind == FileKind::report || kind == FileKind::baseline;
}

std::string seal_of(FileKind kind, std::string_view body) {
    return fmt::format("{}{:016x} -->\n", seal_start, hash_of(body) ^ hash_of(name_of(kind)));
}

/// `end` closes the document, so it must not come earlier too.
bool is_framed(std::string_view text, std::string_view start, std::string_view end) {
    return text.starts_with(start) && text.ends_with(end) &&
           text.find(end) == text.size() - end.size();
}

/// A verdict, a table, and at the end the tables of every claim with nothing between them.
bool is_markdown_of_1_0(std::string_view text) {
    constexpr std::string_view start =
        "# Math engine accuracy report\n\nWritten by math-engine-verify. The charts, and the "
        "command "
        "that replays each worst case, are in [report.html](report.html).\n\n**";
    const std::size_t first_table = text.find("**\n\n|  |  |\n");
    const std::size_t last_table = text.rfind("\n| Claim | Verdict | Evidence | Cases |");
    if (text.rfind(start) != 0 || first_table == text.npos || last_table == text.npos) {
        return false;
    }
    const auto end_of_table = [&](std::size_t line_end) {
        while (line_end != text.npos && text.substr(line_end).starts_with("\n|")) {
            line_end = text.find('\n', line_end + 1);
        }
        return text.substr(std::min(line_end, text.size()));
    };
    return text.find('\n', start.size()) == first_table + 2 &&
           end_of_table(first_table + 3).starts_with("\n\n## ") && end_of_table(last_table) == "\n";
}

bool is_of_1_0(FileKind kind, std::string_view text) {
    switch (kind) {
    case FileKind::html:
        return is_framed(text,
                         "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                         "<meta name=\"generator\" content=\"math-engine-verify\">\n",
                         "</tbody></table></div>\n</body></html>\n");
    case FileKind::junit:
        return is_framed(text,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<testsuites name=\"math-engine-verify\" tests=\"",
                         " </testsuite>\n</testsuites>\n");
    case FileKind::chart:
        return is_framed(text, "<!-- Written by math-engine-verify. -->\n<svg ", "</svg>\n");
    default:
        return is_markdown_of_1_0(text);
    }
}

} // namespace

std::string_view name_of(FileKind kind) {
    constexpr std::array names{"report",       "baseline", "report in HTML", "report in Markdown",
                               "JUnit report", "chart"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string sealed(FileKind kind, std::string text) {
    if (!is_json(kind)) {
        text += seal_of(kind, text);
    }
    return text;
}

bool is_ours(FileKind kind, const std::string& text) {
    if (is_json(kind)) {
        const std::optional<Report> report = unaltered_report(text);
        return report && (totals_of(*report).claims == 0) == (kind == FileKind::baseline);
    }
    const std::string_view whole = text;
    const std::size_t seal = whole.rfind(seal_start);
    return seal == whole.npos ? is_of_1_0(kind, whole)
                              : whole.substr(seal) == seal_of(kind, whole.substr(0, seal));
}

} // namespace verify
