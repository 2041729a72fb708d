#include "verify/inputs/doubles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace verify {
namespace {

constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
constexpr std::uint64_t fraction_mask = leading_one - 1;

std::uint64_t fraction(Random& random) {
    const std::uint64_t bits = random.bits() & fraction_mask;
    switch (random.below(16)) {
    case 0:
        return 0;
    case 1: // Just above a power of two, where an ulp is the largest share of the value.
        return bits >> random.integer(8, 52);
    case 2: // Just below one.
        return fraction_mask - (bits >> random.integer(8, 52));
    case 3: // Few digits, so that products are exact or tied.
        return (bits << random.integer(24, 50)) & fraction_mask;
    default:
        return bits;
    }
}

} // namespace

double with_exponent(Random& random, int exponent) {
    const int field = std::clamp(exponent, lowest_exponent, highest_exponent) + 1023;
    const std::uint64_t bits = fraction(random);
    return std::bit_cast<double>(field > 0 ? static_cast<std::uint64_t>(field) << 52 | bits
                                           : (leading_one | bits) >> (1 - field));
}

double with_exponent(Random& random, int lowest, int highest) {
    return with_exponent(random, random.integer(lowest, highest));
}

double near(Random& random, double value) {
    if (random.chance(0.25) || value == 0) {
        return value;
    }
    const int width = random.chance(0.5) ? 2 : random.integer(3, 44);
    const auto steps = 1 + random.below(std::uint64_t{1} << width);
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(value));
    const auto moved = random.chance(0.5) ? bits + steps : bits - std::min(steps, bits);
    const auto magnitude = std::bit_cast<double>(moved);
    return std::isfinite(magnitude) ? std::copysign(magnitude, value) : value;
}

double spoiled(Random& random, double value) {
    using Limits = std::numeric_limits<double>;
    return random.pick(std::array{Limits::quiet_NaN(), -Limits::signaling_NaN(), Limits::infinity(),
                                  -Limits::infinity(), -Limits::denorm_min(), 0.0, -0.0, 1.0,
                                  -value});
}

} // namespace verify
