#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"

namespace bench {

Solver engine(std::uint32_t method, const Task& task) {
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    math_engine_integrator_step_request_f64_t request;
    math_engine_integrator_step_request_f64_init(method, &request);
    request.requested_step_seconds = task.duration / task.calls;
    math_engine_integrator_step_result_f64_t result;
    math_engine_integrator_step_result_f64_init(&result);

    return [=, workspace = std::vector<double>(260)](double tolerance) mutable {
        context.absolute_tolerance = context.relative_tolerance = tolerance;
        math_engine_motion_state_f64_t states[2] = {state_of(task.start)};
        std::uint64_t evaluations = 0;
        for (int i = 0; i < task.calls; ++i) {
            request.local_start_seconds = i * request.requested_step_seconds;
            if (math_engine_rigid_integrator_step_f64(
                    task.force.for_engine, nullptr, &states[i % 2], &request, &context,
                    workspace.data(), workspace.size(), &states[1 - i % 2],
                    &result) != MATH_ENGINE_STATUS_OK) {
                throw std::runtime_error(math_engine_last_error_message());
            }
            evaluations += result.evaluation_count;
        }
        return Answer{components_of(states[task.calls % 2]), evaluations};
    };
}

} // namespace bench
