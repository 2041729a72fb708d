#pragma once

#include "verify/report/charts/svg.hpp"

namespace verify {

/// Maps an interval of an axis onto pixels. On a log axis, the interval is one of exponents.
struct Scale {
    bool log;
    double low;
    double high;
    double low_pixel;
    double high_pixel;

    double pixel(double position) const {
        return low_pixel + (position - low) / (high - low) * (high_pixel - low_pixel);
    }

    /// At round values, and at least `spacing` pixels apart.
    std::vector<svg::Tick> ticks(double spacing) const;
};

} // namespace verify
