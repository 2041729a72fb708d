// The oracles of spin decay and of the legacy scale.
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using reference::DecayingSpin;
using reference::LegacyCurve;

void judge_unused_fields(const ModelResult& result, Verdict& verdict) {
    verdict.holds(Rule::exact_fields, is_zero(result.secondary_vector), "secondary_vector");
    verdict.holds(Rule::exact_fields, is_zero(result.tertiary_vector), "tertiary_vector");
    verdict.holds(Rule::exact_fields, result.secondary_value == 0, "secondary_value");
}

void judge_decay(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto start = question.arguments<DecayingSpin>();
    const auto result = answer.output<ModelResult>();
    auto exact = reference::spin_decay<Ball>(start);
    const Ball scale = std::max(1.0, largest(start.spin)) * exact.retention *
                       (1 + Ball(start.rate) * start.interval);
    Coverage(verdict, result.error_bound)
        .add("vector_value", result.vector_value, std::move(exact.spin))
        .add("scalar_value", result.scalar_value, std::move(exact.retention))
        .judge_tightness(question, scale);

    if (start.rate == 0 || start.interval == 0) {
        verdict.holds(Rule::exact_fields,
                      same_bits(result.vector_value, std::bit_cast<abi::Vec3>(start.spin)),
                      "a spin that has not decayed");
    }
    verdict.holds(Rule::residual, result.residual == 0, "residual");
    judge_flags(verdict, question, result.flags);
    judge_unused_fields(result, verdict);
}

void predict_legacy(const Question& question, Outcomes& outcomes) {
    const auto curve = question.arguments<LegacyCurve>();
    if (std::isfinite(curve.minimum_scale) && std::isfinite(curve.maximum_scale) &&
        curve.minimum_scale > curve.maximum_scale) {
        outcomes.must_fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT);
    }
    allow_overflow(question, outcomes);
}

/// The residual is what the clamp did to the computed raw value. The contract does not bound its
/// error, so it is held to what that raw value may be off by, and to its own rounding.
void judge_clamp(const Question& question, const ModelResult& result, const Ball& exact_residual,
                 const Ball& scale, Verdict& verdict) {
    const auto curve = question.arguments<LegacyCurve>();
    const double value = result.scalar_value;
    const bool at_its_limit = result.residual > 0   ? value == curve.minimum_scale
                              : result.residual < 0 ? value == curve.maximum_scale
                                                    : true;
    verdict.holds(Rule::exact_fields,
                  value >= curve.minimum_scale && value <= curve.maximum_scale && at_its_limit,
                  "scalar_value against its limits");
    if (!std::isfinite(result.residual)) {
        verdict.holds(Rule::residual, false, "residual is not finite");
    } else if (!verdict.broke(Rule::bound)) {
        const Ball raw_error = max(result.error_bound, plain_limit(question.mode, scale));
        verdict.within(Rule::residual, abs(result.residual - exact_residual),
                       raw_error + ulp_of(result.residual), "residual");
    }
}

void judge_legacy(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto curve = question.arguments<LegacyCurve>();
    const double zero = question.tolerances().zero;
    const auto result = answer.output<ModelResult>();
    const auto exact = reference::legacy_scale<Ball>(curve, zero);
    const Ball scale = 1 + Ball(curve.max_reduction) + curve.max_penalty;
    Coverage(verdict, result.error_bound)
        .add("scalar_value", result.scalar_value, exact.clamped)
        .judge_tightness(question, scale);
    judge_clamp(question, result, exact.clamped - exact.raw, scale, verdict);

    judge_flags(verdict, question, result.flags,
                MATH_ENGINE_RESULT_FLAG_UNCERTAIN |
                    (has_no_angle(curve, zero) ? MATH_ENGINE_RESULT_FLAG_DEGENERATE : 0) |
                    (result.residual != 0 ? MATH_ENGINE_RESULT_FLAG_CLAMPED : 0));
    verdict.holds(Rule::exact_fields, is_zero(result.vector_value), "vector_value");
    judge_unused_fields(result, verdict);
}

} // namespace

Query spin_decay_query() {
    return described({"spin_decay", "Spin decay",
                      MATH_ENGINE_MOTION_MODEL_SPIN_EXPONENTIAL_DECAY_V1,
                      [](const Question&, Outcomes&) {}, judge_decay},
                     "motion_spin_decay_f64", {0, -260, 30, 0.04, 2.7});
}

Query legacy_scale_query() {
    return described(
        {"legacy_scale", "Legacy drag scale", MATH_ENGINE_MOTION_MODEL_LEGACY_SPIN_DRAG_SCALE_V1,
         predict_legacy, judge_legacy},
        "motion_legacy_spin_drag_scale_f64", {0, -260, 30, 40, 0.3, 21, 300, 0.2, 0.35, 0.5, 1.5});
}

} // namespace verify
