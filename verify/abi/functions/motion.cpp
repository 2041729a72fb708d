// The functions of math_engine_motion.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Functions Describer::motion() const {
    const Argument kind = value("kind", known_kind, 1);
    const Argument interval = value("local_interval_seconds", not_negative, 0.75);
    const Argument moved = result("out_result", "motion_result_f64");
    const Argument modelled = result("out_result", "motion_model_result_f64");
    const Argument target = input("input", "motion_candidate_input_f64");
    return {{ABI_FUNCTION(motion_state_f64_init), {frame_id, output("out_state", state)}},
            {ABI_FUNCTION(motion_state_f64_validate), {input("state", state), context}},
            {ABI_FUNCTION(motion_result_f64_init), {output("out_result", "motion_result_f64")}},
            {ABI_FUNCTION(motion_linear_evaluate_f64),
             {input("state", state).may_lie_in("out_result.state"), interval, context, moved}},
            {ABI_FUNCTION(motion_relative_linear_f64),
             {input("subject", state).may_lie_in("out_result.state"),
              input("reference", state, {-3, 6, -9, -1.5, 0.25, -1.5, 0.125, 2.25})
                  .may_lie_in("out_result.state"),
              interval, context, moved}},
            {ABI_FUNCTION(aerodynamic_input_f64_init),
             {frame_id, output("out_input", "aerodynamic_input_f64")}},
            {ABI_FUNCTION(motion_model_result_f64_init),
             {output("out_result", "motion_model_result_f64")}},
            {ABI_FUNCTION(motion_aerodynamic_load_f64),
             {input("input", "aerodynamic_input_f64"), context, modelled}},
            {ABI_FUNCTION(motion_spin_decay_f64),
             {input("angular_velocity_radps", vec3, {5, -150, 20})
                  .may_lie_in("out_result.vector_value"),
              value("decay_rate_per_second", not_negative, 0.1), interval, frame_id, context,
              modelled}},
            {ABI_FUNCTION(motion_legacy_spin_drag_scale_f64),
             {input("spin_radps", vec3, {5, -150, 20}).may_lie_in("out_result.vector_value"),
              input("velocity_mps", vec3, {30, -4, 12}).may_lie_in("out_result.secondary_vector"),
              value("max_effective_spin_radps", positive, 300),
              value("max_reduction", not_negative, 0.3), value("max_penalty", not_negative, 0.2),
              value("minimum_scale", real, 0.5), value("maximum_scale", real, 1), frame_id, context,
              modelled}},
            {ABI_FUNCTION(motion_candidate_input_f64_init),
             {kind, frame_id, output("out_input", "motion_candidate_input_f64")}},
            {ABI_FUNCTION(motion_candidate_input_f64_validate), {target}},
            {ABI_FUNCTION(motion_candidate_output_f64_init),
             {kind, frame_id, output("out_output", "motion_candidate_output_f64")}},
            {ABI_FUNCTION(motion_candidate_evaluate_f64),
             {target, context, result("out_output", "motion_candidate_output_f64")}}};
}

} // namespace verify::abi
