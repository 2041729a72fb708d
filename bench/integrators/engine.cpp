#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"

namespace bench {

Solver rigid_step(std::uint32_t method, const Task& task) {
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

Solver general_solver(std::uint32_t method, const Task& task) {
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    context.max_evaluations = 100'000'000;
    math_engine_ode_problem_f64_t problem;
    math_engine_ode_problem_f64_init(task.force.for_general_solver, nullptr, task.start.size(), 0,
                                     task.duration, &problem);
    math_engine_ode_options_f64_t options;
    math_engine_ode_options_f64_init(method, &options);
    options.longest_step = task.longest_step;
    math_engine_ode_result_f64_t result;
    math_engine_ode_result_f64_init(&result);
    std::size_t count = 0;
    math_engine_ode_workspace_count_f64(&problem, &options, &count);

    return [=, workspace = std::vector<double>(count)](double tolerance) mutable {
        context.absolute_tolerance = context.relative_tolerance = tolerance;
        Answer answer{task.start, 0};
        if (math_engine_ode_solve_f64(&problem, answer.end.data(), &options, &context,
                                      workspace.data(), workspace.size(), nullptr, nullptr,
                                      answer.end.data(), &result) != MATH_ENGINE_STATUS_OK) {
            throw std::runtime_error(math_engine_last_error_message());
        }
        answer.evaluations = result.evaluation_count;
        return answer;
    };
}

} // namespace bench
