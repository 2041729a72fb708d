// The quotient and the root of balls, which are bounded by their residuals.
#include "verify/proofs/certified/symbol.hpp"

namespace verify::proofs::certified {
namespace {

namespace engine = math_engine::certified;

void trace_quotient(bool is_twin) {
    declare({"quotient", "y"});
    state(exact_operations);
    const Symbol a("(* quotient y)");
    const Symbol b("y");
    const Symbol result = engine::operator/<Centre>(a, b);
    if (!result.radius.is_nan()) {
        require("(distinct y 0.0)");
    }
    require_inside("quotient", result, is_twin);
}

/// What the proof of the root knows of the exact results inside it, where `root` is that of x.
std::string root_facts() {
    return format(R"(
        (define-fun is_root ((y Real) (r Real)) Bool
            (and (=> (> y 0.0) (> r 0.0)) (=> (and (> x 0.0) (<= y x)) (<= r root))))
        (define-fun is_quotient ((residual Real) (y Real) (q Real)) Bool
            (=> (and (> x 0.0) (>= guess 0.0) {1} (<= y (* {0} (+ root guess)))) {2})))",
                  number(1 + 0x1p-51), at_most("(- x (* guess guess))", "residual"),
                  at_most("(- root guess)", format("(* {} q)", number(1 + 0x1p-51))));
}

void trace_root_lemma(bool is_twin) {
    declare({"root", "guess", "q", "y"});
    define("x", "(* root root)");
    state(root_facts());
    assume(is_twin ? "(and (>= q 0.0) (> y 0.0))" : "(and (>= q 0.0) (> y 0.0) (>= root 0.0))");
    require("(is_root (* q q) q)");
    require("(is_quotient (* q y) y q)");
}

void trace_root(bool is_twin) {
    declare({"x", "root", "guess"});
    state(root_facts());
    const Symbol result = engine::sqrt<Centre>(Symbol("x"));
    if (!result.radius.is_nan()) {
        require("(> x 0.0)");
    }
    require_inside("root", result, is_twin);
}

std::vector<Obligation> obligations() {
    return {traced("ball.quotient", "A known a / b holds each quotient, and b does not hold 0.",
                   trace_quotient),
            traced("lemma.root",
                   "The facts that the proof of sqrt(a) uses hold for true roots and quotients.",
                   trace_root_lemma),
            traced("ball.root", "A known sqrt(a) holds each root, and all of a is positive.",
                   trace_root)};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::certified
