// The elementary functions of balls. Each proof writes the function's value f by its addition
// theorem and Taylor's, with a remainder that analysis.cpp bounds. Z3 then shows that the code's
// guards put the remainder in the code's ball, and that with it the code's formula is exactly f.
#include "certified/functions.hpp"

#include "verify/proofs/certified/analysis.hpp"
#include "verify/proofs/certified/symbol.hpp"

namespace verify::proofs::certified {

namespace engine = math_engine::certified;

// The engine's templates find these before their own. A guess may be any number.

Word log(const Word& /*x*/) {
    return {"guess", false};
}

Word atan(const Word& /*x*/) {
    return {"guess", false};
}

Word floor(const Word& /*x*/) {
    return {"whole", false};
}

Word nearest_integer(const Word& /*x*/) {
    return {"whole", false};
}

Word two_to_the(const Word& x) {
    require(format("(and (= {} whole) (< (- 1023.0) whole 1024.0))", x.term));
    return {"two_to_the_whole", false};
}

int modulo_4(const Word& x) {
    require(format("(and (= {} whole) {})", x.term, at_most("whole", number(0x1p62))));
    int quadrant = 0;
    while (quadrant < 3 && branch()) {
        ++quadrant;
    }
    assume(format("(= quadrant {})", number(quadrant)));
    return quadrant;
}

/// A function with a proof of its own. The caller's proof says what its value is, in (is_NAME x y).
static Symbol call(const char* name, const Symbol& x) {
    Symbol y(variable());
    assume(format("(is_{} {} {})", name, x.member, y.member));
    return y;
}

Symbol exp(const Symbol& x) {
    return call("exp", x);
}

Symbol sinh(const Symbol& x) {
    return call("sinh", x);
}

Symbol cosh(const Symbol& x) {
    return call("cosh", x);
}

engine::SineAndCosine<Centre> sincos(const Symbol& x) {
    return {call("sin", x), call("cos", x)};
}

namespace {

/// Pairs of an argument and the function's value there.
void tabulate(const char* name, std::initializer_list<std::pair<Term, Term>> values) {
    std::string rows;
    for (const auto& [x, y] : values) {
        rows += format(" (=> (= argument {}) (= value {}))", x, y);
    }
    state(format("(define-fun is_{} ((argument Real) (value Real)) Bool (and{}))", name, rows));
}

/// Of r^n/n! for `count` orders n from `first`, with signs that alternate if `sign` is -1, and then
/// the next such term times `remainder`.
Term taylor_sum(int first, int stride, int count, int sign, const Term& remainder) {
    Term sum;
    for (int i = 0; i <= count; ++i) {
        const int order = first + stride * i;
        const mpq_class coefficient(i % 2 == 0 ? 1 : sign, factorial(mpz_class(order)));
        sum += format(" (* {} {}", number(coefficient), i == count ? remainder : "1.0");
        for (int power = 0; power < order; ++power) {
            sum += " r";
        }
        sum += ")";
    }
    return format("(+{})", sum);
}

/// The twin's bound is four times as large.
void assume_bounded(const Term& remainder, const Term& argument, Estimate estimate, bool is_twin) {
    const Term fact = at_most(remainder, number(is_twin ? 4 * estimate.most : estimate.most));
    assume(format("(=> {} {})", at_most(argument, number(estimate.reach)), fact));
}

/// The constant is in its ball by analysis.cpp.
void assume_inside(const Term& x, const engine::Fine& ball) {
    assume(at_most(format("(- {} {})", x, number(mpq_class(ball.mid.hi) + ball.mid.lo)),
                   number(ball.radius)));
}

void trace_exp(bool is_twin) {
    declare({"r", "whole", "two_to_the_whole", "ln2", "remainder", "tiny"});
    define("x", "(+ r (* whole ln2))");
    assume_inside("ln2", engine::ln2);
    assume_bounded("remainder", "r", exp_derivative, is_twin);
    assume(format("(=> (<= x {}) {})", number(exp_underflow.reach),
                  at_most("tiny", number(exp_underflow.most))));
    choose_members({"ln2", "remainder"});
    const Symbol result = engine::exp<Centre>(Symbol("x"));
    // Both `tiny` and the series stand for e^x.
    const Term series = taylor_sum(0, 1, engine::exp_terms, 1, "remainder");
    require_inside(result.mid.hi.is_constant ? "tiny" : format("(* two_to_the_whole {})", series),
                   result);
}

void trace_sincos(bool is_twin) {
    declare({"r", "whole", "quadrant", "half_pi", "odd", "even"});
    assume_inside("half_pi", engine::half_pi);
    const Term most = number(is_twin ? 1.01 : 1);
    assume(format("(and {} {})", at_most("odd", most), at_most("even", most)));
    define("sin_r", taylor_sum(1, 2, engine::circular_terms, -1, "odd"));
    define("cos_r", taylor_sum(0, 2, engine::circular_terms, -1, "even"));
    define("sin_turn", "(ite (= quadrant 1.0) 1.0 (ite (= quadrant 3.0) (- 1.0) 0.0))");
    define("cos_turn", "(ite (= quadrant 0.0) 1.0 (ite (= quadrant 2.0) (- 1.0) 0.0))");
    choose_members({"half_pi", "odd", "even"});
    const auto result = engine::sincos<Centre>(Symbol("(+ r (* whole half_pi))"));
    require_inside("(+ (* sin_r cos_turn) (* cos_r sin_turn))", result.sin);
    require_inside("(- (* cos_r cos_turn) (* sin_r sin_turn))", result.cos);
}

void trace_log(bool is_twin) {
    declare({"x", "guess", "shrink", "remainder"});
    assume("(> shrink 0.0)");
    tabulate("exp", {{"(- guess)", "shrink"}});
    define("z", "(- (* x shrink) 1.0)");
    assume_bounded("remainder", "z", log_cubic, is_twin);
    choose_members({"remainder"});
    const Symbol result = engine::log<Centre>(Symbol("x"));
    if (!result.radius.is_nan()) {
        require("(> x 0.0)");
    }
    require_inside("(+ guess z (* (- 0.5) z z) (* remainder z z z))", result);
}

/// `along` is cos(atan x - guess) / cos(atan x). If it is positive and |guess| < pi, the two angles
/// differ by less than a quarter turn, so their difference is atan z.
void trace_atan(bool is_twin) {
    declare({"x", "guess", "sine", "cosine", "remainder"});
    tabulate("sin", {{"guess", "sine"}});
    tabulate("cos", {{"guess", "cosine"}});
    define("along", "(+ cosine (* x sine))");
    define("z", "(/ (- (* x cosine) sine) along)");
    assume(at_most("remainder", number(is_twin ? 4 * atan_cubic : atan_cubic)));
    choose_members({"remainder"});
    const Symbol result = engine::atan<Centre>(Symbol("x"));
    if (!result.radius.is_nan()) {
        require(format("(and (> along 0.0) {})", at_most("guess", "3.0")));
    }
    require_inside("(+ guess z (* remainder z z z))", result);
}

void tabulate_exponentials() {
    declare({"r", "rising", "falling"});
    tabulate("exp", {{"r", "rising"}, {"(- r)", "falling"}});
}

void trace_sinh(bool is_twin) {
    tabulate_exponentials();
    declare({"remainder"});
    assume_bounded("remainder", "r", exp_derivative, is_twin);
    choose_members({"remainder"});
    const Symbol result = engine::sinh<Centre>(Symbol("r"));
    // Both stand for sinh r.
    require(format("(or (= {0} (/ (- rising falling) 2.0)) (= {0} {1}))", result.member,
                   taylor_sum(1, 2, engine::circular_terms, 1, "remainder")));
}

void trace_cosh(bool is_twin) {
    tabulate_exponentials();
    require_inside(format("(/ ({} rising falling) 2.0)", is_twin ? '-' : '+'),
                   engine::cosh<Centre>(Symbol("r")));
}

void trace_tanh(bool is_twin) {
    declare({"x", "tanh_x", "cosh_x"});
    assume("(>= cosh_x 1.0)");
    tabulate("sinh", {{"x", "(* tanh_x cosh_x)"}});
    tabulate("cosh", {{"x", "cosh_x"}});
    assume(format("(=> (>= {} {}) {})", size_of("x"), number(tanh_saturation.reach),
                  at_most("(- tanh_x (ite (< x 0.0) (- 1.0) 1.0))",
                          number((is_twin ? 4 : 1) * tanh_saturation.most))));
    const Symbol result = engine::tanh<Centre>(Symbol("x"));
    if (result.mid.hi.term == number(0)) {
        rule_out(); // Saturated, but without a sign.
    }
    require_inside("tanh_x", result);
}

std::vector<Obligation> obligations() {
    const auto holds = [](const char* name, void (*trace)(bool)) {
        return traced(format("function.{}", name),
                      format("A known {}(a) holds the exact value at each number in a.", name),
                      trace);
    };
    return {holds("exp", trace_exp),   holds("sincos", trace_sincos), holds("log", trace_log),
            holds("atan", trace_atan), holds("sinh", trace_sinh),     holds("cosh", trace_cosh),
            holds("tanh", trace_tanh)};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::certified
