#include "verify/report/document.hpp"
#include "verify/report/renderings.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>

namespace verify {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="generator" content="math-engine-verify">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1f2933; background: #fff;
       max-width: 1120px; margin: 0 auto; padding: 20px 24px 60px; }
h1 { font-size: 22px; margin: 0 0 12px; }
h2 { font-size: 20px; margin: 40px 0 10px; padding-bottom: 4px; border-bottom: 2px solid #1f2933; }
h3 { font-size: 16px; margin: 26px 0 4px; }
p { max-width: 54em; margin: 6px 0; }
a { color: #0b5cad; text-decoration: none; }
nav { margin-top: 14px; display: flex; flex-wrap: wrap; gap: 2px 20px; }
#verdict { font-size: 24px; max-width: none; margin: 0 0 10px; padding: 14px 20px;
           border-left: 8px solid; }
#verdict.good { background: #e6f4ea; }
#verdict.bad { background: #fdecea; }
.table { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: 14px; }
th, td { text-align: left; vertical-align: top; padding: 5px 14px 5px 0;
         border-bottom: 1px solid #e4e7eb; }
thead th { border-bottom-color: #9aa5b1; }
tbody th { white-space: nowrap; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.good { color: #17692f; font-weight: 600; }
.bad { color: #b71c1c; font-weight: 600; }
.muted, small { color: #616e7c; }
small { display: block; font-size: 12px; font-weight: 400; overflow-wrap: anywhere; }
td:first-child small { min-width: 260px; }
code { display: block; width: 330px; min-width: 100%; box-sizing: border-box; padding: 1px 4px;
       font: 400 11px/1.6 monospace; color: #3e4c59; background: #f0f2f5; user-select: all;
       white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.bad code, code:focus { white-space: normal; word-break: break-all; }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr));
            gap: 26px 30px; margin-top: 20px; }
figure { margin: 0; }
figure h3 { font-size: 14px; margin: 0 0 2px; }
figcaption { font-size: 13px; color: #52606d; }
svg { display: block; width: 100%; }
@media print {
  body { padding: 0; font-size: 10pt; print-color-adjust: exact; }
  table { font-size: 8.5pt; }
  small { font-size: 7pt; }
  figcaption, figure h3 { font-size: 8pt; }
  nav, td:not(.bad) code { display: none; }
  .table { overflow: visible; }
  .pictures { grid-template-columns: 1fr 1fr; gap: 12px; }
  tr, figure { break-inside: avoid; }
  h2, h3 { break-after: avoid; }
}
</style>
)";

/// Distinct for distinct headings, and safe in a URL. `level` keeps sections and tables apart.
std::string anchor(int level, std::string_view heading) {
    std::string id = fmt::format("h{}-", level);
    for (const char c : heading) {
        const auto byte = static_cast<unsigned char>(c);
        id += std::isalnum(byte) != 0 ? std::string(1, c)
              : c == ' '              ? "-"
                                      : fmt::format("_{:02x}", byte);
    }
    return id;
}

std::string heading(int level, const std::string& text) {
    return text.empty() ? ""
                        : fmt::format("<h{0} id=\"{1}\">{2}</h{0}>\n", level, anchor(level, text),
                                      escaped(text));
}

/// Nothing for an empty text.
std::string element(std::string_view tag, const std::string& text, std::string_view extra = "") {
    return text.empty() ? "" : fmt::format("<{0}{1}>{2}</{0}>", tag, extra, escaped(text));
}

std::string_view class_of(Tone tone) {
    constexpr std::array classes{"", " class=\"number\"", " class=\"good\"", " class=\"bad\"",
                                 " class=\"muted\""};
    return classes.at(static_cast<std::size_t>(tone));
}

std::string render(const Cell& cell, std::string_view tag) {
    const std::string text =
        cell.link.empty() ? escaped(cell.text)
                          : element("a", cell.text, " href=\"#" + anchor(3, cell.link) + '"');
    return fmt::format("<{0}{1}>{2}{3}{4}</{0}>", tag, class_of(cell.tone), text,
                       element("small", cell.detail),
                       element("code", cell.command, " tabindex=\"0\""));
}

std::string render(const Grid& grid) {
    std::string html = heading(3, grid.title) + element("p", grid.caption);
    html += "<div class=\"table\"><table><thead><tr>";
    for (std::size_t i = 0; i < grid.columns.size(); ++i) {
        const bool numbers = i < grid.rows[0].size() && grid.rows[0][i].tone == Tone::number;
        html += render({grid.columns[i], numbers ? Tone::number : Tone::plain}, "th");
    }
    html += "</tr></thead><tbody>\n";
    for (const std::vector<Cell>& row : grid.rows) {
        html += "<tr>";
        for (const Cell& cell : row) {
            html += render(cell, grid.columns.empty() && &cell == row.data() ? "th" : "td");
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

std::string render(const Section& section) {
    std::string html = heading(2, section.heading);
    for (const std::string& paragraph : section.paragraphs) {
        html += element("p", paragraph);
    }
    for (const Grid& grid : section.grids) {
        html += render(grid);
    }
    std::string figures;
    for (const Picture& picture : section.pictures) {
        figures += "<figure>" + element("h3", picture.title) + svg::inline_image(picture) +
                   element("figcaption", picture.caption) + "</figure>\n";
    }
    return figures.empty() ? html : html + "<div class=\"pictures\">\n" + figures + "</div>\n";
}

} // namespace

std::string to_html(const Report& report) {
    const Document document = compose(report);
    const std::string headline = (document.passed ? "Passed. " : "Failed. ") + document.verdict;
    std::string html(head);
    html += element("title", "Accuracy report: " + headline) + "</head><body>\n";
    html += element("h1", "Math engine accuracy report");
    html += element("p", headline + '.',
                    " id=\"verdict\"" +
                        std::string(class_of(document.passed ? Tone::good : Tone::bad)));
    html += render(document.tested) + "<nav>";
    for (const Section& section : document.sections) {
        html += element("a", section.heading, " href=\"#" + anchor(2, section.heading) + '"');
    }
    html += "</nav>\n";
    for (const Section& section : document.sections) {
        html += render(section);
    }
    return html + "</body></html>\n";
}

} // namespace verify
