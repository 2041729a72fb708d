// The constants of certified runs, and the remainders of their elementary functions.
#include "verify/proofs/certified/analysis.hpp"

#include "certified/functions.hpp"
#include "certified/problem.hpp"
#include "model/compiler/constants.hpp"
#include "verify/proofs/certified/path.hpp"
#include "verify/proofs/driver/text.hpp"

namespace verify::proofs::certified {
namespace {

namespace constants = math_engine::model::constants;
namespace engine = math_engine::certified;

/// Of a formula in x on an interval, by interval arithmetic. The twin divides the bound.
Obligation bounded(const std::string& name, const std::string& statement,
                   const std::string& formula, double from, double to, double most,
                   double divisor) {
    const auto size = [&](const std::string& condition) {
        return Check{Prover::sollya,
                     format("prec = 300!;\nprint(sup(abs(evaluate({}, [{}; {}]))) {});\nquit;\n",
                            formula, exact(from), exact(to), condition)};
    };
    return {"certified." + name, statement, size("<= " + exact(most)),
            size("<= " + exact(most / divisor)), size("> 0")};
}

Obligation constant(const char* name, const char* value, const engine::Fine& ball) {
    return bounded(format("constant.{}", name), format("The ball {} holds {}.", name, value),
                   format("{} - {} - x", value, exact(ball.mid.hi)), ball.mid.lo, ball.mid.lo,
                   ball.radius, 256);
}

/// The excess of a function over its polynomial is 0 at 0, so a bound of 3 c z^2 on its slope gives
/// one of c |z|^3 on the excess.
Obligation cubic(const char* name, const Term& slope, const Term& range, double most) {
    return traced(
        format("remainder.{}", name),
        format("The cubic remainder of {} has a coefficient of at most {}.", name, most),
        [=](bool is_twin) {
            declare({"z"});
            assume(range);
            require(at_most(slope, format("(* {} {} z z)", is_twin ? "2.9" : "3.0", number(most))));
        });
}

std::vector<Obligation> obligations() {
    return {
        constant("ln2", "log(2)", engine::ln2),
        constant("half_pi", "pi/2", engine::half_pi),
        constant("pi", "pi", engine::ball_of(constants::pi)),
        constant("inverse_ln10", "1/log(10)", engine::ball_of(constants::inverse_ln10)),
        bounded("remainder.exp", "On the reduced range, e^x is bounded, and so are sinh and cosh.",
                "exp(x)", -exp_derivative.reach, exp_derivative.reach, exp_derivative.most, 1.01),
        bounded("remainder.exp_underflow", "e^x, which rises, is tiny where exp gives 0.", "exp(x)",
                exp_underflow.reach, exp_underflow.reach, exp_underflow.most, 2),
        bounded("remainder.tanh", "1 - tanh x, which falls, is tiny where tanh gives 1.",
                "1 - tanh(x)", tanh_saturation.reach, tanh_saturation.reach, tanh_saturation.most,
                2),
        cubic("log", "(- (/ 1.0 (+ 1.0 z)) (- 1.0 z))", at_most("z", number(log_cubic.reach)),
              log_cubic.most),
        cubic("atan", "(- (/ 1.0 (+ 1.0 (* z z))) 1.0)", "true", atan_cubic),
    };
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::certified
