#include "reference/ball.hpp"
#include "verify/inputs/doubles.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace {

using reference::Ball;
using reference::Undecided;
using reference::with_rising_precision;
using reference::WorkingPrecision;

TEST(Ball, HoldsEveryKindOfDoubleExactly) {
    for (const double value : {0.0, 0.1, -3.0, 0x1p-1074, -0x1.8p-1030, 0x1.fffffffffffffp1023}) {
        EXPECT_EQ(Ball(value).to_double(), value);
        EXPECT_TRUE(Ball(value) == value);
    }
}

TEST(Ball, FindsEqualityOnlyWhereNothingRounded) {
    EXPECT_TRUE(sqrt(Ball(3) * 3 + Ball(4) * 4) == 5);
    EXPECT_TRUE(Ball(1) / 3 * 0 == 0);
    EXPECT_TRUE(exp(Ball(0)) == 1);
    EXPECT_THROW(with_rising_precision([] { return Ball(1) / 3 * 3 == 1; }), Undecided);
    EXPECT_THROW(Ball(1) / (Ball(1) / 3 * 3 - 1), Undecided);
}

TEST(Ball, RaisesItsPrecisionPastACancellation) {
    const auto is_positive = [] { return Ball(1e300) + 1e-300 - 1e300 > 0; };
    EXPECT_THROW(is_positive(), Undecided);
    EXPECT_TRUE(with_rising_precision(is_positive));
    EXPECT_TRUE(with_rising_precision([] { return Ball(1e300) + 1e-300 - 1e300 == 1e-300; }));
}

TEST(Ball, AClampThatSurelyActsIsExact) {
    EXPECT_TRUE(max(Ball(1) / 3, 2) == 2);
    EXPECT_TRUE(min(0.25, Ball(1) / 3) == 0.25);
    EXPECT_THROW((void)(max(1, Ball(1) / 3 * 3) == 1), Undecided);
}

TEST(Ball, AnExponentialBeneathItsRangeIsTinyAndNotKnownToBeZero) {
    const Ball tiny = exp(-(Ball(1e300) * 1e300));
    EXPECT_TRUE(tiny * 1e308 < 0x1p-1074);
    EXPECT_THROW((void)(tiny == 0), Undecided);
}

TEST(Ball, PrintsItsDigits) {
    EXPECT_EQ(sqrt(Ball(2)).decimal(25), "1.414213562373095048801689");
    EXPECT_EQ(Ball(-0x1.8p-1030).hexadecimal(3), "-0x1.80p-1030");
    EXPECT_EQ((Ball(1) / 3).hexadecimal(6), "0x1.55555p-2");
    EXPECT_THROW((Ball(1) / 3).resolve(300, -1000), Undecided);
}

/// A random formula in which most subtractions cancel.
Ball formula(verify::Random& random, int depth) {
    if (depth == 0) {
        return verify::near(random, random.pick(std::array{1.0, 1.0, -1.0, 3.0, 1e-9}));
    }
    const Ball a = formula(random, depth - 1);
    const Ball b = formula(random, random.integer(0, depth - 1));
    switch (random.below(9)) {
    case 0:
        return a + b;
    case 1:
        return a * b;
    case 2:
        return a / b;
    case 3:
        return sqrt(abs(a));
    case 4:
        return exp(-abs(a));
    case 5:
        return max(a, b);
    case 6:
        return min(a, -b);
    default:
        return a - b;
    }
}

// If a radius were too small, the coarse ball would be surely above or below the fine one.
TEST(Ball, EnclosesTheValueAtAMuchHigherPrecision) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 30'000; ++seed) {
        const auto at = [&](int bits) {
            const WorkingPrecision precision(bits);
            verify::Random random(seed);
            return formula(random, 1 + static_cast<int>(seed % 5));
        };
        bool evaluated = false;
        try {
            const Ball coarse = at(53);
            const Ball fine = at(600);
            evaluated = true;
            const WorkingPrecision precision(600);
            ASSERT_TRUE(coarse == fine) << "seed " << seed;
        } catch (const Undecided&) {
            compared += evaluated ? 1 : 0;
        }
    }
    EXPECT_GT(compared, 10'000);
}

} // namespace
