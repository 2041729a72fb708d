// The functions of math_engine_forces.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Arguments Describer::table(bool sampled) {
    const auto array = [&](std::string_view name, const Type& type, const Example& example,
                           std::string_view count) {
        return input(name, type, example)
            .held_by("coefficients_table")
            .counted_by(count)
            .checked_if_used(sampled);
    };
    return {input("coefficients_table", "aerodynamic_table_f64").held_by("projectile").or_null(),
            array("airspeeds_mps", not_negative, {1, 2, 8}, "coefficients_table.airspeed_count"),
            array("spin_ratios", not_negative, {0, 0.5}, "coefficients_table.spin_ratio_count"),
            array("coefficients", "aerodynamic_coefficients_f64", {0.3, 0.1, 0.2, 0.4, 0.25, -0.1},
                  "coefficients_table.airspeed_count * coefficients_table.spin_ratio_count")};
}

Functions Describer::forces() const {
    const Argument projectile = input("projectile", "projectile_f64");
    const Argument body = input("body", "rigid_body_f64");
    return {
        {ABI_FUNCTION(projectile_f64_init), {frame_id, output("out_projectile", "projectile_f64")}},
        {ABI_FUNCTION(projectile_f64_validate), Arguments{projectile} + table(false)},
        {ABI_FUNCTION(projectile_acceleration_f64),
         Arguments{time, input("state", state), projectile, output(linear, vec3),
                   output(angular, vec3)} +
             table(true),
         {overflow}},
        {ABI_FUNCTION(rigid_body_f64_init), {frame_id, output("out_body", "rigid_body_f64")}},
        {ABI_FUNCTION(rigid_body_f64_validate), {body}},
        {ABI_FUNCTION(rigid_body_acceleration_f64),
         {time, input("state", state), body, output(linear, vec3), output(angular, vec3)},
         {overflow}}};
}

} // namespace verify::abi
