#include "motion/spin_decay.hpp"

#include "core/float_environment.hpp"
#include "motion/results.hpp"

using namespace math_engine;

namespace {

[[gnu::flatten]] Status spin_decay(const math_engine_vec3_f64_t* spin, double rate, double interval,
                                   std::uint64_t frame_id, const Context* context,
                                   ModelResult* out) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_vector<"angular_velocity_radps">(spin));
    MATH_ENGINE_TRY(check_not_negative<"decay_rate_per_second">(rate));
    MATH_ENGINE_TRY(check_not_negative<"local_interval_seconds">(interval));
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out));

    const auto read = [=] { return InputOf<SpinDecay>{from_abi(*spin), rate, interval}; };
    // The retention is at most 1, so nothing overflows.
    const auto commit = [=](const Answer<double, 4>& answer) {
        reset(*out, MATH_ENGINE_MOTION_MODEL_SPIN_EXPONENTIAL_DECAY_V1, frame_id, context->mode,
              answer.bound);
        out->vector_value = to_abi(answer.vector(SpinDecay::spin_slot));
        out->scalar_value = answer.values[SpinDecay::retention_slot];
        return ok;
    };
    if (rate == 0 || interval == 0) {
        return commit({.values = {spin->x, spin->y, spin->z, 1}});
    }
    if (rate * interval > exp_limit) {
        return commit({.bound = least_subnormal}); // Less than this is left of the largest double.
    }
    return evaluate<SpinDecay>(context->mode, read, commit);
}

} // namespace

math_engine_status_t
math_engine_motion_spin_decay_f64(const math_engine_vec3_f64_t* angular_velocity_radps,
                                  double decay_rate_per_second, double local_interval_seconds,
                                  uint64_t frame_id, const math_engine_context_t* context,
                                  math_engine_motion_model_result_f64_t* out_result) {
    return with_default_arithmetic<spin_decay>(angular_velocity_radps, decay_rate_per_second,
                                               local_interval_seconds, frame_id, context,
                                               out_result);
}
