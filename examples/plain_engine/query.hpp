// What the motion queries share.
#pragma once

#include "ball.hpp"
#include "checks.hpp"

#include <algorithm>

namespace plain {

using Vector = math_engine_vec3_f64_t;

inline uint32_t success_flags(const Context& context) {
    const bool fast = context.mode == MATH_ENGINE_MODE_GAME_FAST;
    return MATH_ENGINE_RESULT_FLAG_VALID | (fast ? MATH_ENGINE_RESULT_FLAG_APPROXIMATE : 0);
}

/// A successful result with no values yet. Every mode computes alike and differs in these labels.
template <class Result>
Result labelled(math_engine_motion_model_id_t model, const Context& context) {
    auto result = blank<Result>();
    result.flags = success_flags(context);
    result.model_id = model;
    result.model_version = 1;
    switch (context.mode) {
    case MATH_ENGINE_MODE_GAME_FAST:
        result.quality = MATH_ENGINE_MOTION_QUALITY_FAST_APPROXIMATION;
        break;
    case MATH_ENGINE_MODE_PC_PRECISION:
        result.quality = MATH_ENGINE_MOTION_QUALITY_EXACT_ANALYTIC;
        break;
    default:
        result.quality = MATH_ENGINE_MOTION_QUALITY_REFINED_BINARY;
    }
    return result;
}

/// The last step of a query, and the only one that writes to its output.
template <class Result>
Status deliver(Result result, const Rounder& round, Result* out_result) {
    result.error_bound = round.error_bound();
    REQUIRE(is_finite(result.error_bound), OVERFLOW);
    *out_result = result;
    return ok;
}

inline bool counts_as_zero(const Vector& v, const Context& context) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}) <= context.zero_tolerance;
}

/// The sine up to which two directions count as parallel.
inline double parallel_sine(const Context& context) {
    return std::max(context.zero_tolerance, 0x1p-40);
}

} // namespace plain
