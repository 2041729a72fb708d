// Evenly spaced times, as decimal arithmetic gives them: 3 × 0.05 is 0.15.
#pragma once

#include <cmath>

namespace program {

class Grid {
  public:
    /// `spacing` is negative for a grid that runs backward.
    Grid(double start, double spacing) : start_(start), spacing_(spacing) {
        // 1e22 is the last power of ten that is a double.
        for (double scale = 1; scale <= 1e22 && scale_ == 0; scale *= 10) {
            if (std::round(start * scale) / scale == start &&
                std::round(spacing * scale) / scale == spacing) {
                scale_ = scale;
            }
        }
    }

    /// The double nearest to the decimal, while that has at most 15 digits.
    double operator[](double index) const {
        const double offset = index * std::round(spacing_ * scale_);
        const double origin = std::round(start_ * scale_);
        const bool exact = scale_ != 0 && std::abs(origin) + std::abs(offset) < 0x1p53;
        // Not std::fma, which MinGW rounds more than once.
        return exact ? (origin + offset) / scale_ : start_ + index * spacing_;
    }

  private:
    double start_;
    double spacing_;
    double scale_ = 0; ///< The least power of ten that makes both whole; 0 if none does.
};

} // namespace program
