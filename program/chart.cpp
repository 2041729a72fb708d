#include "program/chart.hpp"

#include "program/axis.hpp"
#include "program/path.hpp"
#include "program/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace program {
namespace {

constexpr std::size_t most_panels = 12;

// In pixels.
constexpr double page_width = 960;
constexpr double title_height = 52;
constexpr double row_height = 200;

struct Box {
    double left, top, width, height;

    double x(double fraction) const { return left + fraction * width; }
    double y(double fraction) const { return top + (1 - fraction) * height; }
};

std::string shortened(std::string_view words, std::size_t most) {
    const std::string start = characters(words, 0, most);
    return start.size() < words.size() ? start + "…" : start;
}

std::string label(double x, double y, std::string_view words, std::string_view attributes) {
    std::string escaped;
    for (const char c : printable(words)) {
        escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    }
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, escaped);
}

std::string frame(const Box& box, const Axis& times, const Axis& values) {
    std::string lines;
    std::string labels = label(box.x(0.5), box.y(0) + 32, "t", R"(text-anchor="middle")");
    for (const auto& tick : times.ticks(box.width > page_width / 2 ? 10 : 5)) {
        lines += fmt::format("M{:.1f} {:.1f}v{:.1f}", box.x(tick.fraction), box.top, box.height);
        labels += label(box.x(tick.fraction), box.y(0) + 16, tick.label, R"(text-anchor="middle")");
    }
    for (const auto& tick : values.ticks(6)) {
        lines += fmt::format("M{:.1f} {:.1f}h{:.1f}", box.left, box.y(tick.fraction), box.width);
        labels += label(box.left - 6, box.y(tick.fraction) + 4, tick.label, R"(text-anchor="end")");
    }
    return fmt::format(R"(<path d="{}" stroke="#e4e7eb"/>
<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="#9aa5b1"/>
{})",
                       lines, box.left, box.top, box.width, box.height, labels);
}

/// A value that is not finite leaves a gap, and a sample with no neighbour is a dot.
std::string curve(const Box& box, const Axis& times, const Axis& values,
                  const std::vector<Point>& points) {
    std::string path;
    for (bool joined = false; const auto& [time, value] : points) {
        if (!std::isnan(value)) {
            path +=
                fmt::format("{}{:.1f} {:.1f}{}", joined ? 'L' : 'M', box.x(times.fraction(time)),
                            box.y(values.fraction(value)), joined ? "" : "h0");
        }
        joined = !std::isnan(value);
    }
    return fmt::format(R"(<path class="samples" d="{}" fill="none" stroke="#0b69a3" )"
                       R"(stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"/>)"
                       "\n",
                       path);
}

Axis axis_of(const std::vector<Point>& points) {
    double low = NAN;
    double high = NAN;
    for (const Point& point : points) {
        low = std::fmin(low, point.value);
        high = std::fmax(high, point.value);
    }
    return std::isnan(low) ? Axis(0, 0, 0) : Axis(low, high, 0.06);
}

} // namespace

Chart::Chart(std::string path, std::string title, const Model& model)
    : path_(std::move(path)), title_(std::move(title)) {
    std::error_code ignored;
    const bool is_new = !exists(std::filesystem::symlink_status(path_of(path_), ignored));
    check_io(open_file(path_, "ab") != nullptr, "write", path_);
    if (is_new) {
        std::filesystem::remove(path_of(path_), ignored);
    }

    // An output was asked for by name, so states give way to it first.
    const std::size_t all = model.states().size() + model.outputs().size();
    const std::size_t states = std::min(
        model.states().size(), most_panels - std::min(model.outputs().size(), most_panels / 2));
    for (std::size_t i = 0; i < std::min(all, most_panels); ++i) {
        panels_.push_back(i < states ? Panel{model.states()[i].name, false, i}
                                     : Panel{model.outputs()[i - states].name, true, i - states});
    }
    title_ = shortened(title_, 60);
    if (all > most_panels) {
        title_ += fmt::format(": {} of {} states and outputs", most_panels, all);
    }
}

void Chart::add(const Row& row) {
    earliest_ = std::min(earliest_, row.time);
    latest_ = std::max(latest_, row.time);
    for (Panel& panel : panels_) {
        panel.trace.add({row.time, (panel.is_output ? row.outputs : row.state)[panel.index]});
    }
}

void Chart::save(std::string_view note) const {
    const std::size_t columns = panels_.size() > 3 ? 2 : 1;
    const std::size_t rows = (panels_.size() + columns - 1) / columns;
    const double column_width = page_width / static_cast<double>(columns);
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="12" fill="#1f2933">)"
        "\n<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n",
        page_width, title_height + row_height * static_cast<double>(rows));
    svg += label(16, 26, title_, R"(font-size="16" font-weight="bold")");
    svg += label(16, 44, shortened(note, 140), R"(fill="#c62828")");

    const Axis times(earliest_, latest_, 0);
    for (std::size_t i = 0; i < panels_.size(); ++i) {
        const std::size_t row = i / columns;
        const Box box{column_width * static_cast<double>(i % columns) + 104,
                      title_height + row_height * static_cast<double>(row) + 20, column_width - 136,
                      row_height - 60};
        const std::vector<Point> points = panels_[i].trace.points();
        const Axis values = axis_of(points);
        svg += label(box.left, box.top - 6, shortened(panels_[i].name, 36),
                     R"(font-size="14" font-weight="bold")");
        svg += frame(box, times, values) + curve(box, times, values, points);
    }
    svg += "</svg>\n";

    File file = open_file(path_, "wb");
    check_io(file && std::fputs(svg.c_str(), file.get()) >= 0 && std::fclose(file.release()) == 0,
             "write", path_);
}

} // namespace program
