#include "tests/determinism/workload.hpp"

#include <array>

namespace workload {
namespace {

using State = math_engine_motion_state_f64_t;

/// Both ready-made forces, one of which is picked to drive a step.
struct Forces {
    static constexpr double airspeeds[] = {0.5, 2, 9};
    static constexpr double spin_ratios[] = {0.1, 3};
    static constexpr math_engine_aerodynamic_coefficients_f64_t entries[] = {
        {0.5, 0.1, 0.2},  {0.6, 0.3, 0.1}, {0.4, 0.1, 0.3},
        {0.5, 0.2, -0.1}, {0.2, 0, 0.4},   {0.3, 0.3, 0}};
    static constexpr math_engine_aerodynamic_table_f64_t table{airspeeds, 3, spin_ratios, 2,
                                                               entries};

    math_engine_projectile_f64_t projectile;
    math_engine_rigid_body_f64_t body;
    bool use_projectile;

    Forces(Ledger& ledger, Numbers& numbers) : use_projectile(numbers.chance(0.5)) {
        CALL(math_engine_projectile_f64_init, frame, &projectile);
        ledger.add(projectile);
        projectile.gravity_mps2 = numbers.vector();
        projectile.wind_mps = numbers.vector();
        if (numbers.chance(0.5)) {
            projectile.lift_reference_direction = numbers.vector();
        }
        projectile.fluid_density_kg_per_m3 = 1.2;
        projectile.reference_area_m2 = numbers.uniform();
        projectile.characteristic_length_m = numbers.uniform();
        projectile.mass_kg = numbers.uniform(1, 9);
        projectile.spin_decay_per_second = numbers.uniform();
        projectile.coefficients = numbers.pick(entries);
        projectile.coefficients_table = numbers.chance(0.5) ? &table : nullptr;
        CALL(math_engine_projectile_f64_validate, &projectile);

        CALL(math_engine_rigid_body_f64_init, frame, &body);
        ledger.add(body);
        body.gravity_mps2 = numbers.vector();
        body.body_force_n = numbers.vector();
        body.body_torque_nm = numbers.vector();
        body.mass_kg = numbers.uniform(1, 9);
        body.inertia_kg_m2 = {numbers.uniform(2, 3), 3, 4, numbers.uniform(), -0.3, 0.2};
        CALL(math_engine_rigid_body_f64_validate, &body);
    }

    math_engine_rigid_acceleration_f64_fn function() const {
        return use_projectile ? math_engine_projectile_acceleration_f64
                              : math_engine_rigid_body_acceleration_f64;
    }

    void* user_data() { return use_projectile ? static_cast<void*>(&projectile) : &body; }
};

math_engine_status_t spring_ring(double time, const double* x, const double* v, size_t count, void*,
                                 double* a) {
    for (size_t i = 0; i < count; ++i) {
        a[i] = x[(i + 1) % count] - 2 * x[i] - time * v[i];
    }
    return MATH_ENGINE_STATUS_OK;
}

math_engine_status_t height(double time, const State* state, void*, double* out_value) {
    *out_value = state->position_m.z + 30 * (time - 0.2);
    return MATH_ENGINE_STATUS_OK;
}

math_engine_integrator_step_request_f64_t draw_request(Ledger& ledger, Numbers& numbers,
                                                       std::uint32_t method) {
    math_engine_integrator_step_request_f64_t request;
    CALL(math_engine_integrator_step_request_f64_init, method, &request);
    ledger.add(request);
    request.local_start_seconds = numbers.uniform();
    request.requested_step_seconds = numbers.uniform(0, 0.2);
    if (numbers.chance(0.25)) {
        request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
        request.event_boundary_local_seconds =
            request.local_start_seconds + numbers.uniform() * request.requested_step_seconds;
    }
    return request;
}

void run_second_order(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context,
                      math_engine_integrator_step_result_f64_t& result) {
    constexpr size_t most = 37; // Long enough for whole vectors and a ragged end.
    std::array<std::array<double, most>, 3> in{}, out{};
    for (auto& array : in) {
        for (double& x : array) {
            x = numbers.any();
        }
    }
    const size_t count = 1 + numbers.below(most);
    for (std::uint32_t method = MATH_ENGINE_SECOND_ORDER_EXPLICIT_EULER_F64;
         method <= MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64; ++method) {
        const auto request = draw_request(ledger, numbers, method);
        std::array<double, 4 * most> workspace;
        size_t needed = 0;
        CALL(math_engine_second_order_workspace_count_f64, method, count, &needed);
        ledger.add(std::uint64_t{needed});
        CALL(math_engine_second_order_step_f64, spring_ring, nullptr, in[0].data(), in[1].data(),
             in[2].data(), count, &request, &context, workspace.data(), workspace.size(),
             out[0].data(), out[1].data(), out[2].data(), &result);
        ledger.add(out, result);
    }
}

void run_rigid(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context,
               math_engine_integrator_step_result_f64_t& result) {
    const State state = draw_state(ledger, numbers);
    Forces forces(ledger, numbers);
    math_engine_vec3_f64_t linear{}, angular{};
    CALL(math_engine_projectile_acceleration_f64, 0.0, &state, &forces.projectile, &linear,
         &angular);
    ledger.add(linear, angular);
    CALL(math_engine_rigid_body_acceleration_f64, 0.0, &state, &forces.body, &linear, &angular);
    ledger.add(linear, angular);

    std::uint32_t chosen = 0;
    CALL(math_engine_rigid_integrator_default_method_f64, &context, &chosen);
    ledger.add(chosen);
    for (std::uint32_t method = MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64;
         method <= MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64; ++method) {
        const auto request = draw_request(ledger, numbers, method);
        std::array<double, 1024> workspace;
        size_t needed = 0;
        CALL(math_engine_rigid_integrator_workspace_count_f64, method, &needed);
        ledger.add(std::uint64_t{needed});
        State next{};
        CALL(math_engine_rigid_integrator_step_f64, forces.function(), forces.user_data(), &state,
             &request, &context, workspace.data(), workspace.size(), &next, &result);
        ledger.add(next, result);
    }
}

} // namespace

void run_steps(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context) {
    math_engine_integrator_step_result_f64_t result;
    CALL(math_engine_integrator_step_result_f64_init, &result);
    ledger.add(result);
    run_second_order(ledger, numbers, context, result);
    run_rigid(ledger, numbers, context, result);
}

void run_trajectory(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context) {
    const State state = draw_state(ledger, numbers);
    Forces forces(ledger, numbers);
    math_engine_stop_condition_f64_t stop;
    CALL(math_engine_stop_condition_f64_init, height, nullptr,
         std::uint32_t{MATH_ENGINE_STOP_EITHER}, &stop);
    ledger.add(stop.direction, stop.surface_tolerance);

    const std::uint32_t method =
        numbers.pick(std::array{MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64,
                                MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64});
    math_engine_trajectory_request_f64_t request;
    CALL(math_engine_trajectory_request_f64_init, method, &request);
    ledger.add(request.method, request.flags, request.absolute_tolerances);
    constexpr std::array times{0.0, 0.01, 0.07, 0.19, 0.3};
    request.flags = numbers.chance(0.5) ? MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR : 0;
    request.local_end_seconds = times.back();
    request.sample_times_seconds = times.data();
    request.sample_count = times.size();
    request.stop_conditions = &stop;
    request.stop_condition_count = numbers.below(2);

    math_engine_trajectory_progress_f64_t progress;
    CALL(math_engine_trajectory_progress_f64_init, &progress);
    ledger.add(progress);
    math_engine_trajectory_result_f64_t result;
    CALL(math_engine_trajectory_result_f64_init, &result);
    ledger.add(result);

    std::array<double, 1024> workspace;
    size_t needed = 0;
    CALL(math_engine_trajectory_workspace_count_f64, method, &needed);
    ledger.add(std::uint64_t{needed});
    std::array<State, times.size()> samples{};
    State end{};
    math_engine_status_t status = MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
    for (int call = 0; call < 3 && status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED; ++call) {
        status = CALL(math_engine_trajectory_integrate_f64, forces.function(), forces.user_data(),
                      &state, &request, &context, workspace.data(), workspace.size(), &progress,
                      samples.data(), &end, &result);
        ledger.add(samples, end, result, progress.state, progress.next_step_seconds);
    }
}

} // namespace workload
