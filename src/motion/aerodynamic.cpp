#include "motion/aerodynamic.hpp"

#include "core/float_environment.hpp"
#include "motion/results.hpp"

using namespace math_engine;

namespace {

Status check_input(const AerodynamicInput* in) {
    MATH_ENGINE_TRY(check_input_header<"input">(in));
    MATH_ENGINE_TRY(check_zero<"input.reserved0">(in->reserved0));
    MATH_ENGINE_REQUIRE(in->reserved_scalar == 0, INVALID_ARGUMENT,
                        "input.reserved_scalar must be 0");
    if (!finite_between<offsetof(AerodynamicInput, relative_flow_velocity_mps),
                        offsetof(AerodynamicInput, fluid_density_kg_per_m3)>(*in)) [[unlikely]] {
        MATH_ENGINE_TRY(
            check_finite<"input.relative_flow_velocity_mps">(in->relative_flow_velocity_mps));
        MATH_ENGINE_TRY(check_finite<"input.spin_radps">(in->spin_radps));
        MATH_ENGINE_TRY(
            check_finite<"input.lift_reference_direction">(in->lift_reference_direction));
    }
    MATH_ENGINE_TRY(check_positive<"input.fluid_density_kg_per_m3">(in->fluid_density_kg_per_m3));
    MATH_ENGINE_TRY(check_positive<"input.reference_area_m2">(in->reference_area_m2));
    MATH_ENGINE_TRY(check_positive<"input.characteristic_length_m">(in->characteristic_length_m));
    MATH_ENGINE_TRY(check_positive<"input.mass_kg">(in->mass_kg));
    MATH_ENGINE_TRY(check_not_negative<"input.drag_coefficient">(in->drag_coefficient));
    MATH_ENGINE_TRY(check_not_negative<"input.lift_coefficient">(in->lift_coefficient));
    return check_finite<"input.magnus_coefficient">(in->magnus_coefficient);
}

[[gnu::flatten]] Status load(const AerodynamicInput* in, const Context* context, ModelResult* out) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_input(in));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out));

    const auto read = [=] {
        return InputOf<AerodynamicLoad>{from_abi(in->relative_flow_velocity_mps),
                                        from_abi(in->spin_radps),
                                        from_abi(in->lift_reference_direction),
                                        in->fluid_density_kg_per_m3,
                                        in->reference_area_m2,
                                        in->characteristic_length_m,
                                        in->mass_kg,
                                        in->drag_coefficient,
                                        in->lift_coefficient,
                                        in->magnus_coefficient,
                                        context->zero_tolerance};
    };
    const auto commit = [=](const auto& answer) {
        MATH_ENGINE_REQUIRE(answer.outcome != Outcome::no_direction, DEGENERATE,
                            "input.lift_reference_direction must have a part across the flow when "
                            "input.lift_coefficient is positive");
        MATH_ENGINE_REQUIRE(answer.outcome == Outcome::answered, OVERFLOW,
                            "input gives a force or an acceleration that overflows");

        reset(*out, MATH_ENGINE_MOTION_MODEL_AERODYNAMIC_LOAD_V1, in->frame_id, context->mode,
              answer.bound);
        out->flags |= answer.flags;
        out->vector_value = to_abi(answer.vector(AerodynamicLoad::force_slot));
        out->secondary_vector = to_abi(answer.vector(AerodynamicLoad::acceleration_slot));
        out->tertiary_vector = to_abi(answer.vector(AerodynamicLoad::magnus_slot));
        out->scalar_value = answer.values[AerodynamicLoad::drag_slot];
        out->secondary_value = answer.values[AerodynamicLoad::lift_slot];
        out->residual = answer.aside;
        return ok;
    };
    return evaluate<AerodynamicLoad>(context->mode, read, commit);
}

} // namespace

Status math_engine::check_aerodynamic_input(const AerodynamicInput* input) {
    return check_input(input);
}

math_engine_status_t
math_engine_aerodynamic_input_f64_init(uint64_t frame_id,
                                       math_engine_aerodynamic_input_f64_t* out_input) {
    MATH_ENGINE_TRY(check_pointer<"out_input">(out_input));
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    *out_input = input_in_frame<AerodynamicInput>(frame_id);
    return ok;
}

math_engine_status_t
math_engine_motion_aerodynamic_load_f64(const math_engine_aerodynamic_input_f64_t* input,
                                        const math_engine_context_t* context,
                                        math_engine_motion_model_result_f64_t* out_result) {
    return with_default_arithmetic<load>(input, context, out_result);
}
