// The steering candidates.
#include "query.hpp"

#include <cstring>

using namespace plain;

namespace {

using Input = math_engine_motion_candidate_input_f64_t;
using Output = math_engine_motion_candidate_output_f64_t;

/// C may pass any integer as an enum, and C++ may not read one that is out of range.
uint32_t number_of(const math_engine_motion_candidate_kind_t& kind) {
    uint32_t number = 0;
    std::memcpy(&number, &kind, sizeof number);
    return number;
}

template <class Struct>
Status init(uint32_t kind, uint64_t frame_id, Struct* out) {
    REQUIRE(kind >= 1 && kind <= 3, INVALID_ARGUMENT);
    REQUIRE(frame_id != 0, INVALID_ARGUMENT);
    REQUIRE(out != nullptr, INVALID_ARGUMENT);
    *out = blank<Struct>();
    out->kind = kind;
    out->frame_id = frame_id;
    return ok;
}

Status check_input(const Input* input) {
    REQUIRE_STRUCT(input);
    REQUIRE(input->kind >= 1 && input->kind <= 3, INVALID_ARGUMENT);
    REQUIRE(input->unit_system == MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1, INVALID_ARGUMENT);
    REQUIRE(input->frame_id != 0, INVALID_ARGUMENT);
    REQUIRE(all_zero(input->reserved), INVALID_ARGUMENT);
    REQUIRE(is_finite(input->relative_position_m), NON_FINITE);
    REQUIRE(is_finite(input->relative_velocity_mps), NON_FINITE);
    REQUIRE_NUMBER(input->primary_gain, >= 0);
    REQUIRE_NUMBER(input->secondary_gain, >= 0);
    REQUIRE_NUMBER(input->desired_distance_m, >= 0);
    REQUIRE_NUMBER(input->acceleration_limit_mps2, > 0);
    return ok;
}

/// The way round the target, e in the header.
BallVector tangent(const Input& input, const BallVector& n, const Context& context,
                   uint32_t& flags) {
    const BallVector v = input.relative_velocity_mps;
    const BallVector w = dot(v, n) * n - v;
    if (length(w).middle > parallel_sine(context) * max(1, length(v)).middle) {
        return unit(w);
    }
    flags |= MATH_ENGINE_RESULT_FLAG_DEGENERATE;
    const Vector& r = input.relative_position_m;
    const bool along_z =
        !counts_as_zero(r, context) && std::abs(r.z) > std::max(std::abs(r.x), std::abs(r.y));
    return unit(cross(n, along_z ? Vector{1, 0, 0} : Vector{0, 0, 1}));
}

// A clamp moves no two vectors further apart. So it is applied to the middles, and each component
// then takes on the three radii, whose sum is at least the length of the incoming error.
BallVector clamped(const BallVector& a, double limit, uint32_t& flags) {
    const BallVector middles{{a.x.middle, 0}, {a.y.middle, 0}, {a.z.middle, 0}};
    const Ball size = length(middles);
    if (size.middle > limit) {
        flags |= MATH_ENGINE_RESULT_FLAG_CLAMPED;
    }
    const Ball error = Ball{0, a.x.radius} + Ball{0, a.y.radius} + Ball{0, a.z.radius};
    return (limit / max(size, limit)) * middles + BallVector{error, error, error};
}

} // namespace

Status math_engine_motion_candidate_input_f64_init(math_engine_motion_candidate_kind_t kind,
                                                   uint64_t frame_id, Input* out_input) {
    TRY(init(number_of(kind), frame_id, out_input));
    out_input->unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    return ok;
}

Status math_engine_motion_candidate_input_f64_validate(const Input* input) {
    const DefaultFloatSettings settings;
    return check_input(input);
}

Status math_engine_motion_candidate_output_f64_init(math_engine_motion_candidate_kind_t kind,
                                                    uint64_t frame_id, Output* out_output) {
    return init(number_of(kind), frame_id, out_output);
}

Status math_engine_motion_candidate_evaluate_f64(const Input* input, const Context* context,
                                                 Output* out_output) {
    const DefaultFloatSettings settings;
    TRY(check_computing_context(context));
    TRY(check_input(input));
    REQUIRE_STRUCT(out_output);

    auto output = blank<Output>();
    output.flags = success_flags(*context);
    output.kind = input->kind;
    output.frame_id = input->frame_id;

    const BallVector r = input->relative_position_m;
    const BallVector v = input->relative_velocity_mps;
    const Ball k1 = input->primary_gain;
    const Ball k2 = input->secondary_gain;
    const Ball d0 = input->desired_distance_m;
    const Ball d = length(r);
    BallVector n{1, 0, 0};
    if (counts_as_zero(input->relative_position_m, *context)) {
        output.flags |= MATH_ENGINE_RESULT_FLAG_DEGENERATE;
    } else {
        n = (1 / d) * r;
    }

    Ball score = max(d - d0, d0 - d);
    BallVector acceleration;
    if (input->kind == MATH_ENGINE_MOTION_CANDIDATE_SPRING) {
        acceleration = (k1 * (d - d0) + k2 * dot(v, n)) * n;
    } else if (input->kind == MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE) {
        score = max(0, d0 - d);
        if (input->desired_distance_m > 0) {
            acceleration = -score * max(0, k1 - k2 * dot(v, n) / d0) * n;
        }
    } else {
        const BallVector e = tangent(*input, n, *context, output.flags);
        acceleration = k1 * r + k2 * (v + sqrt(k1) * d0 * e);
    }

    Rounder round;
    output.acceleration_mps2 =
        round(clamped(acceleration, input->acceleration_limit_mps2, output.flags));
    output.score = static_cast<double>(score.middle);
    REQUIRE(is_finite(output.score), OVERFLOW);
    return deliver(output, round, out_output);
}
