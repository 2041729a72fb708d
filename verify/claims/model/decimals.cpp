// A decimal in a model is its nearest double. The hard ones lie at or beside the midpoint of two.
#include <cfloat>
#include <cmath>

#include <fmt/format.h>

#include "verify/inputs/doubles.hpp"
#include "verify/oracles/model/certificate.hpp"
#include "verify/oracles/model/meaning.hpp"
#include "verify/oracles/model/run.hpp"

namespace verify::model::decimal_claims {
namespace {

constexpr std::array extremes{"0",
                              "000.000e99999999999999999999999",
                              "1e99999999999999999999999",
                              "1e-99999999999999999999999",
                              "1e18446744073709551616",
                              "1e000000000000000000000000002",
                              "1E+400",
                              "1.797693134862315807e308",
                              "1.797693134862315808e308",
                              "2.4703282292062327e-324",
                              "2.4703282292062328e-324",
                              "1e-324",
                              "2.2250738585072011e-308",
                              "9007199254740993",
                              "1e23",
                              "5.",
                              ".5"};

/// The first digits of a midpoint, perhaps with a 1 far behind them, and the point anywhere.
std::string draw_decimal(Random& random) {
    const double below = random.chance(0.3)
                             ? near(random, random.pick(std::array{DBL_MAX, DBL_MIN, DBL_TRUE_MIN}))
                             : with_exponent(random, lowest_exponent, highest_exponent);
    const Number midpoint = Number(below) + Number(ulp_of(below)) / 2;
    std::string digits(802, '\0');
    mpfr_exp_t exponent = 0;
    mpfr_get_str(digits.data(), &exponent, 10, 800, midpoint.raw(), MPFR_RNDN);
    digits.resize(random.chance(0.5) ? 800 : 1 + random.below(random.chance(0.5) ? 25 : 800));
    if (random.chance(0.3)) {
        digits += std::string(random.below(1000), '0') + "1";
    }
    const std::size_t zeros = random.chance(0.3) ? random.below(500) : 0;
    digits.insert(0, zeros, '0');
    const std::size_t point = random.below(digits.size() + 1);
    digits.insert(point, ".");
    return fmt::format("{}e{}", digits,
                       exponent + static_cast<long>(zeros) - static_cast<long>(point));
}

/// Rounding first to odd, in many more bits, leaves the second rounding as if it were the only one.
double nearest_to(const std::string& decimal) {
    Number x;
    if (mpfr_strtofr(x.raw(), decimal.c_str(), nullptr, 10, MPFR_RNDZ) != 0 &&
        mpfr_min_prec(x.raw()) < mpfr_get_prec(x.raw())) {
        mpfr_nextabove(x.raw());
    }
    return x.nearest();
}

void judge_ball(const Engine& engine, const std::string& decimal, Findings& findings) {
    if (!findings.needs("ball", engine, "math_engine_ball_f64_from_decimal")) {
        return;
    }
    const reference::WorkingPrecision precision(8192); // It tells any of these from a double.
    const Number exact = Number::decimal(decimal);
    const auto [high, low, radius] = ball_of(engine, decimal);
    findings.holds("ball", abs(exact - high - low) <= radius, "it holds the decimal");
    findings.within("ball", radius, exact == high && high != 0 ? 0 : 1e-31 * high + 0x1p-1070,
                    "its radius");
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    const auto index = static_cast<std::uint64_t>(in[0]);
    Random random(index);
    const std::string decimal = index < extremes.size() ? extremes[index] : draw_decimal(random);
    findings.note(decimal);
    const double nearest = nearest_to(decimal);
    const Compiled model(engine, "x' = 0\nx(0) = " + decimal);
    if (std::isinf(nearest)) {
        findings.holds("overflow", model.status == MATH_ENGINE_STATUS_INVALID_ARGUMENT);
    } else {
        findings.holds("nearest", model.ok() && Run(model).initial().values[0] == nearest);
        judge_ball(engine, decimal, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "model.decimals",
         .subject = "Functions of models",
         .claims = {{"nearest", "A decimal of any length is read as the nearest double, and a tie "
                                "as the even one."},
                    {"overflow", "A decimal beyond the largest double is refused."},
                    {"ball",
                     "The ball of a decimal holds it to 31 digits, and is exact for a double."}},
         .cases = {.quick = 500, .standard = 3'000, .deep = 1'000'000},
         .fields = {"seed"},
         .draw =
             [](Random& random, std::uint64_t index) {
                 return Input{
                     static_cast<double>(index < extremes.size() ? index : random.bits() >> 11)};
             },
         .judge = judge,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::decimal_claims
