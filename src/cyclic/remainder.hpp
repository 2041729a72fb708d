// The exact remainder of one double by another. libm's fmod gives the same value, but glibc's
// takes a step for each bit of the quotient, and the engine would have to link to it.
#pragma once

#include "numeric/binary64.hpp"

#include <algorithm>

namespace math_engine {

/// The magnitude of a finite double, as significand * 2^(exponent - 1075).
struct IntegerParts {
    explicit IntegerParts(double x) {
        const std::uint64_t bits = bits_of(abs(x));
        exponent = std::max(bits >> 52, std::uint64_t{1});
        significand = bits - ((exponent - 1) << 52);
    }

    std::uint64_t significand;
    std::uint64_t exponent;
};

/// x less a whole number of periods: at most one period long, and of the sign of x. Up to 1024
/// periods take one integer division, and no pair of doubles takes more than 186.
inline double exact_remainder(double x, double period) {
    if (abs(x) <= period) {
        return x;
    }
    constexpr std::uint64_t spare_bits = 64 - 53;
    const IntegerParts dividend(x);
    const IntegerParts divisor(period);
    std::uint64_t remainder = dividend.significand;
    std::uint64_t bits_left = dividend.exponent - divisor.exponent;
    do {
        const std::uint64_t bits = std::min(bits_left, spare_bits);
        remainder = (remainder << bits) % divisor.significand;
        bits_left -= bits;
    } while (bits_left != 0);
    const double last_place = period / static_cast<double>(divisor.significand);
    return copysign(static_cast<double>(remainder) * last_place, x);
}

} // namespace math_engine
