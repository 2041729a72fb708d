// The general solver's entry points: check, compute, commit.
#include "ode/array/call.hpp"
#include "ode/array/dense_output.hpp"

using namespace math_engine;
using namespace math_engine::ode::array;

Status math_engine_ode_workspace_count_f64(const Problem* problem, const Options* options,
                                           size_t* out_workspace_count) {
    Shape shape;
    MATH_ENGINE_TRY(find_shape(problem, options, shape));
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_workspace_count));
    *out_workspace_count = Workspace::count_for(shape);
    return ok;
}

Status math_engine_ode_dense_count_f64(const Problem* problem, const Options* options,
                                       size_t step_count, size_t* out_dense_count) {
    Shape shape;
    MATH_ENGINE_TRY(find_shape(problem, options, shape));
    return count_dense(shape, step_count, out_dense_count);
}

Status math_engine_ode_solve_f64(const Problem* problem, const double* initial,
                                 const Options* options, const Context* context, double* workspace,
                                 size_t workspace_count, Progress* progress, const Outputs* outputs,
                                 double* out_state, Result* out_result) {
    const SuspendedTraps traps;
    Plan plan;
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(make_plan(problem, options, *context, outputs, plan));
    MATH_ENGINE_TRY(check_pointer<"initial">(initial));
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        workspace_count >= Workspace::count_for(plan), WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_ode_workspace_count_f64 gives");
    const Arguments given{initial,  options, context,   workspace, workspace_count,
                          progress, outputs, out_state, out_result};
    MATH_ENGINE_TRY(check_arguments(
        plan, given,
        {buffer<"problem">(problem),
         optional_buffer<"problem.events">(plan.events.data(), plan.event_count),
         optional_buffer<"problem.breakpoints">(plan.breakpoints.data(), plan.breakpoints.size()),
         Buffer<"">{}}));
    return solve_and_commit(plan, initial, given, traps);
}
