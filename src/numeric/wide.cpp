#include "numeric/wide.hpp"

#include <algorithm>

namespace math_engine {
namespace {

constexpr std::uint64_t exponent_field = std::uint64_t{0x7ff} << 52;

int clamp(int x, int limit) {
    return std::clamp(x, -limit, limit);
}

} // namespace

Wide::Wide(double x, int scale) : significand_(x) {
    if (x == 0) {
        return;
    }
    if (math_engine::abs(x) < DBL_MIN) {
        x *= 0x1p64;
        scale -= 64;
    }
    significand_ = std::bit_cast<double>((bits_of(x) & ~exponent_field) | bits_of(1.0));
    exponent_ = scale + static_cast<int>((bits_of(x) & exponent_field) >> 52) - 1023;
}

double narrow(Wide x) {
    // The first product is exact, so a subnormal result is rounded once.
    const int exponent = clamp(x.exponent_, 1100);
    return x.significand_ * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

Wide operator+(Wide a, Wide b) {
    // An operand below 2^-100 of the other is lost in the rounding, however far below it is.
    const int gap = clamp(a.exponent_ - b.exponent_, 100);
    return gap >= 0 ? Wide(a.significand_ + b.significand_ * power_of_two(-gap), a.exponent_)
                    : Wide(a.significand_ * power_of_two(gap) + b.significand_, b.exponent_);
}

Wide operator*(Wide a, Wide b) {
    return Wide(a.significand_ * b.significand_, a.exponent_ + b.exponent_);
}

Wide operator/(Wide a, Wide b) {
    return Wide(a.significand_ / b.significand_, a.exponent_ - b.exponent_);
}

Wide sqrt(Wide x) {
    return Wide(sqrt(x.significand_ * power_of_two(x.exponent_ & 1)), x.exponent_ >> 1);
}

} // namespace math_engine
