// The batch calls, on the widest path and the baseline in turn.
#include "verify/workload/workload.hpp"

namespace verify::workload {
namespace {

/// A group or two of any lanes, and a remainder.
constexpr std::size_t body_count = 11;
using Array = std::array<double, body_count>;
using Statuses = std::array<math_engine_status_t, body_count>;

struct Vectors {
    Array x{}, y{}, z{};

    Vectors() = default;
    explicit Vectors(Numbers& numbers) {
        for (Array* const array : {&x, &y, &z}) {
            for (double& number : *array) {
                number = numbers.any();
            }
        }
    }

    math_engine_batch_vec3_f64_t arrays() { return {x.data(), y.data(), z.data()}; }
    math_engine_batch_const_vec3_f64_t to_read() const { return {x.data(), y.data(), z.data()}; }
};

void run_load(Ledger& ledger, Numbers& numbers, const math_engine_batch_range_t& range,
              const Context& context) {
    math_engine_aerodynamic_input_f64_t shared;
    CALL(math_engine_aerodynamic_input_f64_init, frame, &shared);
    shared.lift_reference_direction.z = 1;
    shared.fluid_density_kg_per_m3 = 1.2;
    shared.reference_area_m2 = shared.characteristic_length_m = shared.mass_kg =
        numbers.uniform(1, 2);
    shared.drag_coefficient = shared.lift_coefficient = shared.magnus_coefficient =
        numbers.uniform();
    const Vectors flow(numbers);
    const Vectors spin(numbers);
    math_engine_batch_aerodynamic_input_f64_t input;
    CALL(math_engine_batch_aerodynamic_input_f64_init, &shared, &input);
    input.relative_flow_velocity_mps = flow.to_read();
    input.spin_radps = spin.to_read();

    Vectors force;
    Array bounds{};
    math_engine_batch_aerodynamic_output_f64_t output;
    CALL(math_engine_batch_aerodynamic_output_f64_init, &output);
    output.force_n = force.arrays();
    output.error_bound = bounds.data();
    Statuses statuses{};
    std::size_t failed = 0;
    QUERY(math_engine_batch_aerodynamic_load_f64, &input, &range, &context, &output,
          statuses.data(), &failed);
    ledger.add(force, bounds, statuses, std::uint64_t{failed});
}

void run_force(Ledger& ledger, Numbers& numbers, std::uint32_t flags,
               math_engine_batch_projectile_f64_t& balls) {
    const Vectors velocity(numbers);
    const Vectors spin(numbers);
    math_engine_batch_block_f64_t block;
    CALL(math_engine_batch_block_f64_init, frame, &block);
    block.flags = flags;
    block.count = body_count;
    block.linear_velocity_mps = velocity.to_read();
    block.angular_velocity_radps = spin.to_read();
    Vectors linear;
    Vectors angular;
    const auto out_linear = linear.arrays();
    const auto out_angular = angular.arrays();
    Statuses statuses{};
    CALL(math_engine_batch_projectile_acceleration_f64, 0.0, &block, &balls, &out_linear,
         &out_angular, statuses.data());
    ledger.add(linear, angular, statuses);
}

} // namespace

void run_batch(Ledger& ledger, Numbers& numbers, const Context& context) {
    math_engine_batch_range_t range;
    CALL(math_engine_batch_range_init, std::size_t{0}, body_count, &range);
    range.flags = numbers.chance(0.3) ? std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE} : 0;
    // It describes the processor, so only its presence is entered.
    ledger.enter_text("math_engine_batch_instruction_set",
                      *FUNCTION(math_engine_batch_instruction_set)(range.flags) != 0 ? "given"
                                                                                     : "");
    run_load(ledger, numbers, range, context);

    Vectors position(numbers);
    Vectors velocity(numbers);
    Vectors acceleration(numbers);
    Vectors spin(numbers);
    Vectors attitude;
    Array attitude_w;
    attitude_w.fill(1);
    math_engine_batch_state_f64_t bodies;
    CALL(math_engine_batch_state_f64_init, frame, &bodies);
    bodies.position_m = position.arrays();
    bodies.linear_velocity_mps = velocity.arrays();
    bodies.linear_acceleration_mps2 = acceleration.arrays();
    bodies.orientation = {attitude_w.data(), attitude.x.data(), attitude.y.data(),
                          attitude.z.data()};
    bodies.angular_velocity_radps = spin.arrays();
    Array bounds{};
    Statuses statuses{};
    std::size_t failed = 0;
    QUERY(math_engine_batch_linear_evaluate_f64, &bodies, numbers.uniform(), &range, &context,
          &bodies, bounds.data(), statuses.data(), &failed);
    ledger.add(position, velocity, bounds, statuses, std::uint64_t{failed});

    math_engine_projectile_f64_t ball;
    CALL(math_engine_projectile_f64_init, frame, &ball);
    ball.gravity_mps2.z = -9.81;
    ball.fluid_density_kg_per_m3 = ball.mass_kg = 1.2;
    ball.reference_area_m2 = ball.characteristic_length_m = numbers.uniform();
    ball.coefficients = {0.3, numbers.chance(0.5) ? 0.2 : 0, 0.4};
    const Vectors wind(numbers);
    math_engine_batch_projectile_f64_t balls;
    CALL(math_engine_batch_projectile_f64_init, &ball, &balls);
    balls.wind_mps.x = numbers.chance(0.5) ? wind.x.data() : nullptr;
    run_force(ledger, numbers, range.flags, balls);

    for (std::uint32_t method = 1; method <= MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64; ++method) {
        math_engine_integrator_step_request_f64_t request;
        CALL(math_engine_integrator_step_request_f64_init, method, &request);
        request.requested_step_seconds = numbers.uniform(0.01, 0.4);
        std::size_t needed = 0;
        CALL(math_engine_batch_rigid_workspace_count_f64, method, &needed);
        ledger.add(std::uint64_t{needed});
        std::vector<double> workspace(needed);
        CALL(math_engine_batch_rigid_step_f64,
             FUNCTION(math_engine_batch_projectile_acceleration_f64), &balls, &bodies, &range,
             &request, &context, workspace.data(), needed, &bodies, statuses.data(), &failed);
        ledger.add(position, velocity, acceleration, attitude_w, attitude, spin, statuses,
                   std::uint64_t{failed});
    }
}

} // namespace verify::workload
