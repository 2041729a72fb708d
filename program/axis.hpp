// A linear axis of a chart.
#pragma once

#include <string>
#include <vector>

namespace program {

class Axis {
  public:
    struct Tick {
        double fraction;
        std::string label;
    };

    /// Covers `low` to `high`, and a `margin` of that length on each side.
    Axis(double low, double high, double margin);

    /// From 0 at the low end to 1 at the high one.
    double fraction(double value) const { return (value / unit_ - low_) / (high_ - low_); }

    /// At round values, with at most `most` intervals between them.
    std::vector<Tick> ticks(int most) const;

  private:
    double unit_; ///< A power of ten, in which no difference overflows or vanishes.
    double low_;
    double high_;
};

} // namespace program
