#include "verify/report/document.hpp"
#include "verify/report/renderings.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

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
h1 { font-size: 1.3em; margin: 0 0 .4em; }
h2 { font-size: 1.1em; margin: .9em 0 .2em; border-bottom: 2px solid #1f2933; break-after: avoid; }
h3 { font-size: 1em; margin: 1.6em 0 .2em; break-after: avoid; }
p { max-width: 54em; margin: .4em 0; }
summary { cursor: pointer; padding: .3em 0; }
summary small { margin-left: 1.3em; }
body > details { border-top: 1px solid #9aa5b1; }
body > details > summary { font-size: 1.1em; font-weight: 600; }
details details { margin-left: 1em; }
#verdict { font-size: 1.5em; max-width: none; margin: 0 0 .3em; padding: .4em .7em;
           border-left: 8px solid; }
#verdict.good { background: #e6f4ea; }
#verdict.bad { background: #fdecea; }
.table { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .93em; }
th, td { text-align: left; vertical-align: top; padding: .25em .9em .25em 0;
         border-bottom: 1px solid #e4e7eb; }
thead th { border-bottom-color: #9aa5b1; }
tbody th { width: 7em; }
tr, figure { break-inside: avoid; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.good { color: #17692f; font-weight: 600; }
.bad { color: #b71c1c; font-weight: 600; }
.muted, small { color: #616e7c; }
small { display: block; font-size: .88em; font-weight: 400; }
td { overflow-wrap: anywhere; }
body > details td { overflow-wrap: break-word; }
code { display: block; width: 330px; min-width: 100%; box-sizing: border-box; padding: 1px 4px;
       font: 400 11px/1.6 monospace; color: #3e4c59; background: #f0f2f5; user-select: all;
       white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
code:focus { white-space: normal; word-break: break-all; }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr));
            gap: 26px 30px; margin-top: 20px; }
figure { margin: 0; }
figure h3 { font-size: .93em; margin: 0 0 2px; }
figcaption, main p { font-size: .87em; color: #52606d; }
svg { display: block; width: 100%; }
main { margin-bottom: 2em; }
.columns .pictures { display: block; margin-top: .8em; }
.below h2 { margin-top: 1.6em; }
.below > h3 { margin-top: .8em; }
.top td:first-child { width: 45%; }
.top small { width: 0; min-width: 100%; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); gap: 0 2em; }
.columns > :last-child :is(td, th):not(:first-child) { text-align: right; }
footer { display: none; }
@page { margin: 10mm 12mm; }
@media print {
  body { padding: 0; font-size: 7.5pt; line-height: 1.25; print-color-adjust: exact; }
  th, td { padding-top: .12em; padding-bottom: .12em; }
  .columns, .pictures { grid-template-columns: 1fr 1fr; }
  .table { overflow: visible; }
  code, body > details:not([open]) { display: none; }
  main { margin: 0; }
  main:has(.top h2) { font-size: 6pt; line-height: 1.2; } /* Room for the failures. */
  main svg { max-height: 24em; }
  footer { display: flex; gap: 2em; margin-top: 3em; }
  footer span { flex: 1; border-top: 1px solid; }
}
</style>
)";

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
    return fmt::format("<{0}{1}>{2}{3}{4}</{0}>", tag, class_of(cell.tone), escaped(cell.text),
                       element("small", cell.detail),
                       element("code", cell.command, " tabindex=\"0\""));
}

std::string table(const Grid& grid, std::span<const Cells> rows) {
    if (rows.empty()) {
        return "";
    }
    std::string html = "<div class=\"table\"><table><thead><tr>";
    for (std::size_t i = 0; i < grid.columns.size(); ++i) {
        const bool numbers = i < grid.rows[0].size() && grid.rows[0][i].tone == Tone::number;
        html += render({grid.columns[i], numbers ? Tone::number : Tone::plain}, "th");
    }
    html += "</tr></thead><tbody>\n";
    for (const Cells& row : rows) {
        html += "<tr>";
        for (const Cell& cell : row) {
            html += render(cell, grid.columns.empty() && &cell == row.data() ? "th" : "td");
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

std::string folded(const Cell& summary, const std::string& html) {
    return html.empty() ? "" : "<details>" + render(summary, "summary") + html + "</details>\n";
}

std::string render(const Grid& grid) {
    const std::span rows(grid.rows);
    const std::size_t shown = std::min(grid.shown, rows.size());
    return element("h3", grid.title) + element("p", grid.caption) + table(grid, rows.first(shown)) +
           folded(grid.fold, table(grid, rows.subspan(shown)));
}

std::string render(const Section& section) {
    std::string html;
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
    std::map<Place, std::string> places;
    for (const Section& section : document.sections) {
        places[section.place] += section.place < Place::appendix
                                     ? element("h2", section.heading) + render(section)
                                     : folded({section.heading}, render(section));
    }
    return fmt::format(
        R"({}{}</head><body>
<main>{}
<p id="verdict"{}>{}</p>
<div class="top">{}</div>
<div class="columns"><div>{}</div><div>{}</div></div>
<div class="below">{}</div>
<footer><span>Reviewed by</span><span>Date</span><span>Signature</span></footer></main>
{}{}</body></html>
)",
        head, element("title", document.title + ": " + document.verdict),
        element("h1", document.title), class_of(document.passed ? Tone::good : Tone::bad),
        escaped(document.verdict), places[Place::top], places[Place::left], places[Place::right],
        places[Place::below], places[Place::appendix], places[Place::html_only]);
}

} // namespace verify
