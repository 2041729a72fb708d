#pragma once

// What a study can put in the report beside its verdicts. All of it is plain text and numbers.

#include <cstdint>
#include <string>
#include <vector>

namespace verify {

enum class Better { lower, higher, neither };

/// A number that `compare` watches. Given by several cases of a study, the worst one stands.
struct Figure {
    std::string name{};
    double value = 0;
    std::string unit{};
    Better better = Better::lower;
    double noise = 0; ///< A change no larger than this is never a regression.
};

struct Axis {
    std::string label{}; ///< With its unit: "step (s)".
    bool log = false;
};

struct Chart {
    std::string section{}; ///< The report's heading above it.
    std::string title{};   ///< Series given under one title, by any study, share one chart.
    std::string caption{}; ///< How a newcomer should read it, and what good looks like.
    Axis x{};
    Axis y{};
    bool same_scale = false; ///< For a path in space: a unit is as long on both axes.
};

struct Point {
    double x = 0;
    double y = 0;
};

enum class Stroke {
    line,
    marked_line,
    dots,
    guide, ///< Thin, dashed and labelled in place: a nominal slope, a rounding floor, a limit.
};

struct Series {
    std::string name{};
    std::vector<Point> points{}; ///< A few hundred at most. Those that cannot be drawn are skipped.
    Stroke stroke = Stroke::line;
    /// From 1, so that a series looks the same in every chart; 0 takes the next one.
    std::uint64_t style = 0;
};

struct Table {
    std::string section{};
    std::string title{}; ///< Rows given under one title, by any study, share one table.
    std::string caption{};
    std::vector<std::string> columns{};
};

/// The section that the report puts first.
inline constexpr const char* advice_section = "Choosing a mode and a method";

/// One output of one case, as `replay` prints it.
struct Comparison {
    std::string name{};
    double engine = 0;
    std::string exact_decimal{};
    std::string exact_hex{};
    double error = 0;
    double bound = 0; ///< The engine's bound, or the limit that the claim sets.
};

} // namespace verify
