#include <math_engine/math_engine_motion.h>

#include <cmath>

math_engine_status_t
math_engine_motion_spin_decay_f64(const math_engine_vec3_f64_t* angular_velocity_radps,
                                  double decay_rate_per_second, double local_interval_seconds,
                                  uint64_t frame_id, const math_engine_context_t* /*context*/,
                                  math_engine_motion_model_result_f64_t* out_result) {
    const double k = std::exp(-decay_rate_per_second * local_interval_seconds);
    const auto [x, y, z] = *angular_velocity_radps;
    math_engine_motion_model_result_f64_init(out_result);
    out_result->frame_id = frame_id;
    out_result->vector_value = {k * x, k * y, k * z};
    out_result->scalar_value = k;
    return MATH_ENGINE_STATUS_OK;
}
