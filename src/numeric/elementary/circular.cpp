// sin, cos and tan. Unlike numeric/sincos.hpp, they take any angle and keep their relative accuracy
// near their zeros.
#include "numeric/coefficients.hpp"
#include "numeric/elementary.hpp"
#include "numeric/elementary/tables.hpp"
#include "numeric/polynomial.hpp"

namespace math_engine::elementary {
namespace {

constexpr unsigned steps_per_turn = 128;
constexpr unsigned quarter_turn = steps_per_turn / 4;

/// Below this, sin x and tan x round to x.
constexpr double tiny = 0x1p-27;

/// steps pi/64 + rest, but for whole turns. The rest is within half a step.
struct Angle {
    unsigned steps;
    DoubleWord<double> rest;
};

/// Payne and Hanek's reduction, for |x| > 2^-12. With x = m 2^e, the first e bits of 1/(2 pi) give
/// only whole turns, and the next 192 give the fraction of a turn within 2^-139. No double is
/// nearer than 2^-64 turns to a multiple of pi/2.
Angle reduce_exactly(double x) {
    constexpr unsigned limbs = 6;
    constexpr std::uint64_t limb_mask = 0xffffffff;
    const std::uint64_t bits = bits_of(abs(x));
    const std::uint64_t m_low = bits & limb_mask;
    const std::uint64_t m_high = (bits >> 32 & 0xfffff) | 0x100000;
    const auto first_bit = static_cast<unsigned>(bits >> 52) - 1075 + 64;

    std::uint32_t turns[limbs]; // The most significant first.
    std::uint64_t carry = 0;
    for (unsigned i = limbs; i-- > 0;) {
        const std::uint32_t* words = tables::inverse_turn + first_bit / 32 + i;
        const std::uint64_t limb =
            (std::uint64_t{words[0]} << 32 | words[1]) << first_bit % 32 >> 32;
        const std::uint64_t low = limb * m_low + (carry & limb_mask);
        turns[i] = static_cast<std::uint32_t>(low);
        carry = (low >> 32) + (carry >> 32) + limb * m_high;
    }

    const double leading = turns[0] * (steps_per_turn * 0x1p-32);
    const double steps = nearest_integer(leading);
    DoubleWord<double> fraction{leading - steps};
    for (unsigned i = 1; i < limbs; ++i) {
        fraction =
            fraction + turns[i] * (steps_per_turn * power_of_two(-32 * static_cast<int>(i + 1)));
    }
    const DoubleWord<double> rest = fraction * tables::half_pi * (1.0 / quarter_turn);
    const auto count = static_cast<unsigned>(steps);
    return x < 0 ? Angle{0 - count, -rest} : Angle{count, rest};
}

/// Cody and Waite's reduction errs by 2^-108 |x|, and serves unless too much has cancelled.
inline Angle reduce(double x) {
    if (abs(x) < 0x1p20) {
        const double steps = nearest_integer(x * (quarter_turn * coefficients::inverse_half_pi));
        const DoubleWord<double> rest =
            two_sum(x - steps * tables::angle_step[0], -steps * tables::angle_step[1]);
        if (abs(rest.hi) >= 0x1p-46 * abs(x)) {
            return {static_cast<unsigned>(static_cast<int>(steps)),
                    fast_two_sum(rest.hi, rest.lo - steps * tables::angle_step[2])};
        }
    }
    return abs(x) <= DBL_MAX ? reduce_exactly(x) : Angle{0, {not_a_number}};
}

/// sin(a + r) = sin a + r cos a + (cos r - 1) sin a + (sin r - r) cos a, to some 60 bits. The first
/// two terms may cancel by half, so their heads are multiplied and added exactly.
inline DoubleWord<double> sine(unsigned steps, const DoubleWord<double>& rest) {
    const DoubleWord<double>& sin_a = tables::sines[steps % steps_per_turn];
    const DoubleWord<double>& cos_a = tables::sines[(steps + quarter_turn) % steps_per_turn];
    const double r = rest.hi;
    const double square = r * r;
    const DoubleWord<double> halves = split(r);
    const DoubleWord<double> heads = fast_two_sum(sin_a.hi, cos_a.hi * halves.hi);
    const double tails = sin_a.lo + cos_a.lo * r + cos_a.hi * (halves.lo + rest.lo);
    const double curve = (sin_a.hi + sin_a.lo) * polynomial(tables::cos, square) +
                         (cos_a.hi + cos_a.lo) * r * polynomial(tables::sin, square);
    return fast_two_sum(heads.hi, (heads.lo + tails) + square * curve);
}

} // namespace

double sin(double x) {
    if (abs(x) < tiny) {
        return x;
    }
    const auto [steps, rest] = reduce(x);
    return sine(steps, rest).hi;
}

double cos(double x) {
    const auto [steps, rest] = reduce(x);
    return sine(steps + quarter_turn, rest).hi;
}

double tan(double x) {
    if (abs(x) < tiny) {
        return x;
    }
    const auto [steps, rest] = reduce(x);
    return (sine(steps, rest) / sine(steps + quarter_turn, rest)).hi;
}

} // namespace math_engine::elementary
