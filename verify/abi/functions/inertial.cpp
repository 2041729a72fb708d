// The functions of math_engine_inertial.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Functions Describer::inertial() const {
    constexpr std::string_view mass = "mass_properties_f64";
    constexpr std::string_view masses = "batch_mass_properties_f64";
    constexpr std::string_view force = "out_force_n";
    constexpr std::string_view torque = "out_torque_nm";
    const Argument properties = input("properties", mass);
    const Argument shared = input("properties", mass).held_by("properties", "shared");
    const Argument request =
        input("request", step_request).where("method", one_of(1, 1, unsupported));
    const Described projectile = input("projectile", "projectile_f64").where("mass_kg", any_real);
    Argument body = input("body", "rigid_body_f64");
    body.change_rules([](Number& number) {
        if (number.field == "mass_kg" || number.field == "inertia_kg_m2") {
            number.rule = any_real;
        }
    });
    const std::vector<std::string_view> stepped{"position_m", "linear_velocity_mps", "orientation",
                                                "angular_velocity_radps"};
    return {
        {ABI_FUNCTION(mass_properties_f64_from_tensor),
         {value("mass_kg", positive, 2),
          input("inertia_kg_m2", "inertia_f64", {0.75, 1.25, 0.5, 0.125, -0.25, 0.375}),
          output("out_properties", mass)},
         {overflow}},
        {ABI_FUNCTION(inertial_step_f64),
         {pointer("load", "load_f64_fn"), user_data, input("properties", mass).kept_apart(),
          input("current", state).kept_apart(), request, context,
          output("out_state", state).kept_apart(), result("out_result", step_result).kept_apart()},
         {overflow}},
        {ABI_FUNCTION(projectile_load_f64),
         Arguments{time, input("state", state), properties, projectile, output(force, vec3),
                   output(torque, vec3)} +
             table(true),
         {overflow}},
        {ABI_FUNCTION(rigid_body_load_f64),
         {time, input("state", state), properties, body, output(force, vec3), output(torque, vec3)},
         {overflow}},
        {ABI_FUNCTION(batch_mass_properties_f64_init),
         {pointer("shared", "const mass_properties_f64"), output("out_properties", masses)}},
        {ABI_FUNCTION(batch_inertial_step_f64),
         Arguments{pointer("load", "batch_load_f64_fn"), user_data, input("properties", masses),
                   input("current", "batch_state_f64"), input("range", "batch_range"), request,
                   context} +
             workspace(batch_workspace_count) +
             Arguments{input("out_state", "batch_state_f64"),
                       record("out_statuses", any_status).counted_by(range_end),
                       record("out_failed_count", any_size), shared} +
             arrays(Role::input, "current", range_end, stepped) +
             arrays(Role::record, "out_state", range_end, stepped),
         {overflow}},
        {ABI_FUNCTION(batch_projectile_load_f64),
         Arguments{time, input("block", "batch_block_f64"), input("properties", masses),
                   input("projectiles", "batch_projectile_f64"), input(force, "batch_vec3_f64"),
                   input(torque, "batch_vec3_f64"),
                   record("out_statuses", any_status).counted_by("block.count"), shared,
                   Described(projectile).held_by("projectiles", "shared")} +
             table(true) +
             arrays(Role::input, "block", "block.count",
                    {"linear_velocity_mps", "orientation", "angular_velocity_radps"}) +
             arrays(Role::record, force, "block.count", {force}) +
             arrays(Role::record, torque, "block.count", {torque}),
         {overflow}}};
}

} // namespace verify::abi
