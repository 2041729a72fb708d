#include "program/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

namespace program {
namespace {

// Through decimals, since log10 and pow round differently from one C library to the next.

int exponent_of(double size) {
    const std::string digits = fmt::format("{:.14e}", size);
    return std::stoi(digits.substr(digits.find('e') + 1));
}

double decade_of(double size) {
    return std::strtod(fmt::format("1e{}", exponent_of(size)).c_str(), nullptr);
}

/// The first of 1, 2, 5, 10, 20, … times a power of ten that is at least `least`.
double round_step(double least) {
    const double decade = decade_of(least);
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

} // namespace

Axis::Axis(double low, double high, double margin) {
    const double size = std::max(std::abs(low), std::abs(high));
    unit_ = size < 1e-300 ? 1 : decade_of(size);
    low_ = low / unit_;
    high_ = high / unit_;
    // A label has room for 9 digits. What changes only beyond them is drawn as a constant.
    const double pad = high_ - low_ < 1e-7 ? 0.5 : margin * (high_ - low_);
    low_ -= pad;
    high_ += pad;
}

std::vector<Axis::Tick> Axis::ticks(int most) const {
    const double step = round_step((high_ - low_) / most);
    const double size = std::max(std::abs(low_), std::abs(high_));
    const int digits = exponent_of(size) - exponent_of(step);
    std::vector<Tick> ticks;
    for (auto i = std::llround(std::ceil(low_ / step - 1e-9)); ticks.size() <= 20; ++i) {
        const double value = static_cast<double>(i) * step;
        if (value > high_ + 1e-9 * step || !std::isfinite(value * unit_)) {
            break;
        }
        ticks.push_back({(value - low_) / (high_ - low_),
                         fmt::format("{:.{}g}", value * unit_, std::max(6, digits + 1))});
    }
    return ticks;
}

} // namespace program
