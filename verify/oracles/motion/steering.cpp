// The oracle of the three steering candidates.
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using reference::Pursuit;
using reference::Tangent;
using Output = math_engine_motion_candidate_output_f64_t;

/// One way that the engine may have gone.
struct Expectation {
    reference::Steering<Ball> exact;
    Ball tangential_scale{}; ///< What encirclement adds to S.
    bool fallback = false;
};

void judge_against(Expectation expected, const Question& question, const Answer& answer,
                   Verdict& verdict) {
    const auto pursuit = question.arguments<Pursuit>();
    const auto output = answer.output<Output>();
    const Ball distances = norm(BallVector::from(pursuit.position)) + pursuit.desired_distance;
    const Ball scale = pursuit.primary_gain * distances +
                       pursuit.secondary_gain * norm(BallVector::from(pursuit.velocity)) +
                       expected.tangential_scale;
    Coverage(verdict, output.error_bound)
        .add("acceleration_mps2", output.acceleration_mps2, std::move(expected.exact.acceleration))
        .judge_tightness(question, scale);
    measure(verdict, Rule::score, "score", "", output.score, std::move(expected.exact.score),
            8 * unit_roundoff * distances + underflow_allowance);

    // The engine compares a rounded length with the limit, so within rounding either flag is right.
    const double bound = verdict.broke(Rule::bound) ? 0 : output.error_bound;
    const Ball rounding = 2 * max(bound, plain_limit(question.mode, scale));
    const Ball excess = expected.exact.demand - pursuit.acceleration_limit;
    const bool degenerate = expected.fallback || is_coincident(pursuit, question.tolerances().zero);
    judge_flags(verdict, question, output.flags,
                (degenerate ? MATH_ENGINE_RESULT_FLAG_DEGENERATE : 0) |
                    (excess > rounding ? MATH_ENGINE_RESULT_FLAG_CLAMPED : 0),
                excess > -rounding ? MATH_ENGINE_RESULT_FLAG_CLAMPED : 0);
}

template <auto model>
void judge_radial(const Question& question, const Answer& answer, Verdict& verdict) {
    judge_against({model(question.arguments<Pursuit>(), question.tolerances().zero)}, question,
                  answer, verdict);
}

Expectation expect_encirclement(const Pursuit& pursuit, double zero, Tangent tangent) {
    Ball scale =
        pursuit.secondary_gain * sqrt(Ball(pursuit.primary_gain)) * pursuit.desired_distance;
    if (tangent == Tangent::of_motion) {
        const reference::Symbols<Ball> symbols(pursuit, zero);
        scale = scale * norm(symbols.v) / norm(symbols.w());
    }
    return {reference::encirclement<Ball>(pursuit, zero, tangent), std::move(scale),
            tangent == Tangent::fallback};
}

void judge_encirclement(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto pursuit = question.arguments<Pursuit>();
    const double zero = question.tolerances().zero;
    const auto line = BallVector::from(bearing(pursuit, zero));
    const auto v = BallVector::from(pursuit.velocity);
    const Direction motion = direction_across(line, v, dot(line, line) * max(1, dot(v, v)), zero);

    const bool flagged = (answer.output<Output>().flags & MATH_ENGINE_RESULT_FLAG_DEGENERATE) != 0;
    const bool fell_back = motion == Direction::lost || (motion == Direction::either && flagged);
    if (fell_back && motion == Direction::either && is_coincident(pursuit, zero)) {
        // The flag is set for the position in any case, and so does not tell the side.
        Verdict other_side = verdict;
        judge_against(expect_encirclement(pursuit, zero, Tangent::of_motion), question, answer,
                      other_side);
        if (other_side.passed()) {
            verdict = std::move(other_side);
            return;
        }
    }
    const Tangent tangent = fell_back ? Tangent::fallback : Tangent::of_motion;
    judge_against(expect_encirclement(pursuit, zero, tangent), question, answer, verdict);
}

Query steering_query(Query query, decltype(Query::judge) judge_kind) {
    query.predict = [](const Question& question, Outcomes& outcomes) {
        allow_overflow(question, outcomes);
    };
    query.judge = judge_kind;
    query.rules = {Rule::bound, Rule::tight, Rule::last_place,
                   Rule::score, Rule::flags, Rule::labels};
    return described(std::move(query), "motion_candidate_evaluate_f64",
                     {3.1, -1.7, 0.4, -0.6, 2.2, 0.1, 2.5, 1.3, 5, 30});
}

} // namespace

Query spring_query() {
    return steering_query({"spring", "Spring steering", MATH_ENGINE_MOTION_CANDIDATE_SPRING},
                          judge_radial<reference::spring<Ball>>);
}

Query avoidance_query() {
    return steering_query(
        {"avoidance", "Avoidance steering", MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE},
        judge_radial<reference::avoidance<Ball>>);
}

Query encirclement_query() {
    return steering_query(
        {"encirclement", "Encirclement steering", MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT},
        judge_encirclement);
}

} // namespace verify
