// The oracle of the aerodynamic load.
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using reference::BodyInFlow;

bool has_lift(const BodyInFlow& body, double zero_tolerance) {
    return body.lift_coefficient > 0 && !is_still(body, zero_tolerance);
}

void predict_load(const Question& question, Outcomes& outcomes) {
    const auto body = question.arguments<BodyInFlow>();
    const double zero = question.tolerances().zero;
    allow_overflow(question, outcomes, body.mass < 1e-30);
    if (!is_finite(body.flow) || !is_finite(body.lift_reference) || !abi::below_one.admits(zero) ||
        !has_lift(body, zero)) {
        return;
    }
    const auto r = BallVector::from(body.lift_reference);
    const auto v = BallVector::from(body.flow);
    const Direction lift = direction_across(r, v, dot(r, r) * dot(v, v), zero);
    if (lift == Direction::lost) {
        outcomes.must_fail(MATH_ENGINE_STATUS_DEGENERATE);
    } else if (lift == Direction::either) {
        outcomes.may_fail(MATH_ENGINE_STATUS_DEGENERATE);
    }
}

Ball scale_of(const BodyInFlow& body, const reference::AerodynamicLoad<Ball>& exact, double zero) {
    if (is_still(body, zero)) {
        return 0;
    }
    const auto v = BallVector::from(body.flow);
    const Ball speed = norm(v);
    Ball forces = exact.drag_magnitude + Ball(body.density) * body.area * body.length *
                                             std::abs(body.magnus_coefficient) *
                                             norm(BallVector::from(body.spin)) * speed;
    if (has_lift(body, zero)) {
        const auto r = BallVector::from(body.lift_reference);
        forces = forces + exact.lift_magnitude * norm(r) * speed / norm(cross(r, v));
    }
    return forces / std::min(1.0, body.mass);
}

void judge_load(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto body = question.arguments<BodyInFlow>();
    const double zero = question.tolerances().zero;
    const auto result = answer.output<ModelResult>();
    auto exact = reference::aerodynamic_load<Ball>(body, zero);
    const Ball scale = scale_of(body, exact, zero);
    Coverage(verdict, result.error_bound)
        .add("vector_value", result.vector_value, std::move(exact.force))
        .add("secondary_vector", result.secondary_vector, std::move(exact.acceleration))
        .add("tertiary_vector", result.tertiary_vector, std::move(exact.magnus))
        .add("scalar_value", result.scalar_value, std::move(exact.drag_magnitude))
        .add("secondary_value", result.secondary_value, std::move(exact.lift_magnitude))
        .judge_tightness(question, scale);

    if (!std::isfinite(result.residual)) {
        verdict.holds(Rule::residual, false, "residual is not finite");
    } else if (is_moderate(question)) {
        verdict.within(Rule::residual, std::abs(result.residual), plain_limit(question.mode, scale),
                       "residual");
    }
    const bool still = is_still(body, zero);
    const bool all_zero = is_zero(result.vector_value) && is_zero(result.secondary_vector) &&
                          is_zero(result.tertiary_vector) && result.scalar_value == 0 &&
                          result.secondary_value == 0 && result.residual == 0;
    verdict.holds(Rule::exact_fields, !still || all_zero, "the load in still air");
    verdict.holds(Rule::exact_fields, has_lift(body, zero) || result.secondary_value == 0,
                  "the lift of a body that has none");
    judge_flags(verdict, question, result.flags, still ? MATH_ENGINE_RESULT_FLAG_DEGENERATE : 0);
}

} // namespace

Query aerodynamic_query() {
    return described(
        {"aerodynamic", "Aerodynamic load", MATH_ENGINE_MOTION_MODEL_AERODYNAMIC_LOAD_V1,
         predict_load, judge_load},
        "motion_aerodynamic_load_f64",
        {40, 0.3, 21, 0, -260, 30, 0, 0, 1, 1.2, 0.00426, 0.0369, 0.145, 0.35, 0.05, 0.4});
}

} // namespace verify
