// e^-x = 2^-k e^(k ln 2 - x) for any integer k. The computed significand differs from the last
// factor by three errors: of the reduced argument, of the polynomial, and of its rounding.
#include "numeric/exp.hpp"

#include "verify/proofs/driver/text.hpp"
#include "verify/proofs/elementary/lemmas.hpp"

#include <fmt/core.h>

namespace verify::proofs {
namespace {

namespace constants = math_engine::coefficients;
using Wide = math_engine::DoubleWord<GappaScalar>;

constexpr double reduced_limit = 0.3466;
constexpr double reduced_low_limit = 0x1.01p-55;
constexpr double ln2_error = 0x1p-140;

/// Each is proved by one obligation, and `total` adds them up.
struct Budget {
    const char* name;
    double reduction;     ///< Absolute, in the argument.
    double approximation; ///< Relative.
    double rounding;      ///< Relative.
    double dropped_word;  ///< The largest r for which 1 + r stands for e^r.
    double unit;
};

constexpr Budget narrow{
    "exp.double", 0.26 * unit_roundoff, 0.04 * unit_roundoff, 1.65 * unit_roundoff, 0,
    unit_roundoff};
constexpr Budget wide{"exp.double_word", 0x1.1p-108,        0x1.4p-110,
                      0x1.2p-102,        reduced_low_limit, 0x1p-100};

std::string name(const Budget& budget, const char* step) {
    return fmt::format("{}.{}", budget.name, step);
}

std::string narrow_polynomial(const std::string& r) {
    return fmt::format("(1 + ({0} + {0} * {0} * {1}))", r, horner(literals(constants::exp), r));
}

std::string wide_polynomial(const std::string& r) {
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < std::size(constants::exp_high); ++i) {
        terms.push_back(sum_of({{constants::exp_high[i], constants::exp_low[i]}}));
    }
    terms.push_back(horner(literals(constants::exp_tail), r));
    return horner(terms, r);
}

GappaScalar halvings(const GappaScalar& x) {
    GappaScalar count =
        whole_periods(math_engine::count_halvings(x), x, constants::inverse_ln2, constants::ln2[0]);
    x.trace->goal(count.value + " in [0, 2165]");
    return count;
}

Obligation narrow_reduction() {
    GappaTrace trace;
    const GappaScalar x = trace.input("x", 0, math_engine::exp_limit);
    const GappaScalar k = halvings(x);
    const GappaScalar r = math_engine::remove_halvings(x, k);
    trace.hint("$ x in (0.25)");
    const std::string rest = trace.unknown(ln2_error);
    const std::string error =
        fmt::format("{} - ({} * ({} + {}) - x)", r.value, k.value, sum_of(constants::ln2), rest);
    trace.goal(fmt::format("|{}| <= {}", r.value, exact(reduced_limit)));
    trace.hint(fmt::format("{} -> ({} - {}) - {} * ({} + {})", error, r.value, r.ideal, k.value,
                           exact(constants::ln2[2]), rest));
    return trace.bound(name(narrow, "reduction"),
                       "For every double in [0, 1500], the reduced argument is small and accurate.",
                       error, narrow.reduction);
}

Obligation wide_reduction() {
    GappaTrace trace;
    const Wide x{trace.input("x", 0, math_engine::exp_limit), trace.input("y", -0x1p-40, 0x1p-40)};
    const GappaScalar k = halvings(x.hi);
    const Wide r = math_engine::remove_halvings(x, k);
    // Gappa sees that 0 - x is exact only within one binade.
    std::string binades = "1b-60";
    for (int exponent = -59; exponent <= -2; ++exponent) {
        binades += fmt::format(", 1b{}", exponent);
    }
    trace.hint("$ x in (" + binades + ")");
    const std::string rest = trace.unknown(ln2_error);
    const std::string error = fmt::format("{} + {} - ({} * ({} + {}) - (x + y))", r.hi.value,
                                          r.lo.value, k.value, sum_of(constants::ln2), rest);
    trace.goal(fmt::format("|{}| <= {}", r.hi.value, exact(reduced_limit)));
    trace.goal(fmt::format("|{}| <= {}", r.lo.value, exact(reduced_low_limit)));
    trace.hint(fmt::format("{} -> ({} - {}) + ({} - {}) - {} * {}", error, r.hi.value, r.hi.ideal,
                           r.lo.value, r.lo.ideal, k.value, rest));
    return trace.bound(
        name(wide, "reduction"),
        "For every double word in [0, 1500], the reduced argument is small and accurate.", error,
        wide.reduction);
}

Obligation narrow_rounding() {
    GappaTrace trace;
    const GappaScalar e = math_engine::exp_reduced(trace.input("r", -reduced_limit, reduced_limit));
    const std::string p = trace.define(narrow_polynomial("r"));
    trace.hint(fmt::format("{0} - {1} -> {0} - {2}", e.value, p, e.ideal));
    trace.hint("$ r in 4");
    return trace.bound(name(narrow, "rounding"), "The polynomial is evaluated accurately.",
                       fmt::format("({0} - {1}) / {1}", e.value, p), narrow.rounding);
}

Obligation wide_rounding() {
    GappaTrace trace;
    const Wide r{trace.input("r", -reduced_limit, reduced_limit),
                 trace.input("s", -reduced_low_limit, reduced_low_limit)};
    const Wide e = math_engine::exp_reduced(r);
    const std::string p = trace.define(wide_polynomial("r") + " * (1 + s)");
    const std::string error = fmt::format("{} + {} - {}", e.hi.value, e.lo.value, p);
    trace.hint(fmt::format("{} -> ({} - {}) - {} * s", error, e.hi.value, e.hi.ideal,
                           math_engine::exp_compensated(r.hi).lo.ideal));
    return trace.bound(name(wide, "rounding"),
                       "The compensated polynomial is evaluated accurately, and each fast_two_sum "
                       "in it has its operands in order.",
                       fmt::format("({}) / {}", error, p), wide.rounding);
}

Obligation approximation(const Budget& budget, const std::string& polynomial) {
    return sollya_bound(
        name(budget, "approximation"), "The polynomial is close to exp for every reduced argument.",
        approximation_error(polynomial, "exp(x)", reduced_limit, "relative"), budget.approximation);
}

/// |(1 + r) / e^r - 1| <= r^2 for small r, and a product of such factors strays furthest upward.
Obligation total(const Budget& budget) {
    const double bound = math_engine::exp_error_units * budget.unit;
    return sollya_bound(
        name(budget, "total"),
        fmt::format("These errors add up to a relative error of at most {:a}.", bound),
        fmt::format("exp({}) * (1 + {}) * (1 + {}) * (1 + {}^2) - 1", exact(budget.reduction),
                    exact(budget.approximation), exact(budget.rounding),
                    exact(budget.dropped_word)),
        bound, budget.rounding);
}

std::vector<Obligation> obligations() {
    return {sollya_bound("exp.ln2", "The pieces of ln 2 add up to it.",
                         "abs(log(2) - " + sum_of(constants::ln2) + ")", ln2_error),
            narrow_reduction(),
            approximation(narrow, narrow_polynomial("x")),
            narrow_rounding(),
            total(narrow),
            wide_reduction(),
            approximation(wide, wide_polynomial("x")),
            wide_rounding(),
            total(wide)};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
