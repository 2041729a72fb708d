// The structs that the batch calls share, and their checks.
#pragma once

#include <math_engine/math_engine_batch.h>

#include "motion/state.hpp"

namespace math_engine::batch {

using Range = math_engine_batch_range_t;
using States = math_engine_batch_state_f64_t;
using Block = math_engine_batch_block_f64_t;
using Vectors = math_engine_batch_vec3_f64_t;

/// No index of a body, times the size of an element, then overflows.
inline constexpr std::size_t most_bodies = SIZE_MAX / 32;

template <Text Prefix>
inline Status check_indices(std::size_t first, std::size_t count) {
    MATH_ENGINE_REQUIRE(first <= most_bodies, INVALID_SIZE,
                        message<Prefix + "first must be at most SIZE_MAX / 32">);
    MATH_ENGINE_REQUIRE(count != 0 && count <= most_bodies, INVALID_SIZE,
                        message<Prefix + "count must be from 1 to SIZE_MAX / 32">);
    return ok;
}

/// The size, version and reserved words of a struct of arrays.
template <Text Name, class Struct>
inline Status check_header(const Struct* arrays) {
    MATH_ENGINE_TRY(check_versioned<Name>(arrays));
    return check_zero<Name + ".reserved">(arrays->reserved);
}

/// A Range, or what a Block has in common with one.
template <Text Name, class Bodies>
inline Status check_bodies(const Bodies* bodies) {
    MATH_ENGINE_TRY(check_header<Name>(bodies));
    MATH_ENGINE_REQUIRE(bodies->flags <= MATH_ENGINE_BATCH_FLAG_BASELINE, INVALID_ARGUMENT,
                        message<Name + ".flags has an unknown bit">);
    MATH_ENGINE_TRY(check_zero<Name + ".reserved0">(bodies->reserved0));
    return check_indices<Name + ".">(bodies->first, bodies->count);
}

inline bool baseline_only(std::uint32_t flags) {
    return (flags & MATH_ENGINE_BATCH_FLAG_BASELINE) != 0;
}

/// All but the arrays of a call's input state, called `Name`, and of its `out_state`.
template <Text Name>
inline Status check_states(const States* in, const States* out) {
    MATH_ENGINE_TRY(check_input_header<Name>(in));
    MATH_ENGINE_TRY(check_zero<Name + ".reserved0">(in->reserved0));
    MATH_ENGINE_TRY(check_input_header<"out_state">(out));
    MATH_ENGINE_TRY(check_zero<"out_state.reserved0">(out->reserved0));
    MATH_ENGINE_REQUIRE(in->frame_id == out->frame_id, INVALID_ARGUMENT,
                        message<Name + ".frame_id must equal out_state.frame_id">);
    return ok;
}

} // namespace math_engine::batch
