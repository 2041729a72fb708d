// The symplectic methods, on callbacks and on models, and velocity Verlet in substeps.
#include "verify/workload/workload.hpp"

#include <algorithm>

namespace verify::workload {
namespace {

constexpr std::size_t most_masses = 19; // Whole vectors and a ragged end.
using Phase = std::array<double, 2 * most_masses>;

math_engine_status_t pull_masses(double time, const double* x, size_t count, void* ledger,
                                 double* a) {
    for (size_t i = 0; i < count; ++i) {
        static_cast<Ledger*>(ledger)->add(time, x[i]);
        a[i] = x[(i + 1) % count] - x[i] * (2 + x[i] * x[i] / 16) + time;
    }
    return MATH_ENGINE_STATUS_OK;
}

void leap(Ledger& ledger, Numbers& numbers, const Context& context, const Phase& start,
          std::size_t count) {
    const auto acceleration = [](double time, const double* x, const double* v, size_t size,
                                 void* its_ledger, double* a) {
        static_cast<Ledger*>(its_ledger)->add(v[0]);
        return pull_masses(time, x, size, its_ledger, a);
    };
    math_engine_integrator_step_request_f64_t request;
    CALL(math_engine_integrator_step_request_f64_init,
         std::uint32_t{MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64}, &request);
    request.local_start_seconds = numbers.fraction();
    request.requested_step_seconds = numbers.scale(-4, 0);
    math_engine_integrator_step_result_f64_t result;
    CALL(math_engine_integrator_step_result_f64_init, &result);
    std::array<double, 4 * most_masses> workspace;
    Phase end{};
    CALL(math_engine_second_order_substeps_f64, +acceleration, &ledger, start.data(), &start[count],
         count, &request, std::size_t{1} + numbers.index(12), &context, workspace.data(),
         workspace.size(), end.data(), &end[count], &result);
    ledger.add(end, result);
}

/// Solves in two calls, with a sample and the global error.
template <class Solve>
void solve_and_resume(Ledger& ledger, Context context, double sample_time, const Solve& solve) {
    Phase sample{}, error{}, end{};
    math_engine_ode_outputs_f64_t outputs;
    CALL(math_engine_ode_outputs_f64_init, &outputs);
    outputs.sample_times = &sample_time;
    outputs.sample_count = 1;
    outputs.samples = sample.data();
    outputs.global_error = error.data();
    math_engine_ode_progress_f64_t progress;
    CALL(math_engine_ode_progress_f64_init, &progress);
    math_engine_ode_result_f64_t result;
    CALL(math_engine_ode_result_f64_init, &result);
    for (const std::uint64_t budget : {50U, 1000U}) {
        context.max_evaluations = budget;
        solve(&context, &progress, &outputs, end.data(), &result);
        ledger.add(sample, error, end, result, progress.time);
    }
}

void solve_masses(Ledger& ledger, Numbers& numbers, const Context& shared,
                  const math_engine_ode_options_f64_t& options, const Phase& start,
                  std::size_t count) {
    math_engine_ode_problem_f64_t problem;
    CALL(math_engine_ode_problem_f64_init, pull_masses, &ledger, 2 * count, 0.0, numbers.sign(),
         &problem);
    std::vector<double> workspace(MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(2 * count, 0));
    solve_and_resume(ledger, shared, problem.end_time * numbers.fraction(),
                     [&](const Context* context, auto... outputs) {
                         CALL(math_engine_ode_solve_second_order_f64, &problem, start.data(),
                              &options, context, workspace.data(), workspace.size(), outputs...);
                     });
}

void solve_text(Ledger& ledger, Numbers& numbers, const Context& shared,
                const math_engine_ode_options_f64_t& options, const Phase& start) {
    const std::string text =
        std::string("par k=3\nv' = -k*sin(x) + abs(y)\ny'' = x\nx' = v\n@ total=1\n") +
        numbers.pick(std::array{"", "", "global -1 x {v = -v}", "w'' = v", "z' = x"});
    std::vector<std::uint64_t> model(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()));
    std::size_t count = 0;
    QUERY(math_engine_model_compile, text.data(), text.size(), model.data(), model.size(), nullptr,
          &count);
    math_engine_model_problem_f64_t problem;
    QUERY(math_engine_model_problem_f64_init, model.data(), count, &problem);
    const std::size_t parameter = 4;
    problem.sensitivities = &parameter;
    problem.sensitivity_count = numbers.index(2);
    QUERY(math_engine_model_workspace_count_f64, &problem, &options, &count);
    std::vector<double> workspace(count);
    math_engine_model_diagnostic_t diagnostic;
    QUERY(math_engine_model_diagnostic_init, &diagnostic);
    QUERY(math_engine_model_check_second_order_f64, &problem, workspace.data(), workspace.size(),
          &diagnostic);
    ledger.add(diagnostic);
    solve_and_resume(ledger, shared, numbers.fraction(),
                     [&](const Context* context, auto... outputs) {
                         QUERY(math_engine_model_solve_f64, &problem, start.data(), &options,
                               context, workspace.data(), workspace.size(), outputs...);
                     });
}

} // namespace

void run_orbits(Ledger& ledger, Numbers& numbers, const Context& context) {
    if (numbers.chance(0.8)) {
        numbers.keep_everyday();
    }
    Phase start;
    std::generate(start.begin(), start.end(), [&] { return numbers.any() / 4; });
    const std::size_t count = 1 + numbers.index(most_masses);
    math_engine_ode_options_f64_t options;
    CALL(math_engine_ode_options_f64_init,
         static_cast<std::uint32_t>(
             numbers.integer(MATH_ENGINE_ODE_SYMPLECTIC_4_F64, MATH_ENGINE_ODE_SYMPLECTIC_8_F64)),
         &options);
    options.fixed_step = numbers.scale(-3, -2);
    leap(ledger, numbers, context, start, count);
    solve_masses(ledger, numbers, context, options, start, count);
    solve_text(ledger, numbers, context, options, start);
}

} // namespace verify::workload
