// The fields that every query's result fills in the same way.
#pragma once

#include "motion/state.hpp"

namespace math_engine {

using MotionResult = math_engine_motion_result_f64_t;
using ModelResult = math_engine_motion_model_result_f64_t;

inline std::uint32_t flags_of_success(std::uint32_t mode) {
    return mode == MATH_ENGINE_MODE_GAME_FAST
               ? MATH_ENGINE_RESULT_FLAG_VALID | MATH_ENGINE_RESULT_FLAG_APPROXIMATE
               : MATH_ENGINE_RESULT_FLAG_VALID;
}

inline std::uint32_t quality_of(std::uint32_t mode) {
    switch (mode) {
    case MATH_ENGINE_MODE_GAME_FAST:
        return MATH_ENGINE_MOTION_QUALITY_FAST_APPROXIMATION;
    case MATH_ENGINE_MODE_PC_PRECISION:
        return MATH_ENGINE_MOTION_QUALITY_EXACT_ANALYTIC;
    default:
        return MATH_ENGINE_MOTION_QUALITY_REFINED_BINARY;
    }
}

/// Writes the fields that the two results share. Field by field and in place: a result built on
/// the stack and copied would stall on store forwarding.
template <class Result>
inline void describe(Result& result, math_engine_motion_model_id_t model, std::uint32_t mode,
                     double error_bound) {
    result.flags = flags_of_success(mode);
    result.model_id = model;
    result.model_version = 1;
    result.quality = quality_of(mode);
    result.reserved0 = 0;
    result.reserved1 = 0;
    result.residual = 0;
    result.error_bound = error_bound;
    result.reserved[0] = 0;
    result.reserved[1] = 0;
}

/// Writes every field of a model result, with 0 for each value.
inline void reset(ModelResult& result, math_engine_motion_model_id_t model, std::uint64_t frame_id,
                  std::uint32_t mode, double error_bound) {
    describe(result, model, mode, error_bound);
    result.frame_id = frame_id;
    result.vector_value = {};
    result.secondary_vector = {};
    result.tertiary_vector = {};
    result.scalar_value = 0;
    result.secondary_value = 0;
}

} // namespace math_engine
