// Every method of both steps, and the ready-made forces.
#include "verify/workload/ready_made.hpp"

namespace verify::workload {
namespace {

math_engine_status_t spring_ring(double time, const double* x, const double* v, size_t count,
                                 void* ledger, double* a) {
    for (size_t i = 0; i < count; ++i) {
        static_cast<Ledger*>(ledger)->add(time, x[i], v[i]);
        a[i] = x[(i + 1) % count] - 2 * x[i] - time * v[i];
    }
    return MATH_ENGINE_STATUS_OK;
}

math_engine_integrator_step_request_f64_t draw_request(Ledger& ledger, Numbers& numbers,
                                                       std::uint32_t method) {
    math_engine_integrator_step_request_f64_t request;
    CALL(math_engine_integrator_step_request_f64_init, method, &request);
    ledger.add(request);
    request.local_start_seconds = numbers.fraction();
    request.requested_step_seconds = numbers.scale(-6, -2);
    if (numbers.chance(0.25)) {
        request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
        request.event_boundary_local_seconds =
            request.local_start_seconds + numbers.fraction() * request.requested_step_seconds;
    }
    return request;
}

void run_second_order(Ledger& ledger, Numbers& numbers, const Context& context,
                      math_engine_integrator_step_result_f64_t& result) {
    constexpr size_t most = 37; // Long enough for whole vectors and a ragged end.
    std::array<std::array<double, most>, 3> in{}, out{};
    for (auto& array : in) {
        for (double& x : array) {
            x = numbers.any();
        }
    }
    const size_t count = 1 + numbers.index(most);
    for (std::uint32_t method = MATH_ENGINE_SECOND_ORDER_EXPLICIT_EULER_F64;
         method <= MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64; ++method) {
        const auto request = draw_request(ledger, numbers, method);
        std::array<double, 4 * most> workspace;
        size_t needed = 0;
        CALL(math_engine_second_order_workspace_count_f64, method, count, &needed);
        ledger.add(std::uint64_t{needed});
        CALL(math_engine_second_order_step_f64, spring_ring, &ledger, in[0].data(), in[1].data(),
             in[2].data(), count, &request, &context, workspace.data(), workspace.size(),
             out[0].data(), out[1].data(), out[2].data(), &result);
        ledger.add(out, result);
    }
}

void run_rigid(Ledger& ledger, Numbers& numbers, const Context& context,
               math_engine_integrator_step_result_f64_t& result) {
    const State state = draw_state(ledger, numbers);
    ReadyMade forces(ledger, numbers);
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
        CALL(math_engine_rigid_integrator_step_f64, forces.function(ledger), forces.user_data(),
             &state, &request, &context, workspace.data(), workspace.size(), &next, &result);
        ledger.add(next, result);
    }
}

} // namespace

void run_steps(Ledger& ledger, Numbers& numbers, const Context& context) {
    math_engine_integrator_step_result_f64_t result;
    CALL(math_engine_integrator_step_result_f64_init, &result);
    ledger.add(result);
    run_second_order(ledger, numbers, context, result);
    run_rigid(ledger, numbers, context, result);
}

} // namespace verify::workload
