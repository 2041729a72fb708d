// The functions of math_engine_batch.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Arguments Describer::arrays(Role role, std::string_view holder, std::string_view count,
                            const std::vector<std::string_view>& fields) {
    Arguments held;
    for (const std::string_view field : fields) {
        held.push_back((role == Role::input ? input(field, real, {1}) : record(field, real))
                           .held_by(holder)
                           .counted_by(count));
        held.back().checked = 0; // A bad number fails its body, and not the call.
    }
    return held;
}

/// An array that is not listed may be NULL. Outputs are records, as a failed body keeps its
/// own.
Functions Describer::batch() const {
    constexpr std::string_view states = "batch_state_f64";
    const std::vector<std::string_view> moved{"position_m", "linear_velocity_mps"};
    const std::vector<std::string_view> stepped{moved[0], moved[1], "orientation",
                                                "angular_velocity_radps"};
    const Argument range = input("range", "batch_range");
    const Arguments statuses{record("out_statuses", any_status).counted_by(range_end),
                             record("out_failed_count", any_size)};
    return {
        {"batch_instruction_set", nullptr, {value("flags", any_uint32, 0)}},
        {ABI_FUNCTION(batch_range_init),
         {value("first", first_body, 2), value("count", body_count, 5),
          output("out_range", "batch_range")}},
        {ABI_FUNCTION(batch_state_f64_init), {frame_id, output("out_state", states)}},
        {ABI_FUNCTION(batch_linear_evaluate_f64),
         Arguments{input("state", states), value("local_interval_seconds", not_negative, 0.25),
                   range, context, input("out_state", states),
                   record("out_error_bounds", real).counted_by(range_end).or_null()} +
             statuses + arrays(Role::input, "state", range_end, moved) +
             arrays(Role::record, "out_state", range_end, moved) +
             arrays(Role::input, "state", range_end, {"linear_acceleration_mps2"}),
         {overflow}},
        {ABI_FUNCTION(batch_aerodynamic_input_f64_init),
         {pointer("shared", "const aerodynamic_input_f64"),
          output("out_input", "batch_aerodynamic_input_f64")}},
        {ABI_FUNCTION(batch_aerodynamic_output_f64_init),
         {output("out_output", "batch_aerodynamic_output_f64")}},
        {ABI_FUNCTION(batch_aerodynamic_load_f64),
         Arguments{input("input", "batch_aerodynamic_input_f64"), range, context,
                   input("out_output", "batch_aerodynamic_output_f64")} +
             statuses +
             Arguments{
                 input("input", "aerodynamic_input_f64").held_by("input", "shared"),
                 record("drag_n", real).held_by("out_output").counted_by(range_end).or_null()},
         {overflow, degenerate}},
        {ABI_FUNCTION(batch_rigid_workspace_count_f64),
         {value("method", one_of(0, 4, unsupported, 7), 4), out_count}},
        {ABI_FUNCTION(batch_rigid_step_f64),
         Arguments{pointer("acceleration", "batch_acceleration_f64_fn"), user_data,
                   input("current", states), range,
                   input("request", step_request).where("method", one_of(0, 4, unsupported, 7)),
                   context} +
             workspace(batch_workspace_count) + Arguments{input("out_state", states)} + statuses +
             arrays(Role::input, "current", range_end, stepped) +
             arrays(Role::record, "out_state", range_end, stepped),
         {overflow}},
        {ABI_FUNCTION(batch_block_f64_init), {frame_id, output("out_block", "batch_block_f64")}},
        {ABI_FUNCTION(batch_projectile_f64_init),
         {pointer("shared", "const projectile_f64"),
          output("out_projectiles", "batch_projectile_f64")}},
        {ABI_FUNCTION(batch_projectile_acceleration_f64),
         Arguments{time, input("block", "batch_block_f64"),
                   input("projectiles", "batch_projectile_f64"), input(linear, "batch_vec3_f64"),
                   input(angular, "batch_vec3_f64"),
                   record("out_statuses", any_status).counted_by("block.count"),
                   input("projectile", "projectile_f64").held_by("projectiles", "shared")} +
             table(true) +
             arrays(Role::input, "block", "block.count",
                    {"linear_velocity_mps", "angular_velocity_radps"}) +
             arrays(Role::record, linear, "block.count", {linear}) +
             arrays(Role::record, angular, "block.count", {angular}),
         {overflow}}};
}

} // namespace verify::abi
