// The facts that the steps take as given.
#include "motion/limit_length.hpp"
#include "numeric/exp.hpp"
#include "verify/proofs/bounds/smt.hpp"
#include "verify/proofs/driver/obligation.hpp"
#include "verify/proofs/driver/text.hpp"

namespace verify::proofs::bounds {
namespace {

using fmt::format;

// Two vectors of lengths a and b, at an angle of cosine c, are shortened to lengths p and q.
Obligation projection() {
    const std::string hypotheses = R"(
        (declare-const a Real) (declare-const b Real) (declare-const c Real)
        (declare-const limit Real)
        (assert (and (>= a 0.0) (>= b 0.0) (> limit 0.0) (<= (- 1.0) c 1.0)))
        (define-fun p () Real (ite (< a limit) a limit))
        (define-fun q () Real (ite (< b limit) b limit))
        (define-fun apart ((r Real) (s Real)) Real (- (+ (* r r) (* s s)) (* 2.0 r s c)))
    )";
    const auto shrinks_by = [&](double factor) {
        return Check{Prover::z3, question(hypotheses, format("(<= (apart p q) (* {} (apart a b)))",
                                                             number(factor)))};
    };
    return {"bounds.lemma.projection",
            "Limiting the length of two vectors never moves them apart.",
            shrinks_by(1),
            shrinks_by(1 - 0x1p-20),
            {Prover::z3_model, satisfiable(hypotheses)}};
}

// Leading words, each within u of its number, are squared, summed twice and scaled by the margin.
// All the terms are positive, so the worst case is that each rounding goes the same way.
Obligation well_within() {
    const auto hypotheses = [](double margin) {
        return format(R"(
            (declare-const square Real) (declare-const squared_limit Real)
            (define-fun down () Real (- 1.0 {0}))
            (assert (and (>= square 0.0) (> squared_limit 0.0)))
            (assert (< (* {1} down down down down down down square) (* (+ 1.0 {0}) squared_limit)))
        )",
                      number(math_engine::unit_roundoff), number(margin));
    };
    const auto suffices = [&](double margin) {
        return Check{Prover::z3, question(hypotheses(margin), "(< square squared_limit)")};
    };
    return {
        "bounds.lemma.well_within",
        "A vector whose leading words pass the test of is_well_within is shorter than the limit.",
        suffices(math_engine::squared_length_margin),
        suffices(1 + 0x1p-51),
        {Prover::z3_model, satisfiable(hypotheses(math_engine::squared_length_margin))}};
}

Check sollya(const std::string& condition) {
    return {Prover::sollya, format("prec = 200!;\nprint({});\nquit;\n", condition)};
}

// The entry point's test of rate·t against the limit is rounded, hence the 1.
Obligation decay_to_nothing() {
    const auto left_after = [](double x) {
        return format("sup(evaluate(exp(-x) * {0}, [{1}; {1}]))", exact(DBL_MAX), exact(x));
    };
    const auto vanishes = [&](double x) {
        return sollya(left_after(x) + " < " + exact(math_engine::least_subnormal));
    };
    return {"bounds.lemma.decay_to_nothing",
            "Past exp_limit, less than the least subnormal is left of the largest double.",
            vanishes(math_engine::exp_limit - 1), vanishes(1450),
            sollya(left_after(math_engine::exp_limit) + " > 0")};
}

// By the mean value theorem, |e^d − 1| is at most |d| times the greatest slope.
Obligation decay_slope() {
    const std::string slope = "sup(evaluate(exp(x), [-2^-31; 2^-31]))";
    return {"bounds.lemma.decay_slope", "The slope of e^d is at most 1 + 2^-30 for |d| ≤ 2^-31.",
            sollya(slope + " <= 1 + 2^-30"), sollya(slope + " <= 1 + 2^-31"),
            sollya(slope + " > 1")};
}

std::vector<Obligation> obligations() {
    return {projection(), well_within(), decay_to_nothing(), decay_slope()};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::bounds
