#include "verify/report/charts/charts.hpp"
#include "verify/report/charts/scale.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace verify {
namespace {

constexpr double zero_strip = 26; ///< Exact results have no place on a log axis but their own.
constexpr double decades_per_bin = 0.30102999566398120;

struct Shade {
    double from_share;
    const char* colour;
    const char* name;
};

constexpr std::array shades{Shade{0, "#b7d5ec", "under 0.01% of results"},
                            Shade{1e-4, "#6fabd9", "to 0.1%"}, Shade{1e-3, "#2673b5", "to 1%"},
                            Shade{1e-2, "#0a2f5c", "more"}};

using GridCell = Cloud::key_type;

bool is_violation(GridCell cell) {
    return cell.first > cell.second;
}

/// A histogram of something about the results that have an error.
Histogram of_inexact(const Cloud& cloud, int (*bin_of)(GridCell)) {
    Histogram histogram;
    for (const auto& [cell, count] : cloud) {
        if (cell.first != relative_bins.zero()) {
            histogram[bin_of(cell)] += count;
        }
    }
    return histogram;
}

/// Both axes cover the same binades, so that "bound = error" runs from corner to corner. They
/// frame the bulk of the results, which the far tails would shrink to a dot, and every violation.
class Plane {
  public:
    explicit Plane(const Cloud& cloud) {
        if (const Histogram errors = of_inexact(cloud, [](GridCell c) { return c.first; });
            !errors.empty()) {
            lowest_ = std::max(quantile(errors, 0.5) - 14, relative_bins.lowest);
            highest_ = quantile(of_inexact(cloud, [](GridCell c) { return c.second; }), 0.9) + 6;
        }
        for (const auto& [cell, count] : cloud) {
            if (is_violation(cell)) {
                lowest_ = std::min(lowest_,
                                   cell.second == relative_bins.zero() ? cell.first : cell.second);
                highest_ = std::max(highest_, cell.first);
            }
        }
        const double low = (lowest_ - 1) * decades_per_bin;
        const double high = highest_ * decades_per_bin;
        x = {true, low, high, svg::plot.left + zero_strip, svg::plot.right};
        y = {true, low, high, svg::plot.bottom - zero_strip / 2, svg::plot.top};
    }

    bool shows(GridCell cell) const { return shows(cell.first) && shows(cell.second); }

    /// A cell's outline, as a piece of a path.
    std::string outline(GridCell cell) const {
        const auto [left, right] = span(x, cell.first, svg::plot.left + 5, svg::plot.left + 13);
        const auto [bottom, top] = span(y, cell.second, svg::plot.bottom - 2, svg::plot.bottom - 8);
        return fmt::format("M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z", left, top, right, bottom, left);
    }

    Scale x{};
    Scale y{};

  private:
    bool shows(int bin) const {
        return bin == relative_bins.zero() || (bin >= lowest_ && bin <= highest_);
    }

    static std::pair<double, double> span(const Scale& scale, int bin, double from, double to) {
        if (bin == relative_bins.zero()) {
            return {from, to};
        }
        return {scale.pixel((bin - 1) * decades_per_bin), scale.pixel(bin * decades_per_bin)};
    }

    int lowest_ = -64;
    int highest_ = -44;
};

std::string axes(const Plane& plane) {
    const auto with_zero = [](std::vector<svg::Tick> ticks, double zero, double clearance) {
        std::erase_if(ticks,
                      [&](const svg::Tick& t) { return std::abs(t.pixel - zero) < clearance; });
        ticks.push_back({zero, "0"});
        return ticks;
    };
    return svg::frame(svg::plot, with_zero(plane.x.ticks(44), svg::plot.left + 9, 28),
                      "true error ÷ size of the quantity",
                      with_zero(plane.y.ticks(24), svg::plot.bottom - 5, 13),
                      "returned bound ÷ size of the quantity");
}

std::string forbidden_side(const Plane& plane) {
    const Point corner{plane.x.low_pixel, plane.y.low_pixel};
    return fmt::format(R"(<path d="M{} {}V{}L{} {}V{}z" fill="#fdecea"/>)", corner.x,
                       svg::plot.bottom, corner.y, svg::plot.right, svg::plot.top,
                       svg::plot.bottom) +
           svg::polyline({corner, {svg::plot.right, svg::plot.top}}, svg::alarm,
                         R"(stroke-width="1.2")") +
           svg::text({svg::plot.right - 10, svg::plot.bottom - 42},
                     "Below the line the error exceeds", "end", svg::alarm) +
           svg::text({svg::plot.right - 10, svg::plot.bottom - 26},
                     "the bound: this side must stay empty", "end", svg::alarm);
}

std::string caption(const Cloud& cloud, const Plane& plane) {
    std::string words = "Every result comes with a bound on its own error. Above the line the "
                        "bound is true, and the nearer to the line, the tighter it is.";
    const Histogram gaps = of_inexact(cloud, [](GridCell c) { return c.second - c.first; });
    if (const int gap = quantile(gaps, 0.5); !gaps.empty() && gap >= 0) {
        words += gap == 0 ? " The median bound is less than twice the error."
                          : " The median bound is about " + rounded(std::ldexp(1.0, gap)) +
                                " times the error.";
    }
    enum Place { drawn, beyond, exact };
    Histogram places;
    for (const auto& [cell, count] : cloud) {
        places[cell.first == relative_bins.zero() ? exact
               : plane.shows(cell)                ? drawn
                                                  : beyond] += count;
    }
    if (const double share = share_above(places, beyond); share > 0) {
        words += " Exact results (" + percent(share) + ") belong to the column at 0.";
    }
    if (const double share = share_above(places, drawn) - share_above(places, beyond); share > 0) {
        words += " Off the axes, and above the line: " + percent(share) + '.';
    }
    return words;
}

} // namespace

Picture draw_bounds(const std::string& subject, const Cloud& cloud) {
    const Plane plane(cloud);
    std::array<std::string, shades.size()> cells;
    std::string violations;
    const auto results = static_cast<double>(total(bounds_of(cloud)));
    for (const auto& [cell, count] : cloud) {
        const double share = static_cast<double>(count) / results;
        std::size_t shade = 0;
        while (shade + 1 < shades.size() && share >= shades[shade + 1].from_share) {
            ++shade;
        }
        if (plane.shows(cell)) {
            (is_violation(cell) ? violations : cells[shade]) += plane.outline(cell);
        }
    }

    std::string shapes = axes(plane);
    svg::Legend legend(svg::plot.bottom + 38);
    for (std::size_t i = 0; i < shades.size(); ++i) {
        shapes += fmt::format(R"(<path d="{}" fill="{}" shape-rendering="crispEdges"/>)", cells[i],
                              shades[i].colour);
        legend.add_swatch(shades[i].name, shades[i].colour);
    }
    // Drawn over the cells that the line cuts, whose results all lie in their upper halves.
    shapes += forbidden_side(plane);
    if (!violations.empty()) {
        shapes += fmt::format(R"(<path d="{0}" fill="{1}" stroke="{1}"/>)", violations, svg::alarm);
        legend.add_swatch("violations", svg::alarm);
    }
    return {subject + ": bound against true error", caption(cloud, plane), legend.bottom(),
            shapes + legend.shapes()};
}

} // namespace verify
