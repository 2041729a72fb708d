// The entry points that hand a model to the general solver.
#include "model/solve.hpp"

#include "core/float_environment.hpp"
#include "ode/array/call.hpp"
#include "ode/array/dense_output.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

array::Shape shape_of(const Problem& problem, const array::Method* method) {
    const Tape& tape = problem.tape;
    return {method, problem.width() + System::hidden_count(tape), System::event_count(tape),
            problem.width(), tape.event_count};
}

Status count_workspace(const ProblemArgument* argument, const array::Options* options,
                       std::size_t* out_count) {
    Problem problem;
    array::Shape shape{};
    MATH_ENGINE_TRY(find_shape(argument, options, problem, shape));
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_count));
    *out_count = solver_count(problem, shape) + system_count(problem);
    return ok;
}

Status count_dense(const ProblemArgument* argument, const array::Options* options,
                   std::size_t step_count, std::size_t* out_count) {
    Problem problem;
    array::Shape shape{};
    MATH_ENGINE_TRY(find_shape(argument, options, problem, shape));
    return array::count_dense(shape, step_count, out_count);
}

Status solve(const ProblemArgument* argument, const array::Arguments* arguments) {
    const array::Arguments& given = *arguments;
    Problem problem;
    array::Plan plan{};
    MATH_ENGINE_TRY(plan_run(argument, given.options, given.context, given.outputs, problem, plan));
    const std::size_t solver_part = solver_count(problem, plan);
    MATH_ENGINE_TRY(check_workspace(given.workspace, given.workspace_count,
                                    solver_part + system_count(problem)));
    MATH_ENGINE_TRY(array::check_arguments(plan, given, buffers_of(argument)));

    Allotment memory(given.workspace + solver_part);
    System system(problem, memory);
    SecondOrder form(problem, memory);
    MATH_ENGINE_TRY(attach(system, form, plan));
    MATH_ENGINE_TRY(system.begin(plan.interval.start, plan.interval.direction, given.initial));
    return array::solve_and_commit(plan, system.initial, given, {});
}

} // namespace

Status find_shape(const ProblemArgument* argument, const array::Options* options, Problem& problem,
                  array::Shape& shape) {
    MATH_ENGINE_TRY(open_problem(argument, problem));
    const array::Method* method = nullptr;
    MATH_ENGINE_TRY(array::choose_method(options, MATH_ENGINE_ODE_TAYLOR_F64, method));
    shape = shape_of(problem, array::for_model(method));
    const Tape& tape = problem.tape;
    const ode::implicit::Band band{tape.state_count, tape.lower_bandwidth, tape.upper_bandwidth};
    return array::set_pattern({band, ode::implicit::Storage::smallest(band)}, shape);
}

std::size_t solver_count(const Problem& problem, const array::Shape& shape) {
    return std::max(array::Workspace::count_for(shape), solver_workspace_count(problem));
}

std::size_t system_count(const Problem& problem) {
    Allotment counted(nullptr);
    const System system(problem, counted);
    const SecondOrder form(problem, counted);
    return counted.count;
}

Status plan_run(const ProblemArgument* argument, const array::Options* options,
                const Context* context, const array::Outputs* outputs, Problem& problem,
                array::Plan& plan) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(find_shape(argument, options, problem, plan));
    MATH_ENGINE_TRY(array::check_interval(argument->start_time, argument->end_time, plan.interval));
    return array::plan_run(options, *context, outputs, plan);
}

Status attach(System& system, SecondOrder& form, array::Plan& plan) {
    if (plan.method->splits) {
        MATH_ENGINE_TRY(form.find(nullptr));
        plan.coordinates = &form.coordinates;
    }
    plan.system = &system;
    plan.rate = System::rate;
    plan.user_data = &system;
    plan.events = {system.events, plan.event_count};
    return ok;
}

std::size_t solver_workspace_count(const Problem& problem) {
    return array::Workspace::count_for(
        shape_of(problem, array::find_method(MATH_ENGINE_ODE_TAYLOR_F64)));
}

std::size_t workspace_count_of(const Problem& problem) {
    return solver_workspace_count(problem) + system_count(problem);
}

} // namespace math_engine::model

using namespace math_engine;
using namespace math_engine::model;

Status math_engine_model_workspace_count_f64(const ProblemArgument* problem,
                                             const array::Options* options,
                                             size_t* out_workspace_count) {
    return with_default_arithmetic<count_workspace>(problem, options, out_workspace_count);
}

Status math_engine_model_dense_count_f64(const ProblemArgument* problem,
                                         const array::Options* options, size_t step_count,
                                         size_t* out_dense_count) {
    return with_default_arithmetic<count_dense>(problem, options, step_count, out_dense_count);
}

Status math_engine_model_solve_f64(const ProblemArgument* problem, const double* initial,
                                   const array::Options* options, const Context* context,
                                   double* workspace, size_t workspace_count,
                                   array::Progress* progress, const array::Outputs* outputs,
                                   double* out_state, array::Result* out_result) {
    const array::Arguments arguments{initial,  options, context,   workspace, workspace_count,
                                     progress, outputs, out_state, out_result};
    return with_default_arithmetic<model::solve>(problem, &arguments);
}
