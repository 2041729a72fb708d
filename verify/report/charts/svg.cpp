#include "verify/report/charts/svg.hpp"

#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <sstream>

namespace verify::svg {
namespace {

std::string image(std::string_view title, double height, std::string_view shapes) {
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {:.0f}" )"
                       R"(role="img" aria-label="{}" font-family="sans-serif" font-size="11.5">)"
                       "{}</svg>",
                       width, height, escaped(title), shapes);
}

/// Appends wrapped lines, and moves `y` past them.
void add_paragraph(std::string& shapes, double& y, const std::string& words, std::size_t columns,
                   std::string_view extra) {
    std::vector<std::string> lines;
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
        if (lines.empty() || lines.back().size() + word.size() >= columns) {
            lines.push_back(word);
        } else {
            lines.back() += ' ' + word;
        }
    }
    for (const std::string& line : lines) {
        y += line_height;
        shapes += text({14, y}, line, "start", ink, extra);
    }
}

} // namespace

std::string text(Point at, std::string_view words, std::string_view anchor, std::string_view colour,
                 std::string_view extra) {
    return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}" fill="{}" {}>{}</text>)",
                       at.x, at.y, anchor, colour, extra, escaped(words));
}

std::string rectangle(const Box& box, std::string_view colour) {
    return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)",
                       box.left, box.top, box.right - box.left, box.bottom - box.top, colour);
}

std::string polyline(const std::vector<Point>& points, std::string_view colour,
                     std::string_view extra) {
    std::string coordinates;
    for (const Point point : points) {
        coordinates += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    }
    return fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" {}/>)", coordinates, colour,
                       extra);
}

std::string frame(const Box& box, const std::vector<Tick>& x_ticks, std::string_view x_name,
                  const std::vector<Tick>& y_ticks, std::string_view y_name) {
    constexpr std::string_view grid = "#e4e7eb";
    std::string shapes;
    for (const Tick& tick : x_ticks) {
        shapes += polyline({{tick.pixel, box.top}, {tick.pixel, box.bottom}}, grid);
        shapes += text({tick.pixel, box.bottom + 15}, tick.label, "middle", faint_ink);
    }
    for (const Tick& tick : y_ticks) {
        shapes += polyline({{box.left, tick.pixel}, {box.right, tick.pixel}}, grid);
        shapes += text({box.left - 6, tick.pixel + 4}, tick.label, "end", faint_ink);
    }
    shapes +=
        polyline({{box.left, box.top}, {box.left, box.bottom}, {box.right, box.bottom}}, faint_ink);
    shapes += text({(box.left + box.right) / 2, box.bottom + 33}, x_name, "middle");
    return shapes + text({-(box.top + box.bottom) / 2, 14}, y_name, "middle", ink,
                         R"x(transform="rotate(-90)")x");
}

void Legend::add(std::string_view name, std::string_view symbol) {
    const double length = 26 + character_width * static_cast<double>(name.size());
    if (next_.x > margin && next_.x + length > width) {
        next_ = {margin, next_.y + line_height};
    }
    shapes_ += fmt::format(R"x(<g transform="translate({:.0f} {:.0f})">{}{}</g>)x", next_.x + 10,
                           next_.y - 4, symbol, text({14, 4}, name));
    next_.x += length + 10;
}

void Legend::add_swatch(std::string_view name, std::string_view colour) {
    add(name, rectangle({-3, -6, 9, 6}, colour));
}

std::string inline_image(const Picture& picture) {
    return image(picture.title, picture.height, picture.shapes);
}

std::string image_file(const Picture& picture) {
    std::string shapes = R"(<rect width="100%" height="100%" fill="#fff"/>)";
    double y = 6;
    add_paragraph(shapes, y, picture.title, 62, R"(font-size="13" font-weight="bold")");
    shapes += fmt::format(R"x(<g transform="translate(0 {:.0f})">{}</g>)x", y + 6, picture.shapes);
    y += picture.height;
    add_paragraph(shapes, y, picture.caption, 80, "");
    return "<!-- Written by math-engine-verify. -->\n" + image(picture.title, y + 12, shapes) +
           '\n';
}

} // namespace verify::svg
