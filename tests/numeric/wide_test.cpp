// The proofs take Wide to be 53-bit arithmetic with no limit on the exponent, which MPFR is.
#include "numeric/wide.hpp"

#include <gtest/gtest.h>
#include <mpfr.h>

#include <random>

namespace {

using math_engine::bits_of;
using math_engine::Wide;

class Twin {
  public:
    explicit Twin(double x = 0, int scale = 0) : wide(x, scale) {
        mpfr_init2(exact, 53);
        mpfr_set_d(exact, x, MPFR_RNDN);
        mpfr_mul_2si(exact, exact, scale, MPFR_RNDN);
    }
    Twin(const Twin&) = delete;
    Twin& operator=(const Twin&) = delete;
    ~Twin() { mpfr_clear(exact); }

    /// Whether `x` is the MPFR value, in its sign too.
    [[nodiscard]] bool is(Wide x) const {
        long exponent = 0;
        const double significand = mpfr_get_d_2exp(&exponent, exact, MPFR_RNDN);
        return bits_of(narrow(x * Wide(1.0, static_cast<int>(-exponent)))) == bits_of(significand);
    }

    Wide wide;
    mpfr_t exact;
};

/// Zeros, and significands at and next to a power of two, where roundings carry and tie.
double draw_significand(std::mt19937_64& random) {
    const double sign = random() % 2 == 0 ? 1 : -1;
    const double near = static_cast<double>(random() % 3) * 0x1p-52;
    switch (random() % 8) {
    case 0:
        return sign * 0;
    case 1:
        return sign * (1 + near);
    case 2:
        return sign * (2 - near);
    default:
        return sign * (1 + static_cast<double>(random() >> 12) * 0x1p-52);
    }
}

TEST(Wide, RoundsEachOperationAsMpfrDoesAt53Bits) {
    std::mt19937_64 random(1);
    Twin result;
    for (int i = 0; i < 200'000; ++i) {
        const int scale = static_cast<int>(random() % 20'001) - 10'000;
        const int gap = i % 8 == 0 ? -2 * scale : static_cast<int>(random() % 241) - 120;
        const Twin a(draw_significand(random), scale);
        const Twin b(draw_significand(random), scale + gap);
        mpfr_add(result.exact, a.exact, b.exact, MPFR_RNDN);
        ASSERT_TRUE(result.is(a.wide + b.wide)) << i;
        mpfr_sub(result.exact, a.exact, b.exact, MPFR_RNDN);
        ASSERT_TRUE(result.is(a.wide - b.wide)) << i;
        mpfr_mul(result.exact, a.exact, b.exact, MPFR_RNDN);
        ASSERT_TRUE(result.is(a.wide * b.wide)) << i;
        if (mpfr_zero_p(b.exact) == 0) {
            mpfr_div(result.exact, a.exact, b.exact, MPFR_RNDN);
            ASSERT_TRUE(result.is(a.wide / b.wide)) << i;
        }
        mpfr_abs(result.exact, a.exact, MPFR_RNDN);
        mpfr_sqrt(result.exact, result.exact, MPFR_RNDN);
        ASSERT_TRUE(result.is(sqrt(abs(a.wide)))) << i;
        ASSERT_EQ(a.wide < b.wide, mpfr_less_p(a.exact, b.exact) != 0) << i;
        ASSERT_EQ(a.wide == b.wide, mpfr_equal_p(a.exact, b.exact) != 0) << i;
    }
}

TEST(Wide, NarrowsToTheNearestDoubleAndWidensExactly) {
    std::mt19937_64 random(2);
    for (int scale = -1200; scale <= 1200; ++scale) {
        for (int i = 0; i < 32; ++i) {
            const Twin x(draw_significand(random), scale);
            const double nearest = mpfr_get_d(x.exact, MPFR_RNDN);
            ASSERT_EQ(bits_of(narrow(x.wide)), bits_of(nearest)) << scale;
            if (std::isfinite(nearest)) {
                ASSERT_TRUE(Twin(nearest).is(Wide(nearest))) << scale;
            }
        }
    }
}

} // namespace
