// x = k pi/2 + r for any integer k. The computed sine and cosine of r have three errors, all
// absolute: of r itself, of the polynomial, and of its rounding. Turning them by k is exact.
#include "numeric/sincos.hpp"

#include "verify/proofs/driver/text.hpp"
#include "verify/proofs/elementary/lemmas.hpp"

#include <fmt/core.h>

namespace verify::proofs {
namespace {

namespace constants = math_engine::coefficients;

constexpr double polynomial_limit = 0.7875;
static_assert(polynomial_limit * polynomial_limit > math_engine::sinc_cos_limit);
constexpr int count_limit = 667'545;
constexpr double half_pi_error = 0x1p-87;
constexpr double reduction_error = 0.51 * unit_roundoff;

/// Each error is proved by one obligation, and `total` adds them up.
struct Function {
    std::string name;
    std::span<const double> coefficients;
    double approximation;
    double kernel_rounding;  ///< In sinc_cos.
    double reduced_rounding; ///< In sincos_reduced.

    std::string polynomial(const std::string& square) const {
        return fmt::format("(1 + {} * {})", square, horner(literals(coefficients), square));
    }
};

const Function sine{"sin", constants::sinc, 0.04 * unit_roundoff, 0.85 * unit_roundoff,
                    1.25 * unit_roundoff};
const Function cosine{"cos", constants::cos, 0.0005 * unit_roundoff, 1.25 * unit_roundoff,
                      1.5 * unit_roundoff};

Obligation reduction() {
    GappaTrace trace;
    const GappaScalar x = trace.input("x", -math_engine::sincos_limit, math_engine::sincos_limit);
    const GappaScalar k = whole_periods(math_engine::count_quarter_turns(x), x,
                                        constants::inverse_half_pi, constants::half_pi[0]);
    const GappaScalar r = math_engine::remove_quarter_turns(x, k);
    const std::string rest = trace.unknown(half_pi_error);
    const std::string error = fmt::format("{} - (x - {} * ({} + {}))", r.value, k.value,
                                          sum_of(constants::half_pi), rest);
    trace.goal(fmt::format("|{}| <= {}", k.value, count_limit));
    trace.goal(fmt::format("|{}| <= {}", r.value, exact(polynomial_limit)));
    trace.hint(fmt::format("{} -> ({} - {}) + {} * {}", error, r.value, r.ideal, k.value, rest));
    trace.hint("$ x in (-0.5, 0.5)");
    return trace.bound("sincos.reduction",
                       "For every double up to 2^20, the reduced argument is small and accurate.",
                       error, reduction_error);
}

Obligation rounding(const std::string& name, const GappaScalar& computed,
                    const std::string& polynomial, double bound) {
    GappaTrace& trace = *computed.trace;
    const std::string error = computed.value + " - " + polynomial;
    trace.hint(fmt::format("{} -> {} - {}", error, computed.value, computed.ideal));
    return trace.bound(name, "The polynomial is evaluated accurately.", error, bound);
}

void add_function(std::vector<Obligation>& all, const Function& f) {
    const bool odd = &f == &sine;
    const std::string stem = "sincos." + f.name;

    // The relative error of x sinc(x) bounds the absolute errors of both sinc and sin.
    all.push_back(sollya_bound(
        stem + ".approximation", "The polynomial is close to it for every reduced argument.",
        approximation_error((odd ? "x * " : "") + f.polynomial("x^2"), f.name + "(x)",
                            polynomial_limit, odd ? "relative" : "absolute"),
        f.approximation));

    GappaTrace kernel;
    const auto small = math_engine::sinc_cos(kernel.input("z", 0, math_engine::sinc_cos_limit));
    all.push_back(rounding(stem + ".kernel.rounding", odd ? small.sinc : small.cos,
                           f.polynomial("z"), f.kernel_rounding));
    all.push_back(sollya_bound(stem + ".kernel.total", "sinc_cos keeps its stated bound.",
                               sum_of({{f.approximation, f.kernel_rounding}}),
                               math_engine::sinc_cos_error_units * unit_roundoff));

    GappaTrace reduced;
    const auto angle =
        math_engine::sincos_reduced(reduced.input("r", -polynomial_limit, polynomial_limit));
    all.push_back(rounding(stem + ".rounding", odd ? angle.sin : angle.cos,
                           (odd ? "r * " : "") + f.polynomial("(r * r)"), f.reduced_rounding));
    // Neither function has a slope above 1, so the argument's error is not magnified.
    all.push_back(sollya_bound(stem + ".total", "sincos keeps its stated bound.",
                               sum_of({{reduction_error, f.approximation, f.reduced_rounding}}),
                               math_engine::sincos_error_units * unit_roundoff));
}

/// add_quarter_turns is linear in the angle's sine and cosine, so one basis vector and one general
/// pair show its four factors.
Check turns_exactly(int first, int last, int miscount) {
    return native([=](std::ostream&) {
        for (math_engine::SinCos<double> start : {math_engine::SinCos<double>{0, 1}, {0.6, 0.8}}) {
            const math_engine::SinCos<double> turned[] = {
                start, {start.cos, -start.sin}, {-start.sin, -start.cos}, {-start.cos, start.sin}};
            for (int k = first; k <= last; ++k) {
                const auto result = math_engine::add_quarter_turns(start, static_cast<double>(k));
                const auto& expected = turned[(k + miscount) & 3];
                if (result.sin != expected.sin || result.cos != expected.cos) {
                    return false;
                }
            }
        }
        return true;
    });
}

std::vector<Obligation> obligations() {
    std::vector<Obligation> all{
        sollya_bound("sincos.half_pi", "The pieces of pi/2 add up to it.",
                     "abs(pi / 2 - " + sum_of(constants::half_pi) + ")", half_pi_error),
        reduction(),
        {"sincos.quadrant", "Every count of quarter turns is added back exactly.",
         turns_exactly(-count_limit, count_limit, 0), turns_exactly(-count_limit, count_limit, 1),
         turns_exactly(0, 0, 0)}};
    add_function(all, sine);
    add_function(all, cosine);
    return all;
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
