// Each operation on balls, as an output of a run that takes no step.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "verify/claims/certified/containment.hpp"
#include "verify/inputs/doubles.hpp"
#include "verify/oracles/model/meaning.hpp"
#include "verify/oracles/pooled.hpp"

namespace verify::model::certified::function_claims {
namespace {

constexpr std::array operators{"+", "-", "*", "/", "^"};
constexpr std::array functions{"sqrt", "exp",  "ln",   "log10", "sin", "cos",
                               "tan",  "atan", "sinh", "cosh",  "tanh"};

/// The ball's three numbers, and where in it the true argument lies.
void draw_argument(Random& random, Input& input) {
    double high = 0;
    switch (random.below(6)) {
    case 0:
        high = with_exponent(random, lowest_exponent, highest_exponent);
        break;
    case 1:
        high = near(random, std::floor(with_exponent(random, 0, 50)) * std::numbers::pi / 4);
        break;
    case 2:
        high = near(random, random.pick(std::array{0.0, 0.75, 1.0, 2.0, 3.0, 39.0, 624.0, 708.0}));
        break;
    default:
        high = with_exponent(random, -4, 5);
    }
    high *= random.sign();
    const double low = random.chance(0.5) ? 0 : high * random.uniform(-0x1p-53, 0x1p-53);
    const double radius = random.chance(0.6) ? 0 : std::abs(high) * with_exponent(random, -110, -1);
    input.insert(input.end(),
                 {high, low, radius, random.chance(0.8) ? random.sign() : random.uniform(-1, 1)});
}

Input draw(Random& random, std::uint64_t index) {
    Input input{static_cast<double>(index % (operators.size() + functions.size()))};
    draw_argument(random, input);
    draw_argument(random, input);
    return input;
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    const auto which = static_cast<std::size_t>(in[0]);
    const bool is_binary = which < operators.size();
    const char* word = is_binary ? operators[which] : functions.at(which - operators.size());
    const std::string formula =
        is_binary ? fmt::format("x {} y", word) : fmt::format("{}(x)", word);
    findings.note(formula);
    const Compiled model(engine, "x'=0\ny'=0\n@ total=0\naux value=" + formula);
    CertifiedRun run(model, MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE);
    run.set("x", {in[1], in[2], in[3]});
    run.set("y", {in[5], in[6], in[7]});
    const Certificate certificate = run.solve();
    const auto is_plain = [&](std::size_t i) {
        return in[i] >= 0x1p-4 && in[i] <= 8 && in[i + 2] == 0;
    };
    const Enclosure& value = certificate.last.at(3);
    if (is_plain(1) && is_plain(5) && std::string_view(word) != "tan") {
        findings.within("tight", value.fine_radius, 1e-27 * (1 + std::abs(value.value)), word);
    }
    if (certificate.status != abi::ok) {
        return;
    }
    // A sum of two doubles may need 2098 bits.
    const bool is_sum = which < 2;
    const reference::WorkingPrecision precision(is_sum ? 2400 : 400);
    const auto point = [&](std::size_t i) {
        return Number(in[i]) + in[i + 1] + Number(in[i + 2]) * in[i + 3];
    };
    const auto [exact, is_exact] = apply(word, point(1), point(5));
    check_contains(value, exact, is_exact ? 0 : 0x1p-390 * abs(exact), word, findings);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "certified.functions",
         .subject = subject,
         .claims = {containment_claims().front(),
                    engine_claim("tight",
                                 "An operation on exact numbers from 1/16 to 8, other than "
                                 "a tangent, is certified to 27 digits.")},
         .cases = {.quick = 3'000, .standard = 6'000, .deep = 1'000'000},
         .fields = {"operation", "x.high", "x.low", "x.radius", "x.share", "y.high", "y.low",
                    "y.radius", "y.share"},
         .draw = draw,
         .judge = judge,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::certified::function_claims
