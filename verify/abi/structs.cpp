// Every struct, in the order of its header. The rules of a result are what a success writes.
#include "verify/abi/description.hpp"
#include "verify/abi/fresh.hpp"

namespace verify::abi {
namespace {

using Fields = std::vector<Field>;

constexpr Rule reserved{.kind = Kind::uint32, .highest = 0};
constexpr Rule reserved_real{.least = 0, .most = 0, .not_finite = invalid};
constexpr Rule si_units = starting_at(1, one_of(1, 1));
constexpr Rule up_to_one{.least = 0, .most = 1, .text = "in [0, 1]"};
constexpr Rule record_count = count_from(0, SIZE_MAX / 16);
constexpr Rule written = address_of("double");
constexpr Rule given = address_of("const double");
constexpr Rule radius{.least = 0, .not_finite = ok};
constexpr std::string_view ball = "ball_f64";
constexpr std::string_view vectors = "batch_vec3_f64";
constexpr std::string_view given_vectors = "batch_const_vec3_f64";

Struct vector_of(std::string_view name, const Rule& rule,
                 const std::vector<std::string_view>& parts) {
    Struct vector{name, {}, true};
    for (const std::string_view part : parts) {
        vector.fields.push_back({part, rule});
    }
    return vector;
}

/// Puts the size and version before the fields, and the reserved words after them.
Struct version_1(std::string_view name, const Fields& fields, std::size_t reserved_words = 2) {
    constexpr Rule version = starting_at(1, one_of(1, 1, MATH_ENGINE_STATUS_UNSUPPORTED_VERSION));
    constexpr Rule size{.kind = Kind::uint32, .outside = invalid_size};
    Fields all = Fields{{"struct_size", size}, {"struct_version", version}} + fields;
    if (reserved_words != 0) {
        all.push_back({"reserved", Rule{.kind = Kind::uint64, .highest = 0}, {}, reserved_words});
    }
    return {name, all};
}

std::vector<Struct> describe() {
    const Field frame_id{"frame_id", nonzero, {frame}};
    const Fields framed{{"unit_system", si_units}, {"reserved0", reserved}, frame_id};
    const Fields labels{{"flags", flag_bits(5)},         {"model_id", one_of(1, 5)},
                        {"model_version", one_of(1, 1)}, {"quality", one_of(1, 4)},
                        {"reserved0", reserved},         {"reserved1", reserved}};
    const Fields counts{{"accepted_step_count", any_uint64},
                        {"rejected_step_count", any_uint64},
                        {"evaluation_count", any_uint64}};
    const Fields bodies{{"lift_reference_direction", given_vectors},
                        {"fluid_density_kg_per_m3", given},
                        {"reference_area_m2", given},
                        {"characteristic_length_m", given},
                        {"mass_kg", given}};
    const Fields coefficients{
        {"drag_coefficient", given}, {"lift_coefficient", given}, {"magnus_coefficient", given}};
    return {
        // math_engine_core.h
        vector_of(vec3, real, {"x", "y", "z"}),
        {"quat_f64", {{"w", starting_at(1, real)}, {"x", real}, {"y", real}, {"z", real}}, true},
        version_1("context",
                  {{"mode", known_mode, {MATH_ENGINE_MODE_GAME_FAST}},
                   {"reserved0", reserved},
                   {"absolute_tolerance", positive, {1e-6}},
                   {"relative_tolerance", below_one, {1e-6}},
                   {"unit_tolerance", starting_at(1e-6, unit_tolerance)},
                   {"zero_tolerance", starting_at(1e-12, below_one)},
                   {"maximum_step_seconds", not_negative},
                   {"max_evaluations", starting_at(1e6, nonzero), {500}},
                   {"cancel", address_of("cancel_fn")},
                   {"cancel_user_data", address_of("void")}},
                  6),

        // math_engine_motion.h
        version_1("motion_state_f64",
                  framed + Fields{{"position_m", vec3, {1, -2, 3}},
                                  {"linear_velocity_mps", vec3, {0.5, 0.25, -1.5}},
                                  {"linear_acceleration_mps2", vec3, {0.125, -0.75, 2}},
                                  {"orientation", "quat_f64", {0.5, -0.5, 0.5, 0.5}},
                                  {"angular_velocity_radps", vec3, {0.3, -0.2, 0.7}},
                                  {"angular_acceleration_radps2", vec3, {-0.1, 0.4, 0.6}}}),
        version_1("motion_result_f64", labels + Fields{{"state", "motion_state_f64"},
                                                       {"local_interval_seconds", not_negative},
                                                       {"residual", real},
                                                       {"error_bound", not_negative}}),
        version_1("aerodynamic_input_f64",
                  framed + Fields{{"relative_flow_velocity_mps", vec3, {30, -4, 12}},
                                  {"spin_radps", vec3, {5, -150, 20}},
                                  {"lift_reference_direction", vec3, {0.25, 1, 2}},
                                  {"fluid_density_kg_per_m3", positive, {1.2}},
                                  {"reference_area_m2", positive, {0.004}},
                                  {"characteristic_length_m", positive, {0.04}},
                                  {"mass_kg", positive, {0.15}},
                                  {"drag_coefficient", not_negative, {0.3}},
                                  {"lift_coefficient", not_negative, {0.1}},
                                  {"magnus_coefficient", real, {0.2}},
                                  {"reserved_scalar", reserved_real}}),
        version_1("motion_model_result_f64", labels + Fields{frame_id,
                                                             {"vector_value", vec3},
                                                             {"secondary_vector", vec3},
                                                             {"tertiary_vector", vec3},
                                                             {"scalar_value", real},
                                                             {"secondary_value", real},
                                                             {"residual", real},
                                                             {"error_bound", not_negative}}),
        version_1("motion_candidate_input_f64",
                  {{"kind", known_kind, {MATH_ENGINE_MOTION_CANDIDATE_SPRING}},
                   {"unit_system", si_units},
                   frame_id,
                   {"relative_position_m", vec3, {3, -4, 1}},
                   {"relative_velocity_mps", vec3, {0.5, 1, -2}},
                   {"primary_gain", not_negative, {2}},
                   {"secondary_gain", not_negative, {1.5}},
                   {"desired_distance_m", not_negative, {8}},
                   {"acceleration_limit_mps2", positive, {40}}}),
        version_1("motion_candidate_output_f64", {{"flags", flag_bits(5)},
                                                  {"kind", known_kind},
                                                  frame_id,
                                                  {"acceleration_mps2", vec3},
                                                  {"score", real},
                                                  {"error_bound", not_negative}}),

        // math_engine_dynamics.h
        version_1("integrator_step_request_f64",
                  {{"method", rigid_method, {1}},
                   {"flags", flag_bits(1)},
                   {"local_start_seconds", real, {0.5}},
                   {"requested_step_seconds", starting_at(0.01, positive), {0.25}},
                   {"event_boundary_local_seconds", real},
                   {"reserved_scalar", reserved_real}}),
        version_1("integrator_step_result_f64", Fields{{"method", any_uint32},
                                                       {"method_order", any_uint32},
                                                       {"flags", flag_bits(4)},
                                                       {"reserved0", reserved}} +
                                                    counts +
                                                    Fields{{"local_start_seconds", real},
                                                           {"local_end_seconds", real},
                                                           {"requested_step_seconds", positive},
                                                           {"accepted_step_seconds", not_negative},
                                                           {"maximum_local_error_norm", up_to_one},
                                                           {"final_state_norm", not_negative}}),

        // math_engine_forces.h
        {"aerodynamic_coefficients_f64",
         {{"drag", not_negative, {0.3}}, {"lift", not_negative, {0.1}}, {"magnus", real, {0.2}}}},
        {"aerodynamic_table_f64",
         {{"airspeeds_mps", given},
          {"airspeed_count", count_from(1, 65536), {3}},
          {"spin_ratios", given},
          {"spin_ratio_count", count_from(1, 65536), {2}},
          {"coefficients", address_of("const aerodynamic_coefficients_f64")}}},
        version_1("projectile_f64",
                  framed + Fields{{"gravity_mps2", vec3, {0, 0, -9.8}},
                                  {"wind_mps", vec3, {1, -2, 0.5}},
                                  {"lift_reference_direction", vec3},
                                  {"fluid_density_kg_per_m3", not_negative, {1.2}},
                                  {"reference_area_m2", not_negative, {0.004}},
                                  {"characteristic_length_m", not_negative, {0.5}},
                                  {"mass_kg", positive, {0.15}},
                                  {"spin_decay_per_second", not_negative, {0.02}},
                                  {"coefficients", "aerodynamic_coefficients_f64"},
                                  {"coefficients_table", address_of("const aerodynamic_table_f64")},
                                  {"coefficients_callback",
                                   address_of("aerodynamic_coefficients_f64_fn")},
                                  {"coefficients_user_data", address_of("void")}}),
        vector_of("inertia_f64", real, {"xx", "yy", "zz", "xy", "xz", "yz"}),
        version_1("rigid_body_f64", framed + Fields{{"gravity_mps2", vec3, {0, 0, -9.8}},
                                                    {"body_force_n", vec3, {1, -2, 0.5}},
                                                    {"body_torque_nm", vec3, {0.1, 0.2, -0.3}},
                                                    {"mass_kg", positive, {2}},
                                                    {"inertia_kg_m2",
                                                     "inertia_f64",
                                                     {0.5, 0.75, 1.25, 0.125, -0.25, 0.375}}}),

        // math_engine_ode.h
        version_1("ode_event_f64",
                  {{"direction", known_direction, {MATH_ENGINE_EVENT_EITHER}},
                   {"flags", flag_bits(1)},
                   {"function", address_of("ode_event_f64_fn", true)},
                   {"action", address_of("ode_action_f64_fn")},
                   {"user_data", address_of("void")},
                   {"surface_tolerance", not_negative}},
                  3),
        {"event_record_f64", {{"time", real}, {"index", any_uint32}, {"direction", one_of(1, 2)}}},
        version_1("ode_problem_f64",
                  {{"rate", address_of("ode_rate_f64_fn", true)},
                   {"user_data", address_of("void")},
                   {"state_count", ode_state_count, {3}},
                   {"start_time", real, {0.5}},
                   {"end_time", real, {2}},
                   {"events", address_of("const ode_event_f64")},
                   {"event_count", count_from(0, UINT32_MAX), {3}},
                   {"breakpoints", given},
                   {"breakpoint_count", array_length, {2}}},
                  12),
        version_1("ode_jacobian_f64",
                  {{"flags", flag_bits(1)},
                   {"reserved0", reserved},
                   {"function", address_of("ode_jacobian_f64_fn")},
                   {"lower_bandwidth", count_from(0, UINT32_MAX), {1}},
                   {"upper_bandwidth", count_from(0, UINT32_MAX), {1}}},
                  6),
        {"ode_stiff_counts",
         {{"implicit_step_count", any_uint64},
          {"method_change_count", any_uint64},
          {"jacobian_count", any_uint64},
          {"factorisation_count", any_uint64}}},
        version_1("ode_options_f64",
                  {{"method", ode_method, {MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64}},
                   {"flags", flag_bits(0)},
                   {"absolute_tolerances", given},
                   {"relative_tolerances", given},
                   {"first_step", not_negative},
                   {"longest_step", not_negative, {1}},
                   {"fixed_step", not_negative, {0.3125}}},
                  8),
        version_1("ode_outputs_f64",
                  {{"sample_times", given},
                   {"sample_count", array_length, {4}},
                   {"samples", written},
                   {"event_records", address_of("event_record_f64")},
                   {"event_states", written},
                   {"event_capacity", record_count, {8}},
                   {"dense", written},
                   {"dense_capacity", array_length, {800}},
                   {"global_error", written},
                   {"on_step", address_of("ode_step_f64_fn")},
                   {"user_data", address_of("void")}},
                  8),
        version_1("ode_progress_f64",
                  {{"phase", any_uint32},
                   {"reserved0", reserved},
                   {"time", real},
                   {"sample_count", any_size},
                   {"event_count", any_uint64},
                   {"dense_count", any_size},
                   {"internal", any_uint64, {}, 64}},
                  0),
        version_1("ode_result_f64",
                  Fields{{"method", ode_method},
                         {"method_order", any_uint32},
                         {"flags", flag_bits(3)},
                         {"stop_index", any_uint32}} +
                      counts +
                      Fields{{"event_count", any_uint64},
                             {"sample_count", any_size},
                             {"dense_count", any_size},
                             {"end_time", real},
                             {"end_time_error", not_negative},
                             {"maximum_local_error_norm", up_to_one}},
                  8),

        // math_engine_model.h
        version_1("model_diagnostic",
                  {{"line", any_uint32}, {"column", any_uint32}, {"cause", any_byte, {}, 256}}, 4),
        version_1("model_info",
                  {{"state_count", ode_state_count},
                   {"parameter_count", any_size},
                   {"output_count", any_size},
                   {"event_count", any_size},
                   {"switch_count", any_size},
                   {"operation_count", any_size},
                   {"start_time", real},
                   {"duration", real},
                   {"sample_spacing", positive}},
                  8),
        {"model_item",
         {{"name", address_of("const char", true)},
          {"radius", not_negative},
          {"kind", one_of(1, 4)},
          {"flags", flag_bits(2)},
          {"line", any_uint32},
          {"direction", one_of(0, 3)}}},
        {"model_setting_f64", {{"item", any_size}, {"value", real}}},
        version_1("model_problem_f64",
                  {{"model", address_of("const uint64_t")},
                   {"model_count", any_size, {just_enough}},
                   {"settings", address_of("const model_setting_f64")},
                   {"setting_count", record_count, {2}},
                   {"sensitivities", address_of("const size_t")},
                   {"sensitivity_count", count_from(0, UINT32_MAX / 2 / 3 - 1), {1}},
                   {"start_time", real, {0.5}},
                   {"end_time", real, {2}}},
                  8),

        // math_engine_certified.h
        {ball, {{"high", real}, {"low", real}, {"radius", not_negative}}, true},
        {"enclosure_f64",
         {{"value", real}, {"radius", radius}, {"correction", real}, {"fine_radius", radius}}},
        {"certified_setting_f64", {{"item", any_size}, {"value", ball}}},
        version_1("certified_request_f64",
                  {{"precision", one_of(1, 2, unsupported), {MATH_ENGINE_CERTIFIED_DOUBLE}},
                   {"reserved0", reserved},
                   {"model", address_of("const uint64_t")},
                   {"model_count", any_size, {just_enough}},
                   {"settings", address_of("const certified_setting_f64")},
                   {"setting_count", count_from(0, SIZE_MAX / 32), {2}},
                   {"start_time", ball, {0.5}},
                   {"end_time", ball, {2}},
                   {"sample_times", address_of("const ball_f64")},
                   {"sample_count", count_from(0, SIZE_MAX / 24), {3}},
                   {"sample_spacing", ball},
                   {"on_row", address_of("certified_row_f64_fn")},
                   {"user_data", address_of("void")}},
                  8),
        version_1("certified_result_f64",
                  {{"flags", flag_bits(1)},
                   {"stop_index", any_uint32},
                   {"step_count", any_uint64},
                   {"evaluation_count", any_uint64},
                   {"event_count", any_uint64},
                   {"sample_count", any_uint64}},
                  8),

        // math_engine_trajectory.h
        vector_of("state_error_f64", not_negative,
                  {"position_m", "velocity_mps", "attitude_rad", "spin_radps"}),
        version_1("stop_condition_f64", {{"direction", stop_direction, {MATH_ENGINE_STOP_RISING}},
                                         {"reserved0", reserved},
                                         {"function", address_of("stop_f64_fn", true)},
                                         {"user_data", address_of("void")},
                                         {"surface_tolerance", starting_at(1e-9, not_negative)}}),
        version_1("trajectory_request_f64",
                  {{"method", adaptive_method, {5}},
                   {"flags", with_added(MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD, flag_bits(1))},
                   {"local_start_seconds", real, {0.5}},
                   {"local_end_seconds", real, {0.875}},
                   {"absolute_tolerances", "state_error_f64"},
                   {"sample_times_seconds", given},
                   {"sample_count", count_from(0, SIZE_MAX / sizeof(State)), {3}},
                   {"stop_conditions", address_of("const stop_condition_f64")},
                   {"stop_condition_count", count_from(0, 64), {2}}},
                  4),
        version_1("trajectory_progress_f64",
                  {{"phase", any_uint32},
                   {"reserved0", reserved},
                   {"local_time_seconds", real},
                   {"next_step_seconds", real},
                   {"sample_count", any_size},
                   {"state", "motion_state_f64"},
                   {"internal", any_uint64, {}, 96}},
                  0),
        version_1("trajectory_result_f64",
                  Fields{{"method", adaptive_method},
                         {"method_order", any_uint32},
                         {"flags", flag_bits(2)},
                         {"stop_index", any_uint32}} +
                      counts +
                      Fields{{"sample_count", any_size},
                             {"local_end_seconds", real},
                             {"elapsed_seconds", not_negative},
                             {"maximum_local_error_norm", up_to_one},
                             {"global_error", "state_error_f64"}},
                  4),
        {"plane_f64", {{"point_m", vec3, {0.5, 1, -1}}, {"normal", vec3, {0.25, -0.5, 2}}}},
        version_1("trajectory_event_log_f64", {{"records", address_of("event_record_f64", true)},
                                               {"states", address_of("motion_state_f64")},
                                               {"capacity", array_length, {4}},
                                               {"count", any_size, {99}}}),

        // math_engine_batch.h
        vector_of(vectors, written, {"x", "y", "z"}),
        vector_of(given_vectors, given, {"x", "y", "z"}),
        vector_of("batch_quat_f64", written, {"w", "x", "y", "z"}),
        vector_of("batch_const_quat_f64", given, {"w", "x", "y", "z"}),
        version_1("batch_range", {{"flags", flag_bits(1)},
                                  {"reserved0", reserved},
                                  {"first", first_body, {2}},
                                  {"count", body_count, {5}}}),
        version_1("batch_state_f64", framed + Fields{{"position_m", vectors},
                                                     {"linear_velocity_mps", vectors},
                                                     {"linear_acceleration_mps2", vectors},
                                                     {"orientation", "batch_quat_f64"},
                                                     {"angular_velocity_radps", vectors},
                                                     {"angular_acceleration_radps2", vectors}}),
        version_1("batch_aerodynamic_input_f64",
                  Fields{{"shared", address_of("const aerodynamic_input_f64")},
                         {"relative_flow_velocity_mps", given_vectors},
                         {"spin_radps", given_vectors}} +
                      bodies + coefficients),
        version_1("batch_aerodynamic_output_f64", {{"force_n", vectors},
                                                   {"acceleration_mps2", vectors},
                                                   {"magnus_force_n", vectors},
                                                   {"drag_n", written},
                                                   {"lift_n", written},
                                                   {"residual_n", written},
                                                   {"error_bound", written},
                                                   {"flags", address_of("uint32_t")}}),
        version_1("batch_block_f64", {{"flags", flag_bits(1)},
                                      {"reserved0", reserved},
                                      {"first", first_body},
                                      {"count", body_count, {5}},
                                      frame_id,
                                      {"position_m", given_vectors},
                                      {"linear_velocity_mps", given_vectors},
                                      {"orientation", "batch_const_quat_f64"},
                                      {"angular_velocity_radps", given_vectors}}),
        version_1("batch_projectile_f64", Fields{{"shared", address_of("const projectile_f64")},
                                                 {"gravity_mps2", given_vectors},
                                                 {"wind_mps", given_vectors}} +
                                              bodies + Fields{{"spin_decay_per_second", given}} +
                                              coefficients),

        // math_engine_inertial.h
        version_1("mass_properties_f64", {{"mass_kg", positive, {2}},
                                          {"principal_moments_kg_m2", vec3, {0.5, 0.75, 1}},
                                          {"principal_axes", "quat_f64", {0.5, 0.5, -0.5, 0.5}}}),
        version_1("batch_mass_properties_f64", {{"shared", address_of("const mass_properties_f64")},
                                                {"mass_kg", given},
                                                {"principal_moments_kg_m2", given_vectors},
                                                {"principal_axes", "batch_const_quat_f64"}}),

        // math_engine_ensemble.h
        version_1("ensemble_settings_f64",
                  {{"items", address_of("const size_t")},
                   {"item_count", array_length, {2}},
                   {"values", given}},
                  4),
        version_1("ensemble_bodies_f64",
                  {{"flags", flag_bits(1)},
                   {"reserved0", reserved},
                   {"initial", address_of("const motion_state_f64")},
                   {"projectiles", address_of("const projectile_f64")},
                   {"rigid_bodies", address_of("const rigid_body_f64")}},
                  4),
        version_1("ensemble_outputs_f64",
                  {{"samples", address_of("motion_state_f64")},
                   {"event_records", address_of("event_record_f64")},
                   {"event_states", address_of("motion_state_f64")},
                   {"event_capacity", array_length, {4}},
                   {"event_counts", address_of("size_t")}},
                  4),
    };
}

} // namespace

const std::vector<Struct>& structs() {
    static const std::vector<Struct> all = describe();
    return all;
}

} // namespace verify::abi
