#include "verify/proofs/certified/word.hpp"

namespace verify::proofs::certified {
namespace {

// These describe binary64, so they are not taken from the engine.
const mpq_class u = 0x1p-53;
const mpq_class least_subnormal = 0x1p-1074;
const mpq_class least_normal = 0x1p-1022;

Term size_of(const Word& x) {
    return x.is_size ? x.term : certified::size_of(x.term);
}

Term error_of(const Term& rounded, const Term& exact) {
    return format("(- {} {})", rounded, exact);
}

/// The error is within a rounding of the exact value and of the rounded one, plus `lost`.
Term is_near(const Word& rounded, const Word& exact, const mpq_class& lost = 0) {
    const auto within = [&](const Word& x) {
        return at_most(error_of(rounded.term, exact.term),
                       format("(+ (* {} {}) {})", number(u), size_of(x), number(lost)));
    };
    return format("(and {} {})", within(exact), within(rounded));
}

Term is_subnormal(const Word& x) {
    return format("(< {} {})", size_of(x), number(least_normal));
}

/// Rounding does not pass over a double.
Term stays_beside(const Word& rounded, const Word& exact, const Term& fixed) {
    return format("(and (=> (<= {1} {2}) (<= {0} {2})) (=> (>= {1} {2}) (>= {0} {2})))",
                  rounded.term, exact.term, fixed);
}

Term product(const Term& x, const Term& y) {
    Term exact = variable();
    assume(format("(is_product {} {} {})", x, y, exact));
    return exact;
}

Word rounding_of(const Word& exact) {
    return exact.is_size ? Word::any_size() : Word::any();
}

Word rounded_with_underflow(const Word& exact) {
    Word rounded = rounding_of(exact);
    assume(is_near(rounded, exact, least_subnormal / 2));
    return rounded;
}

/// Formulas that add no least radius need to know more about underflow.
Word scaled(const Word& x, const Word& exact) {
    Word rounded = rounded_with_underflow(exact);
    assume(format("(or {} {})", is_subnormal(exact), is_near(rounded, exact)));
    assume(stays_beside(rounded, exact, "0.0"));
    assume(stays_beside(rounded, exact, x.term));
    if (!x.sum_error.empty()) {
        // Among the subnormals, each multiple of the least is a double.
        assume(
            format("(=> {} {})", is_subnormal(exact), stays_beside(rounded, exact, x.sum_error)));
    }
    return rounded;
}

Pair pair_near(const Term& exact, const mpq_class& relative, const mpq_class& lost) {
    Pair rounded = any_pair();
    assume(at_most(
        error_of(value_of(rounded), exact),
        format("(+ (* {} {}) {})", number(relative), certified::size_of(exact), number(lost))));
    return rounded;
}

} // namespace

Word::Word(double x) : term(std::isnan(x) ? "" : number(x)), is_size(x >= 0), is_constant(true) {}

Word Word::any() {
    return {variable(), false};
}

Word Word::any_size() {
    Word x{variable(), true};
    assume(format("(>= {} 0.0)", x.term));
    return x;
}

Word abs(const Word& x) {
    Word size{named(size_of(x)), true};
    size.sum_error = x.sum_error;
    return size;
}

Word sqrt(const Word& x) {
    const Word exact = Word::any_size();
    require(format("(>= {} 0.0)", x.term));
    assume(format("(is_root {} {})", x.term, exact.term));
    Word rounded = Word::any_size();
    assume(is_near(rounded, exact));
    return rounded;
}

Word operator-(const Word& x) {
    return {format("(- {})", x.term), false};
}

Word operator+(const Word& x, const Word& y) {
    const Word exact{named(format("(+ {} {})", x.term, y.term)), x.is_size && y.is_size};
    Word rounded = rounding_of(exact);
    assume(is_near(rounded, exact));
    assume(format("(=> {} (= {} {}))", is_subnormal(exact), rounded.term, exact.term));
    rounded.sum_error = certified::size_of(error_of(rounded.term, exact.term));
    return rounded;
}

Word operator-(const Word& x, const Word& y) {
    return x + -y;
}

Word operator*(const Word& x, const Word& y) {
    const bool is_size = x.is_size && y.is_size;
    if (x.is_constant || y.is_constant) {
        return scaled(x.is_constant ? y : x, {named(format("(* {} {})", x.term, y.term)), is_size});
    }
    return rounded_with_underflow({product(x.term, y.term), is_size});
}

Word operator/(const Word& x, const Word& y) {
    if (y.is_constant) {
        return rounded_with_underflow({format("(/ {} {})", x.term, y.term), false});
    }
    require(format("(> {} 0.0)", y.term));
    const Word exact = rounding_of(x);
    assume(format("(is_quotient {} {} {})", x.term, y.term, exact.term));
    return rounded_with_underflow(exact);
}

bool operator<(const Word& x, const Word& y) {
    return decide(format("(< {} {})", x.term, y.term));
}

bool operator>(const Word& x, const Word& y) {
    return y < x;
}

bool operator<=(const Word& x, const Word& y) {
    return !(y < x);
}

Pair any_pair() {
    Pair x{Word::any(), Word::any()};
    assume(at_most(x.lo.term, format("(* {} {})", number(u), size_of(x.hi))));
    assume(format("(=> {} (= {} 0.0))", is_subnormal(x.hi), x.lo.term));
    return x;
}

Pair operator+(const Pair& x, const Pair& y) {
    const Term exact = named(format("(+ {} {})", value_of(x), value_of(y)));
    Pair sum = pair_near(exact, (3 + 13 * u) * u * u, 0);
    sum.hi.sum_error = certified::size_of(error_of(value_of(sum), exact));
    return sum;
}

Pair operator*(const Pair& x, const Pair& y) {
    return pair_near(product(value_of(x), value_of(y)), 7 * u * u, 3 * least_subnormal);
}

bool operator<(const Pair& x, const Pair& y) {
    return decide(format("(< {} {})", value_of(x), value_of(y)));
}

} // namespace verify::proofs::certified
