// The load, decay and scale queries.
#include "query.hpp"

using namespace plain;

namespace {

using Input = math_engine_aerodynamic_input_f64_t;
using Result = math_engine_motion_model_result_f64_t;

Status check_input(const Input* input) {
    REQUIRE_STRUCT(input);
    REQUIRE(input->unit_system == MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1, INVALID_ARGUMENT);
    REQUIRE(input->reserved0 == 0 && all_zero(input->reserved), INVALID_ARGUMENT);
    REQUIRE(input->reserved_scalar == 0, INVALID_ARGUMENT);
    REQUIRE(input->frame_id != 0, INVALID_ARGUMENT);
    REQUIRE(is_finite(input->relative_flow_velocity_mps), NON_FINITE);
    REQUIRE(is_finite(input->spin_radps), NON_FINITE);
    REQUIRE(is_finite(input->lift_reference_direction), NON_FINITE);
    REQUIRE_NUMBER(input->fluid_density_kg_per_m3, > 0);
    REQUIRE_NUMBER(input->reference_area_m2, > 0);
    REQUIRE_NUMBER(input->characteristic_length_m, > 0);
    REQUIRE_NUMBER(input->mass_kg, > 0);
    REQUIRE_NUMBER(input->drag_coefficient, >= 0);
    REQUIRE_NUMBER(input->lift_coefficient, >= 0);
    REQUIRE(is_finite(input->magnus_coefficient), NON_FINITE);
    return ok;
}

} // namespace

Status math_engine_aerodynamic_input_f64_init(uint64_t frame_id, Input* out_input) {
    REQUIRE(frame_id != 0, INVALID_ARGUMENT);
    REQUIRE(out_input != nullptr, INVALID_ARGUMENT);
    *out_input = blank<Input>();
    out_input->unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    out_input->frame_id = frame_id;
    return ok;
}

Status math_engine_motion_model_result_f64_init(Result* out_result) {
    REQUIRE(out_result != nullptr, INVALID_ARGUMENT);
    *out_result = blank<Result>();
    return ok;
}

Status math_engine_motion_aerodynamic_load_f64(const Input* input, const Context* context,
                                               Result* out_result) {
    const DefaultFloatSettings settings;
    TRY(check_computing_context(context));
    TRY(check_input(input));
    REQUIRE_STRUCT(out_result);

    auto result = labelled<Result>(MATH_ENGINE_MOTION_MODEL_AERODYNAMIC_LOAD_V1, *context);
    result.frame_id = input->frame_id;
    Rounder round;
    if (counts_as_zero(input->relative_flow_velocity_mps, *context)) {
        result.flags |= MATH_ENGINE_RESULT_FLAG_DEGENERATE;
        return deliver(result, round, out_result);
    }

    const BallVector v = input->relative_flow_velocity_mps;
    const BallVector along = unit(v);
    const Ball density_area = Ball(input->fluid_density_kg_per_m3) * input->reference_area_m2;
    const Ball pressure_force = 0.5 * density_area * dot(v, v);
    const Ball drag_size = pressure_force * input->drag_coefficient;
    const Ball lift_size = pressure_force * input->lift_coefficient;
    BallVector lift;
    if (input->lift_coefficient > 0) {
        const BallVector r = input->lift_reference_direction;
        const BallVector across = r - dot(r, along) * along;
        TRY(require(length(across).middle > parallel_sine(*context) * length(r).middle,
                    MATH_ENGINE_STATUS_DEGENERATE,
                    "expected input->lift_reference_direction to point across the flow"));
        lift = lift_size * unit(across);
    }
    const BallVector magnus = density_area * input->characteristic_length_m *
                              input->magnus_coefficient * cross(input->spin_radps, v);
    const BallVector force = lift + magnus - drag_size * along;

    result.vector_value = round(force);
    result.secondary_vector = round((1 / Ball(input->mass_kg)) * force);
    result.tertiary_vector = round(magnus);
    result.scalar_value = round(drag_size);
    result.secondary_value = round(lift_size);
    result.residual = static_cast<double>(dot(lift + magnus, along).middle);
    return deliver(result, round, out_result);
}

Status math_engine_motion_spin_decay_f64(const Vector* angular_velocity_radps,
                                         double decay_rate_per_second,
                                         double local_interval_seconds, uint64_t frame_id,
                                         const Context* context, Result* out_result) {
    const DefaultFloatSettings settings;
    TRY(check_computing_context(context));
    REQUIRE(angular_velocity_radps != nullptr, INVALID_ARGUMENT);
    REQUIRE(is_finite(*angular_velocity_radps), NON_FINITE);
    REQUIRE_NUMBER(decay_rate_per_second, >= 0);
    REQUIRE_NUMBER(local_interval_seconds, >= 0);
    REQUIRE(frame_id != 0, INVALID_ARGUMENT);
    REQUIRE_STRUCT(out_result);

    const Ball left = exp_minus(Ball(decay_rate_per_second) * local_interval_seconds);
    auto result = labelled<Result>(MATH_ENGINE_MOTION_MODEL_SPIN_EXPONENTIAL_DECAY_V1, *context);
    result.frame_id = frame_id;
    Rounder round;
    result.vector_value = round(left * *angular_velocity_radps);
    result.scalar_value = round(left);
    return deliver(result, round, out_result);
}

Status math_engine_motion_legacy_spin_drag_scale_f64(
    const Vector* spin_radps, const Vector* velocity_mps, double max_effective_spin_radps,
    double max_reduction, double max_penalty, double minimum_scale, double maximum_scale,
    uint64_t frame_id, const Context* context, Result* out_result) {
    const DefaultFloatSettings settings;
    TRY(check_computing_context(context));
    REQUIRE(spin_radps != nullptr, INVALID_ARGUMENT);
    REQUIRE(velocity_mps != nullptr, INVALID_ARGUMENT);
    REQUIRE(is_finite(*spin_radps), NON_FINITE);
    REQUIRE(is_finite(*velocity_mps), NON_FINITE);
    REQUIRE_NUMBER(max_effective_spin_radps, > 0);
    REQUIRE_NUMBER(max_reduction, >= 0);
    REQUIRE_NUMBER(max_penalty, >= 0);
    REQUIRE(is_finite(minimum_scale), NON_FINITE);
    REQUIRE_NUMBER(maximum_scale, >= minimum_scale);
    REQUIRE(frame_id != 0, INVALID_ARGUMENT);
    REQUIRE_STRUCT(out_result);

    auto result = labelled<Result>(MATH_ENGINE_MOTION_MODEL_LEGACY_SPIN_DRAG_SCALE_V1, *context);
    result.frame_id = frame_id;
    result.quality = MATH_ENGINE_MOTION_QUALITY_EMPIRICAL_BOUNDED;
    result.flags |= MATH_ENGINE_RESULT_FLAG_UNCERTAIN;
    Ball raw = 1;
    if (counts_as_zero(*spin_radps, *context) || counts_as_zero(*velocity_mps, *context)) {
        result.flags |= MATH_ENGINE_RESULT_FLAG_DEGENERATE;
    } else {
        const Ball share = min(length(*spin_radps) / max_effective_spin_radps, 1);
        const Ball cosine = dot(unit(*spin_radps), unit(*velocity_mps));
        raw = 1 - share * max_reduction * max(cosine, 0) + share * max_penalty * max(-cosine, 0);
    }
    const Ball scale = min(max(raw, minimum_scale), maximum_scale);
    Rounder round;
    result.scalar_value = round(scale);
    result.residual = static_cast<double>(scale.middle - raw.middle);
    REQUIRE(is_finite(result.residual), OVERFLOW);
    if (result.residual != 0) {
        result.flags |= MATH_ENGINE_RESULT_FLAG_CLAMPED;
    }
    return deliver(result, round, out_result);
}
