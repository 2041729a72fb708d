#include "verify/report/charts/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace verify {
namespace {

constexpr double offset = 9; ///< From a line to the middle of its label.

Point between(Point a, Point b, double share) {
    return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// Points along a line, a few pixels apart.
std::vector<Point> traced(const std::vector<Point>& line) {
    std::vector<Point> points{line.front()};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = std::hypot(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y);
        const int steps = 1 + static_cast<int>(length / 4);
        for (int step = 1; step <= steps; ++step) {
            points.push_back(between(line[i - 1], line[i], static_cast<double>(step) / steps));
        }
    }
    return points;
}

struct Placement {
    Point middle;
    double angle;

    std::vector<Point> spine(double length) const {
        const Point reach{std::cos(angle) * length / 2, std::sin(angle) * length / 2};
        return traced(
            {{middle.x - reach.x, middle.y - reach.y}, {middle.x + reach.x, middle.y + reach.y}});
    }
};

/// On both sides of a line, from its middle outwards.
std::vector<Placement> candidates(const std::vector<Point>& points) {
    std::vector<Placement> placements;
    for (const std::size_t percent : {50U, 65U, 35U, 80U, 20U, 88U, 12U}) {
        const std::size_t at = (points.size() - 1) * percent / 100;
        const Point a = points[at];
        const Point b = points[std::min(at + 1, points.size() - 1)];
        const double angle =
            b.x < a.x ? std::atan2(a.y - b.y, a.x - b.x) : std::atan2(b.y - a.y, b.x - a.x);
        for (const double side : {offset, -offset}) {
            placements.push_back(
                {{a.x - side * std::sin(angle), a.y + side * std::cos(angle)}, angle});
        }
    }
    return placements;
}

} // namespace

void LabelPlacer::avoid(const std::vector<Point>& line) {
    const std::vector<Point> points = traced(line);
    ink_.insert(ink_.end(), points.begin(), points.end());
}

/// Negative outside the frame. No more than the label's own line allows, so that ties are exact.
double LabelPlacer::clearance(const std::vector<Point>& points) const {
    double least = offset - 1;
    for (const Point at : points) {
        least = std::min({least, at.x - frame_.left, frame_.right - at.x, at.y - frame_.top + 4,
                          frame_.bottom - at.y});
        for (const Point other : ink_) {
            least = std::min(least, std::hypot(at.x - other.x, at.y - other.y));
        }
    }
    return least;
}

std::string LabelPlacer::label(const std::vector<Point>& line, std::string_view name) {
    const double length =
        std::min(svg::character_width * static_cast<double>(name.size()), svg::width);
    const std::vector<Placement> placements = candidates(traced(line));
    const Placement best = *std::max_element(
        placements.begin(), placements.end(), [&](const Placement& a, const Placement& b) {
            return clearance(a.spine(length)) < clearance(b.spine(length));
        });
    avoid(best.spine(length));
    return svg::text({0, 4}, name, "middle", svg::faint_ink,
                     fmt::format(R"x(transform="translate({:.0f} {:.0f}) rotate({:.0f})" )x"
                                 R"(stroke="#fff" stroke-width="3" paint-order="stroke")",
                                 best.middle.x, best.middle.y,
                                 best.angle * 180 / std::numbers::pi));
}

} // namespace verify
