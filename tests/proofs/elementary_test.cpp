// The proofs take exp and sincos piece by piece. These samples check the pieces put together.
#include "numeric/exp.hpp"
#include "numeric/sincos.hpp"

#include <gtest/gtest.h>
#include <mpfr.h>

#include <cmath>
#include <numbers>

namespace math_engine {
namespace {

constexpr mpfr_prec_t precision = 192;
constexpr mpfr_rnd_t nearest = MPFR_RNDN;

/// Every binade up to the limit, an even spread, and the multiples of `seam` and their neighbours.
std::vector<double> arguments(double limit, double seam) {
    std::vector<double> all{limit};
    for (int exponent = -1074; std::ldexp(1.3, exponent) < limit; ++exponent) {
        all.push_back(std::ldexp(1.3, exponent));
    }
    constexpr int count = 3001;
    for (int i = 1; i < count; ++i) {
        const double x = limit * i / count;
        const double multiple = std::floor(x / seam) * seam;
        all.insert(all.end(), {x, x / limit, multiple, std::nextafter(multiple, 0.0),
                               std::nextafter(multiple, limit)});
    }
    return all;
}

double exp_error(DoubleWord<double> x, DoubleWord<double> significand, int exponent) {
    MPFR_DECL_INIT(inverse, precision);
    MPFR_DECL_INIT(ratio, precision);
    mpfr_set_d(inverse, x.hi, nearest);
    mpfr_add_d(inverse, inverse, x.lo, nearest);
    mpfr_exp(inverse, inverse, nearest);
    mpfr_set_d(ratio, significand.hi, nearest);
    mpfr_add_d(ratio, ratio, significand.lo, nearest);
    mpfr_mul_2si(ratio, ratio, exponent, nearest);
    mpfr_mul(ratio, ratio, inverse, nearest);
    mpfr_sub_ui(ratio, ratio, 1, nearest);
    return std::abs(mpfr_get_d(ratio, MPFR_RNDA));
}

double error(double computed, int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), double x) {
    MPFR_DECL_INIT(exact, precision);
    mpfr_set_d(exact, x, nearest);
    function(exact, exact, nearest);
    mpfr_sub_d(exact, exact, computed, nearest);
    return std::abs(mpfr_get_d(exact, MPFR_RNDA));
}

TEST(Exp, IsExactAtZero) {
    const auto narrow = exp_negative(0.0);
    const auto wide = exp_negative(DoubleWord<double>{0, 0});
    EXPECT_TRUE(narrow.significand == 1 && narrow.exponent == 0);
    EXPECT_TRUE(wide.significand.hi == 1 && wide.significand.lo == 0 && wide.exponent == 0);
}

TEST(Exp, KeepsItsBounds) {
    for (const double x : arguments(exp_limit, std::numbers::ln2 / 2)) {
        const auto narrow = exp_negative(x);
        ASSERT_TRUE(narrow.significand >= 0.7 && narrow.significand <= 1.42) << x;
        ASSERT_LE(exp_error({x}, {narrow.significand}, narrow.exponent), exp_error_units * 0x1p-53)
            << x;
        const DoubleWord<double> argument = two_product(x, 0.9999999);
        const auto wide = exp_negative(argument);
        ASSERT_LE(exp_error(argument, wide.significand, wide.exponent), exp_error_units * 0x1p-100)
            << x;
    }
}

TEST(SinCos, KeepsItsBound) {
    for (const double magnitude : arguments(sincos_limit, std::numbers::pi / 4)) {
        for (const double x : {magnitude, -magnitude}) {
            ASSERT_LE(error(sincos(x).sin, mpfr_sin, x), sincos_error_units * 0x1p-53) << x;
            ASSERT_LE(error(sincos(x).cos, mpfr_cos, x), sincos_error_units * 0x1p-53) << x;
        }
    }
}

TEST(SinCos, IsExactAtZero) {
    EXPECT_TRUE(sincos(0.0).sin == 0 && sincos(0.0).cos == 1);
    EXPECT_TRUE(sinc_cos(0.0).sinc == 1 && sinc_cos(0.0).cos == 1);
}

} // namespace
} // namespace math_engine
