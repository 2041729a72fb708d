// Estimates of the global error at every angle, which an honest force would take long to reach.
#include "verify/workload/workload.hpp"

namespace verify::workload {
namespace {

/// No force until time returns to the start, and then a steady one.
struct FickleForce {
    Ledger& ledger;
    math_engine_vec3_f64_t push;
    int starts = 0;

    static math_engine_status_t accelerate(double time, const State* state, void* force,
                                           math_engine_vec3_f64_t* out_linear,
                                           math_engine_vec3_f64_t* out_angular) {
        FickleForce& self = *static_cast<FickleForce*>(force);
        self.ledger.add(time, *state);
        self.starts += time == 0 ? 1 : 0;
        *out_linear = *out_angular = self.starts > 1 ? self.push : math_engine_vec3_f64_t{};
        return MATH_ENGINE_STATUS_OK;
    }
};

} // namespace

void run_rerun(Ledger& ledger, Numbers& numbers, const Context& context) {
    numbers.keep_everyday();
    State initial = draw_state(ledger, numbers);
    initial.angular_velocity_radps = {};
    FickleForce force{ledger, numbers.vector()};
    math_engine_trajectory_request_f64_t request;
    CALL(math_engine_trajectory_request_f64_init,
         MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64, &request);
    request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    request.local_end_seconds = 1;
    math_engine_trajectory_result_f64_t result;
    CALL(math_engine_trajectory_result_f64_init, &result);
    std::array<double, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64> workspace;
    State end{};
    CALL(math_engine_trajectory_integrate_f64, FickleForce::accelerate, &force, &initial, &request,
         &context, workspace.data(), workspace.size(), nullptr, nullptr, &end, &result);
    ledger.add(result);
}

} // namespace verify::workload
