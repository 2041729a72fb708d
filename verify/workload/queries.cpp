// The queries and the cyclic functions.
#include "verify/workload/workload.hpp"

#include <algorithm>

namespace verify::workload {
namespace {

void run_kinematics(Ledger& ledger, Numbers& numbers, const Context& context) {
    const State subject = draw_state(ledger, numbers);
    const State reference = draw_state(ledger, numbers);
    const double seconds = numbers.positive();
    CALL(math_engine_motion_state_f64_validate, &subject, &context);
    math_engine_motion_result_f64_t result;
    CALL(math_engine_motion_result_f64_init, &result);
    ledger.add(result);
    QUERY(math_engine_motion_linear_evaluate_f64, &subject, seconds, &context, &result);
    ledger.add(result);
    QUERY(math_engine_motion_relative_linear_f64, &subject, &reference, seconds, &context, &result);
    ledger.add(result);
}

/// Two vectors whose sine is round about that below which they count as parallel.
void make_nearly_parallel(math_engine_vec3_f64_t& axis, math_engine_vec3_f64_t& other,
                          Numbers& numbers, const Context& context) {
    axis = {axis.x, 0, 0};
    const double sine = std::max(context.zero_tolerance, 0x1p-40) * numbers.scale(-1, 0);
    other = {other.x, std::max(std::fabs(other.x), 1.0) * sine, 0};
}

void run_models(Ledger& ledger, Numbers& numbers, const Context& context) {
    math_engine_aerodynamic_input_f64_t air;
    CALL(math_engine_aerodynamic_input_f64_init, frame, &air);
    ledger.add(air);
    air.relative_flow_velocity_mps = numbers.vector();
    air.spin_radps = numbers.vector();
    air.lift_reference_direction = numbers.vector();
    for (double* field :
         {&air.fluid_density_kg_per_m3, &air.reference_area_m2, &air.mass_kg,
          &air.characteristic_length_m, &air.drag_coefficient, &air.lift_coefficient}) {
        *field = numbers.positive();
    }
    air.magnus_coefficient = numbers.any();
    if (numbers.chance(0.1)) {
        make_nearly_parallel(air.relative_flow_velocity_mps, air.lift_reference_direction, numbers,
                             context);
    }

    math_engine_motion_model_result_f64_t result;
    CALL(math_engine_motion_model_result_f64_init, &result);
    ledger.add(result);
    QUERY(math_engine_motion_aerodynamic_load_f64, &air, &context, &result);
    ledger.add(result);

    const double x[] = {numbers.positive(), numbers.positive(), numbers.positive()};
    QUERY(math_engine_motion_spin_decay_f64, &air.spin_radps, x[0], x[1], frame, &context, &result);
    ledger.add(result);
    // Round about where the retention leaves plain doubles, and where nothing is left of any spin.
    const double edge = numbers.pick(std::array{256.0, 1500.0});
    QUERY(math_engine_motion_spin_decay_f64, &air.spin_radps, edge + 4 * numbers.fraction() - 2,
          1.0, frame, &context, &result);
    ledger.add(result);
    QUERY(math_engine_motion_legacy_spin_drag_scale_f64, &air.spin_radps,
          &air.relative_flow_velocity_mps, x[0], x[1], x[2], 0.25, 2.0, frame, &context, &result);
    ledger.add(result);
}

void run_steering(Ledger& ledger, Numbers& numbers, const Context& context) {
    const auto kind = static_cast<math_engine_motion_candidate_kind_t>(numbers.integer(1, 3));
    math_engine_motion_candidate_input_f64_t input;
    CALL(math_engine_motion_candidate_input_f64_init, kind, frame, &input);
    ledger.add(input);
    input.relative_position_m = numbers.vector();
    input.relative_velocity_mps = numbers.vector();
    for (double* field : {&input.primary_gain, &input.secondary_gain, &input.desired_distance_m,
                          &input.acceleration_limit_mps2}) {
        *field = numbers.positive();
    }
    if (numbers.chance(0.2)) {
        make_nearly_parallel(input.relative_position_m, input.relative_velocity_mps, numbers,
                             context);
    }
    CALL(math_engine_motion_candidate_input_f64_validate, &input);
    math_engine_motion_candidate_output_f64_t output;
    CALL(math_engine_motion_candidate_output_f64_init, kind, frame, &output);
    ledger.add(output);
    QUERY(math_engine_motion_candidate_evaluate_f64, &input, &context, &output);
    ledger.add(output);
}

} // namespace

State draw_state(Ledger& ledger, Numbers& numbers) {
    State state;
    CALL(math_engine_motion_state_f64_init, frame, &state);
    ledger.add(state);
    for (math_engine_vec3_f64_t* field :
         {&state.position_m, &state.linear_velocity_mps, &state.linear_acceleration_mps2,
          &state.angular_velocity_radps, &state.angular_acceleration_radps2}) {
        *field = numbers.vector();
    }
    const math_engine_quat_f64_t turn{numbers.any(), numbers.any(), numbers.any(), numbers.any()};
    QUERY(math_engine_quat_f64_normalize, &turn, &state.orientation);
    ledger.add(state.orientation);
    return state;
}

void run_queries(Ledger& ledger, Numbers& numbers, const Context& context) {
    run_kinematics(ledger, numbers, context);
    run_models(ledger, numbers, context);
    run_steering(ledger, numbers, context);
}

void run_cyclic(Ledger& ledger, Numbers& numbers, const Context& /*context*/) {
    const double lower = -numbers.positive();
    const double upper = numbers.positive();
    const double x[] = {numbers.any(), numbers.any(), numbers.any(), numbers.any(), numbers.any()};
    const double edge = x[1] + (2 * numbers.fraction() - 1) * (upper - lower);
    double result = 0;
    QUERY(math_engine_cyclic_bound_f64, x[0], lower, upper, &result);
    ledger.add(result);
    QUERY(math_engine_cyclic_wrap_f64, x[1], lower, upper, &result);
    ledger.add(result);
    QUERY(math_engine_cyclic_difference_f64, x[0], x[1], lower, upper, &result);
    ledger.add(result);
    QUERY(math_engine_cyclic_midpoint_f64, x[0], x[1], lower, upper, &result);
    ledger.add(result);
    QUERY(math_engine_cyclic_map_f64, x[0], x[1], edge, lower, upper, &result);
    ledger.add(result);
    QUERY(math_engine_cyclic_nearest_limit_f64, x[0], x[1], x[2], lower, upper, &result);
    ledger.add(result);
    QUERY(math_engine_cyclic_remap_f64, x[0], x[1], x[2], x[3], x[4], lower, upper, &result);
    ledger.add(result);
}

} // namespace verify::workload
