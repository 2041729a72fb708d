#include "verify/report/charts/charts.hpp"
#include "verify/report/charts/labels.hpp"
#include "verify/report/charts/scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace verify {
namespace {

constexpr std::size_t most_points = 2000;

// After Okabe and Ito, for readers who confuse red and green. Markers differ too, for grey print.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#222222", "#7b52ab"};
constexpr std::array markers{"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-2.7-2.7h5.4v5.4h-5.4z",
                             "m0-3.8l3.6 6.4h-7.2z", "m0-3.8l3.8 3.8-3.8 3.8-3.8-3.8z",
                             "m0 3.8l3.6-6.4h-7.2z"};

/// The points that can be drawn, with exponents in place of the values on a log axis.
std::vector<Point> positions(const Chart& chart, const Series& series) {
    const auto along = [](const Axis& axis, double value) {
        return axis.log ? std::log10(value) : value;
    };
    std::vector<Point> kept;
    const std::size_t stride = 1 + series.points.size() / (most_points + 1);
    for (std::size_t i = 0; i < series.points.size(); i += stride) {
        const Point at{along(chart.x, series.points[i].x), along(chart.y, series.points[i].y)};
        if (std::abs(at.x) < 1e300 && std::abs(at.y) < 1e300) {
            kept.push_back(at);
        }
    }
    return kept;
}

Scale fit(const std::vector<Series>& all, double Point::*coordinate, bool log, double low_pixel,
          double high_pixel) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const Series& series : all) {
        for (const Point& point : series.points) {
            low = std::min(low, point.*coordinate);
            high = std::max(high, point.*coordinate);
        }
    }
    if (low > high) {
        low = high = 0;
    }
    if (log &&
        std::floor(high) - std::ceil(low) < 1) { // So that at least two decades are labelled.
        low = std::floor(low);
        high = std::max(std::ceil(high), low + 1);
    }
    const double size = std::max(std::abs(low), std::abs(high));
    const double margin = size < 1e-290 ? 1 : std::max(0.04 * (high - low), 1e-7 * size);
    return {log, low - margin, high + margin, low_pixel, high_pixel};
}

void equalise(Scale& x, Scale& y) {
    const auto pixels = [](const Scale& s) { return std::abs(s.high_pixel - s.low_pixel); };
    const double per_pixel = std::max((x.high - x.low) / pixels(x), (y.high - y.low) / pixels(y));
    for (Scale* scale : {&x, &y}) {
        const double middle = (scale->low + scale->high) / 2;
        scale->low = middle - per_pixel * pixels(*scale) / 2;
        scale->high = middle + per_pixel * pixels(*scale) / 2;
    }
}

std::string stroke(const std::vector<Point>& pixels, Stroke kind, std::size_t style, bool dashed,
                   const std::vector<Point>& marked) {
    const char* colour = colours[style % colours.size()];
    std::string shapes;
    if (kind != Stroke::dots) {
        shapes = svg::polyline(pixels, colour,
                               dashed ? R"(stroke-width="1.6" stroke-dasharray="5 5")"
                                      : R"(stroke-width="1.6" stroke-linejoin="round")");
    }
    if (kind != Stroke::line) {
        std::string path;
        for (const Point at : marked) {
            path += fmt::format("M{:.1f} {:.1f}{}", at.x, at.y, markers[style % markers.size()]);
        }
        shapes += fmt::format(R"(<path d="{}" fill="{}"/>)", path, colour);
    }
    return shapes;
}

/// Whether a curve would hide an earlier one.
bool retraces(const Series& curve, const Series* first) {
    const auto close = [](Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y) < 1.5; };
    return std::any_of(first, &curve, [&](const Series& other) {
        return std::equal(curve.points.begin(), curve.points.end(), other.points.begin(),
                          other.points.end(), close);
    });
}

} // namespace

Picture draw_series(const Chart& chart, const std::vector<Series>& series) {
    std::vector<Series> drawn;
    for (const Series& one : series) {
        if (std::vector<Point> points = positions(chart, one); !points.empty()) {
            drawn.push_back({one.name, std::move(points), one.stroke, one.style});
        }
    }
    Scale x = fit(drawn, &Point::x, chart.x.log, svg::plot.left, svg::plot.right);
    Scale y = fit(drawn, &Point::y, chart.y.log, svg::plot.bottom, svg::plot.top);
    if (chart.same_scale) {
        equalise(x, y);
    }

    std::string shapes =
        svg::frame(svg::plot, x.ticks(48), chart.x.label, y.ticks(24), chart.y.label);
    LabelPlacer placer(svg::plot);
    for (Series& one : drawn) {
        for (Point& point : one.points) {
            point = {x.pixel(point.x), y.pixel(point.y)};
        }
        placer.avoid(one.points);
    }
    std::string labels;
    svg::Legend legend(svg::plot.bottom + 38);
    std::size_t style = 0;
    for (const Series& one : drawn) {
        if (one.stroke == Stroke::guide) {
            shapes += svg::polyline(one.points, svg::faint_ink, R"(stroke-dasharray="4 3")");
            labels += placer.label(one.points, one.name);
        } else {
            style = one.style == 0 ? style : one.style - 1;
            const bool dashed = style >= colours.size() || retraces(one, drawn.data());
            shapes += stroke(one.points, one.stroke, style, dashed, one.points);
            legend.add(one.name,
                       stroke({{-10, 0}, {10, 0}}, one.stroke, style++, dashed, {{0, 0}}));
        }
    }
    return {chart.title, chart.caption, legend.bottom(), shapes + labels + legend.shapes()};
}

} // namespace verify
