#include "verify/report/charts/scale.hpp"

#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <cmath>

namespace verify {
namespace {

/// The first of 1, 2, 5, 10, 20, … times a power of ten that is at least `least`.
double round_step(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

std::string power_label(double exponent) {
    return std::abs(exponent) < 4 ? rounded(std::pow(10.0, exponent))
                                  : fmt::format("1e{:.0f}", exponent);
}

std::string linear_label(double value, double step) {
    const bool close_together = std::abs(value) > 100 * step;
    return close_together && std::abs(value) < 1e6 ? fmt::format("{:.8g}", value) : rounded(value);
}

} // namespace

std::vector<svg::Tick> Scale::ticks(double spacing) const {
    const double least = (high - low) * spacing / std::abs(high_pixel - low_pixel);
    const double step = log ? std::max(1.0, round_step(least)) : round_step(least);
    const double first = std::ceil(low / step);
    std::vector<svg::Tick> marks;
    for (int i = 0; i < 50 && (first + i) * step <= high; ++i) {
        const double position = (first + i) * step;
        marks.push_back(
            {pixel(position), log ? power_label(position) : linear_label(position, step)});
    }
    return marks;
}

} // namespace verify
