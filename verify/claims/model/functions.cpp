// Each elementary function of a model against MPFR, over all doubles.
#include <cfloat>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/inputs/doubles.hpp"
#include "verify/oracles/model/meaning.hpp"
#include "verify/oracles/model/run.hpp"
#include "verify/oracles/pooled.hpp"

namespace verify::model::function_claims {
namespace {

/// Where an argument's reduction cancels most, a result leaves the range, or one is exact.
constexpr std::array landmarks{0.0,
                               0.125,
                               0.25,
                               0.5,
                               1.0,
                               2.0,
                               3.0,
                               22.0,
                               1000.0,
                               1e22,
                               0x1p20,
                               0x1p52,
                               0x1p53,
                               0x1p-27,
                               DBL_TRUE_MIN,
                               DBL_MIN,
                               DBL_MAX,
                               6381956970095103 * 0x1p797, // The nearest to a multiple of pi/2.
                               708.3964185322641,
                               709.782712893384,
                               710.4758600739439,
                               745.1332191019411};

double draw_argument(Random& random) {
    const auto size = [&] {
        switch (random.below(7)) {
        case 0:
            return with_exponent(random, lowest_exponent, highest_exponent);
        case 1:
            return with_exponent(random, -60, 60);
        case 2:
            return near(random, random.pick(landmarks));
        case 3:
            return near(random, std::floor(with_exponent(random, 0, 24)) * std::numbers::pi / 2);
        case 4:
            return random.uniform(0, 760);
        case 5:
            return random.uniform();
        default:
            return with_exponent(random, -4, 2);
        }
    }();
    return size * random.sign();
}

Input draw_one(Random& random, std::uint64_t index) {
    if (index < 2 * landmarks.size()) {
        return {landmarks[index / 2] * (index % 2 == 0 ? 1 : -1), 0};
    }
    return {draw_argument(random), 0};
}

/// Every pair of some landmarks, and then any two arguments, or else `partner` of the first.
template <class Partner>
Input draw_two(Random& random, std::uint64_t index, Partner partner) {
    constexpr std::array few{0.0,  -0.0, 0.5,  -0.5,    1.0,      -1.0,        2.0,
                             -2.0, 3.0,  -3.0, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN};
    if (index < few.size() * few.size()) {
        return {few[index / few.size()], few[index % few.size()]};
    }
    const double x = random.chance(0.2) ? random.uniform(0.98, 1.02) : draw_argument(random);
    const double y = random.chance(0.7) ? partner(x) : NAN;
    return {x, std::isfinite(y) ? y : draw_argument(random)};
}

/// The power lies anywhere in the range of doubles, or just beyond.
Input draw_power(Random& random, std::uint64_t index) {
    return draw_two(random, index, [&](double x) {
        const double size = std::abs(x);
        const double rough_log = size > 0.5 && size < 2 ? size - 1 : 0.7 * std::logb(size);
        const double y = random.uniform(-760, 760) / rough_log;
        return x < 0 ? std::floor(y) : y;
    });
}

Input draw_point(Random& random, std::uint64_t index) {
    return draw_two(random, index, [&](double x) { return x * draw_argument(random); });
}

struct Function {
    const char* id;
    const char* formula;
    const char* word = id;
    Input (*draw)(Random&, std::uint64_t) = draw_one;
};

constexpr Function functions[] = {
    {"exp", "exp(x)"},     {"ln", "ln(x)"},
    {"log10", "log10(x)"}, {"power", "x^y", "^", draw_power},
    {"sqrt", "sqrt(x)"},   {"sin", "sin(x)"},
    {"cos", "cos(x)"},     {"tan", "tan(x)"},
    {"asin", "asin(x)"},   {"acos", "acos(x)"},
    {"atan", "atan(x)"},   {"atan2", "atan2(x, y)", "atan2", draw_point},
    {"sinh", "sinh(x)"},   {"cosh", "cosh(x)"},
    {"tanh", "tanh(x)"},   {"flr", "flr(x)"}};

void judge(const Function& function, const Engine& engine, const Input& in, Findings& findings) {
    const Compiled model(engine, fmt::format("x'=0\ny'=0\naux value={}", function.formula));
    const auto [status, values] = Run(model).outputs(0, in);
    if (!findings.holds("status", model.ok() && status == abi::ok)) {
        return;
    }
    const double computed = values[0];
    const reference::WorkingPrecision precision(100);
    const auto [value, exact] = apply(function.word, in[0], in[1]);
    const double nearest = value.nearest();
    if (std::isnan(nearest)) {
        findings.holds("special", std::isnan(computed), "outside the domain");
        return;
    }
    findings.result(computed);
    if (std::isinf(nearest) || (exact && value == nearest)) {
        // The manual leaves the sign of 1/0 open.
        const bool is_pole = in[0] == 0 && std::isinf(nearest);
        findings.holds("special", is_pole ? std::isinf(computed) : computed == nearest,
                       "an exact value, a pole or an overflow");
        return;
    }
    const double ulp = ulp_of(value);
    const double error = (abs(value - computed) / ulp).nearest();
    findings.within("accurate", error, 1, "error in ulps");
    findings.ulps("Functions of models", function.id, error);
    if (findings.explaining()) {
        findings.show({function.formula, computed, value.text(25), fmt::format("{:a}", nearest),
                       error * ulp, ulp});
    }
}

void add_studies(std::vector<Study>& studies) {
    for (const Function& function : functions) {
        std::vector<Claim> claims{
            {"status", "A valid model is compiled and evaluated."},
            engine_claim("special", "A function of a model is exact where a double can be, "
                                    "infinite on overflow, and NaN outside its domain.")};
        if (function.id != std::string_view("flr")) {
            claims.push_back(engine_claim("accurate", "A function of a model errs by at most one "
                                                      "ulp, for any argument."));
            claims.back().climb = true;
        }
        studies.push_back({.id = fmt::format("model.function.{}", function.id),
                           .subject = "Functions of models",
                           .claims = claims,
                           .cases = {.quick = 600, .standard = 2'000, .deep = 1'000'000},
                           .fields = {"x", "y"},
                           .draw = function.draw,
                           .judge = std::bind_front(judge, function),
                           .since = since});
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::function_claims
