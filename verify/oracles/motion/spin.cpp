// The oracles of spin decay and of the legacy scale.
#include "verify/oracles/motion/asking.hpp"
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using reference::DecayingSpin;
using reference::LegacyCurve;
using Result = math_engine_motion_model_result_f64_t;

std::vector<Rule> rules() {
    return {Rule::bound, Rule::tight,  Rule::last_place,   Rule::residual,
            Rule::flags, Rule::labels, Rule::exact_fields, Rule::aliasing};
}

void judge_frame_and_unused_fields(const Question& question, const Result& result,
                                   Verdict& verdict) {
    verdict.holds(Rule::labels, result.frame_id == question.frame, "frame_id");
    verdict.holds(Rule::exact_fields, is_zero(result.secondary_vector), "secondary_vector");
    verdict.holds(Rule::exact_fields, is_zero(result.tertiary_vector), "tertiary_vector");
    verdict.holds(Rule::exact_fields, result.secondary_value == 0, "secondary_value");
}

Answer ask_decay(const Engine& engine, const Question& question, Placement placement) {
    const auto start = question.arguments<DecayingSpin>();
    const auto context = context_for(question);
    const auto spin = to_abi(start.spin);
    auto result = versioned(garbage<Result>());
    const auto* input = placed(spin, placement, result.vector_value);
    return answer_of(result, [&] {
        return ENGINE_FUNCTION(engine, math_engine_motion_spin_decay_f64)(
            input, start.rate, start.interval, question.frame, &context, &result);
    });
}

void judge_decay(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto start = question.arguments<DecayingSpin>();
    const auto result = answer.output<Result>();
    auto exact = reference::spin_decay<Ball>(start);
    const Ball scale = std::max(1.0, largest(start.spin)) * exact.retention *
                       (1 + Ball(start.rate) * start.interval);
    Coverage(verdict, result.error_bound)
        .add("vector_value", result.vector_value, std::move(exact.spin))
        .add("scalar_value", result.scalar_value, std::move(exact.retention))
        .judge_tightness(question, scale);

    if (start.rate == 0 || start.interval == 0) {
        verdict.holds(Rule::exact_fields, same_bits(result.vector_value, to_abi(start.spin)),
                      "a spin that has not decayed");
    }
    verdict.holds(Rule::residual, result.residual == 0, "residual");
    judge_flags(verdict, question, result.flags);
    judge_labels(verdict, result, MATH_ENGINE_MOTION_MODEL_SPIN_EXPONENTIAL_DECAY_V1,
                 quality_of(question.mode));
    judge_frame_and_unused_fields(question, result, verdict);
}

Answer ask_legacy(const Engine& engine, const Question& question, Placement placement) {
    const auto curve = question.arguments<LegacyCurve>();
    const auto context = context_for(question);
    const std::array vectors{to_abi(curve.spin), to_abi(curve.velocity)};
    auto result = versioned(garbage<Result>());
    const auto* spin = placed(vectors[0], placement, result.vector_value);
    const auto* velocity = placed(vectors[1], placement, result.secondary_vector);
    return answer_of(result, [&] {
        return ENGINE_FUNCTION(engine, math_engine_motion_legacy_spin_drag_scale_f64)(
            spin, velocity, curve.max_spin, curve.max_reduction, curve.max_penalty,
            curve.minimum_scale, curve.maximum_scale, question.frame, &context, &result);
    });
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
void judge_clamp(const Question& question, const Result& result, const Ball& exact_residual,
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
    const auto result = answer.output<Result>();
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
    judge_labels(verdict, result, MATH_ENGINE_MOTION_MODEL_LEGACY_SPIN_DRAG_SCALE_V1,
                 MATH_ENGINE_MOTION_QUALITY_EMPIRICAL_BOUNDED);
    verdict.holds(Rule::exact_fields, is_zero(result.vector_value), "vector_value");
    judge_frame_and_unused_fields(question, result, verdict);
}

} // namespace

Query spin_decay_query() {
    return {.id = "spin_decay",
            .title = "Spin decay",
            .fields = Fields()
                          .vector("angular_velocity_radps", {0, -260, 30})
                          .scalar("decay_rate_per_second", Domain::non_negative, 0.04)
                          .scalar("local_interval_seconds", Domain::non_negative, 2.7)
                          .and_tolerances(),
            .rules = rules(),
            .ask = ask_decay,
            .predict = [](const Question&, Outcomes&) {},
            .judge = judge_decay};
}

Query legacy_scale_query() {
    return {.id = "legacy_scale",
            .title = "Legacy drag scale",
            .fields = Fields()
                          .vector("spin_radps", {0, -260, 30})
                          .vector("velocity_mps", {40, 0.3, 21})
                          .scalar("max_effective_spin_radps", Domain::positive, 300)
                          .scalar("max_reduction", Domain::non_negative, 0.2)
                          .scalar("max_penalty", Domain::non_negative, 0.35)
                          .scalar("minimum_scale", Domain::finite, 0.5)
                          .scalar("maximum_scale", Domain::finite, 1.5)
                          .and_tolerances(),
            .rules = rules(),
            .ask = ask_legacy,
            .predict = predict_legacy,
            .judge = judge_legacy};
}

} // namespace verify
