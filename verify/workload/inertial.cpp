// The inertial step and its loads, singly and in a batch.
#include "verify/workload/ready_made.hpp"

namespace verify::workload {
namespace inertial {
namespace {

using Mass = math_engine_mass_properties_f64_t;

/// A group or two of any lanes, and a remainder.
constexpr std::size_t count = 7;
using Columns = std::array<std::array<double, count>, 3>;

math_engine_batch_vec3_f64_t arrays_of(Columns& columns) {
    return {columns[0].data(), columns[1].data(), columns[2].data()};
}

void run_swarm(Ledger& ledger, Numbers& numbers, const Context& context, const Mass& mass,
               const math_engine_integrator_step_request_f64_t& request,
               math_engine_projectile_f64_t projectile) {
    Columns position{}, velocity{}, spin{}, attitude{}, force{}, torque{};
    std::array<double, count> attitude_w{}, masses{};
    for (std::size_t i = 0; i < count; ++i) {
        attitude_w[i] = 1;
        masses[i] = numbers.positive();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            velocity[axis][i] = numbers.any();
            spin[axis][i] = numbers.any();
        }
    }
    math_engine_batch_range_t range;
    CALL(math_engine_batch_range_init, std::size_t{0}, count, &range);
    range.flags = numbers.chance(0.3) ? std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE} : 0;
    math_engine_batch_state_f64_t bodies;
    CALL(math_engine_batch_state_f64_init, frame, &bodies);
    bodies.position_m = arrays_of(position);
    bodies.linear_velocity_mps = arrays_of(velocity);
    bodies.orientation = {attitude_w.data(), attitude[0].data(), attitude[1].data(),
                          attitude[2].data()};
    bodies.angular_velocity_radps = arrays_of(spin);
    math_engine_batch_mass_properties_f64_t properties;
    CALL(math_engine_batch_mass_properties_f64_init, &mass, &properties);
    properties.mass_kg = numbers.chance(0.5) ? masses.data() : nullptr;
    projectile.coefficients_callback = nullptr; // The order of its calls depends on the lanes.
    math_engine_batch_projectile_f64_t balls;
    CALL(math_engine_batch_projectile_f64_init, &projectile, &balls);

    std::array<math_engine_status_t, count> statuses{};
    std::size_t failed = 0;
    std::vector<double> workspace(4096);
    CALL(math_engine_batch_inertial_step_f64, FUNCTION(math_engine_batch_projectile_load_f64),
         &balls, &properties, &bodies, &range, &request, &context, workspace.data(),
         workspace.size(), &bodies, statuses.data(), &failed);
    ledger.add(position, velocity, attitude_w, attitude, spin, statuses, std::uint64_t{failed});

    math_engine_batch_block_f64_t block;
    CALL(math_engine_batch_block_f64_init, frame, &block);
    block.flags = range.flags;
    block.count = count;
    block.linear_velocity_mps = {velocity[0].data(), velocity[1].data(), velocity[2].data()};
    block.orientation = {attitude_w.data(), attitude[0].data(), attitude[1].data(),
                         attitude[2].data()};
    block.angular_velocity_radps = {spin[0].data(), spin[1].data(), spin[2].data()};
    const auto out_force = arrays_of(force);
    const auto out_torque = arrays_of(torque);
    CALL(math_engine_batch_projectile_load_f64, 0.0, &block, &properties, &balls, &out_force,
         &out_torque, statuses.data());
    ledger.add(force, torque, statuses);
}

} // namespace
} // namespace inertial

void run_inertial(Ledger& ledger, Numbers& numbers, const Context& context) {
    ReadyMade ready(ledger, numbers);
    math_engine_inertia_f64_t tensor = ready.body.inertia_kg_m2;
    if (numbers.chance(0.5)) {
        tensor = {numbers.positive(), numbers.positive(), numbers.positive(), 0, 0, 0};
    }
    inertial::Mass mass{};
    CALL(math_engine_mass_properties_f64_from_tensor, ready.body.mass_kg, &tensor, &mass);
    ledger.add(mass);

    const State state = draw_state(ledger, numbers);
    math_engine_vec3_f64_t force{};
    math_engine_vec3_f64_t torque{};
    CALL(math_engine_projectile_load_f64, 0.0, &state, &mass, &ready.projectile, &force, &torque);
    ledger.add(force, torque);
    CALL(math_engine_rigid_body_load_f64, 0.0, &state, &mass, &ready.body, &force, &torque);
    ledger.add(force, torque);

    math_engine_integrator_step_request_f64_t request;
    CALL(math_engine_integrator_step_request_f64_init,
         std::uint32_t{MATH_ENGINE_INERTIAL_SPLITTING_F64}, &request);
    request.requested_step_seconds = numbers.scale(-6, 0);
    math_engine_integrator_step_result_f64_t result;
    CALL(math_engine_integrator_step_result_f64_init, &result);
    State next{};
    CALL(math_engine_inertial_step_f64, FUNCTION(math_engine_projectile_load_f64),
         &ready.projectile, &mass, &state, &request, &context, &next, &result);
    ledger.add(next, result);
    CALL(math_engine_inertial_step_f64, FUNCTION(math_engine_rigid_body_load_f64), &ready.body,
         &mass, &state, &request, &context, &next, &result);
    ledger.add(next, result);
    inertial::run_swarm(ledger, numbers, context, mass, request, ready.projectile);
}

} // namespace verify::workload
