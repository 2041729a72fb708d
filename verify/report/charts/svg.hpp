#pragma once

// The few SVG shapes and axes that the charts are made of. Coordinates are in pixels, y downwards.

#include "verify/framework/exhibits.hpp"

#include <string_view>

namespace verify {

struct Picture {
    std::string title{};
    std::string caption{};
    double height = 0;
    std::string shapes{};
};

namespace svg {

inline constexpr double width = 520;
inline constexpr double line_height = 17;
inline constexpr double character_width = 6.4; ///< On average, and a little more.

inline constexpr std::string_view ink = "#1f2933";
inline constexpr std::string_view faint_ink = "#616e7c";
inline constexpr std::string_view alarm = "#c62828";

struct Box {
    double left;
    double top;
    double right;
    double bottom;
};

/// Where a chart with two axes draws its data.
inline constexpr Box plot{68, 10, width - 18, 280};

struct Tick {
    double pixel;
    std::string label;
};

/// `anchor` is start, middle or end; `extra` is further attributes.
std::string text(Point at, std::string_view words, std::string_view anchor = "start",
                 std::string_view colour = ink, std::string_view extra = {});
std::string rectangle(const Box& box, std::string_view colour);
std::string polyline(const std::vector<Point>& points, std::string_view colour,
                     std::string_view extra = {});

/// The grid, the ticks' labels and both axes' names.
std::string frame(const Box& box, const std::vector<Tick>& x_ticks, std::string_view x_name,
                  const std::vector<Tick>& y_ticks, std::string_view y_name);

/// Entries flow in lines across the picture.
class Legend {
  public:
    explicit Legend(double top) : next_{margin, top + line_height} {}

    /// `symbol` is drawn about the origin, and at most 20 pixels wide.
    void add(std::string_view name, std::string_view symbol);
    void add_swatch(std::string_view name, std::string_view colour);

    const std::string& shapes() const { return shapes_; }
    double bottom() const { return next_.y + 8; }

  private:
    static constexpr double margin = 14;

    Point next_;
    std::string shapes_;
};

/// For a page, where the title and the caption stand beside it as text.
std::string inline_image(const Picture& picture);

/// A file of its own, with the title above and the caption below.
std::string image_file(const Picture& picture);

} // namespace svg
} // namespace verify
