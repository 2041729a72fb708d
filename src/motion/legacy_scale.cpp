#include "motion/legacy_scale.hpp"

#include "core/float_environment.hpp"
#include "motion/results.hpp"

using namespace math_engine;

namespace {

[[gnu::flatten]] Status legacy_scale(const math_engine_vec3_f64_t* spin,
                                     const math_engine_vec3_f64_t* velocity, double max_spin,
                                     double max_reduction, double max_penalty, double minimum_scale,
                                     double maximum_scale, std::uint64_t frame_id,
                                     const Context* context, ModelResult* out) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_vector<"spin_radps">(spin));
    MATH_ENGINE_TRY(check_vector<"velocity_mps">(velocity));
    MATH_ENGINE_TRY(check_positive<"max_effective_spin_radps">(max_spin));
    MATH_ENGINE_TRY(check_not_negative<"max_reduction">(max_reduction));
    MATH_ENGINE_TRY(check_not_negative<"max_penalty">(max_penalty));
    MATH_ENGINE_TRY(check_finite<"minimum_scale">(minimum_scale));
    MATH_ENGINE_TRY(check_finite<"maximum_scale">(maximum_scale));
    MATH_ENGINE_REQUIRE(minimum_scale <= maximum_scale, INVALID_ARGUMENT,
                        "minimum_scale must not exceed maximum_scale");
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out));

    const auto read = [=] {
        return InputOf<LegacyScale>{
            from_abi(*spin), from_abi(*velocity), max_spin,      max_reduction,
            max_penalty,     minimum_scale,       maximum_scale, context->zero_tolerance};
    };
    const auto commit = [=](const auto& answer) {
        MATH_ENGINE_REQUIRE(answer.outcome == Outcome::answered, OVERFLOW,
                            "the correction to minimum_scale or maximum_scale overflows");

        reset(*out, MATH_ENGINE_MOTION_MODEL_LEGACY_SPIN_DRAG_SCALE_V1, frame_id, context->mode,
              answer.bound);
        out->quality = MATH_ENGINE_MOTION_QUALITY_EMPIRICAL_BOUNDED;
        out->flags |= answer.flags | MATH_ENGINE_RESULT_FLAG_UNCERTAIN |
                      flag_if(answer.aside != 0, MATH_ENGINE_RESULT_FLAG_CLAMPED);
        out->scalar_value = answer.values[0];
        out->residual = answer.aside;
        return ok;
    };
    return evaluate<LegacyScale>(context->mode, read, commit);
}

} // namespace

math_engine_status_t math_engine_motion_legacy_spin_drag_scale_f64(
    const math_engine_vec3_f64_t* spin_radps, const math_engine_vec3_f64_t* velocity_mps,
    double max_effective_spin_radps, double max_reduction, double max_penalty, double minimum_scale,
    double maximum_scale, uint64_t frame_id, const math_engine_context_t* context,
    math_engine_motion_model_result_f64_t* out_result) {
    return with_default_arithmetic<legacy_scale>(spin_radps, velocity_mps, max_effective_spin_radps,
                                                 max_reduction, max_penalty, minimum_scale,
                                                 maximum_scale, frame_id, context, out_result);
}
