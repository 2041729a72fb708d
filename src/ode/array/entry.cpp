// The general solver's entry points: check, compute, commit.
#include "ode/array/call.hpp"
#include "ode/array/dense_output.hpp"
#include "ode/symplectic/coordinates.hpp"

using namespace math_engine;
using namespace math_engine::ode::array;

namespace {

Status solve_planned(const Problem* problem, const Plan& plan, const Arguments& given,
                     HostTraps traps) {
    MATH_ENGINE_TRY(check_pointer<"initial">(given.initial));
    MATH_ENGINE_TRY(check_pointer<"workspace">(given.workspace));
    MATH_ENGINE_REQUIRE(
        given.workspace_count >= Workspace::count_for(plan), WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_ode_workspace_count_f64 gives");
    MATH_ENGINE_TRY(check_arguments(
        plan, given,
        {buffer<"problem">(problem),
         optional_buffer<"problem.events">(plan.events.data(), plan.event_count),
         optional_buffer<"problem.breakpoints">(plan.breakpoints.data(), plan.breakpoints.size()),
         Buffer<"">{}}));
    return solve_and_commit(plan, given.initial, given, traps);
}

} // namespace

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
    MATH_ENGINE_REQUIRE(
        !plan.method->splits, UNSUPPORTED,
        "options.method is symplectic; call math_engine_ode_solve_second_order_f64");
    return solve_planned(problem, plan,
                         {initial, options, context, workspace, workspace_count, progress, outputs,
                          out_state, out_result},
                         traps);
}

Status math_engine_ode_solve_second_order_f64(const Problem* problem, const double* initial,
                                              const Options* options, const Context* context,
                                              double* workspace, size_t workspace_count,
                                              Progress* progress, const Outputs* outputs,
                                              double* out_state, Result* out_result) {
    const SuspendedTraps traps;
    Plan plan;
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_versioned<"problem">(problem));
    MATH_ENGINE_REQUIRE(problem->state_count % 2 == 0, INVALID_SIZE,
                        "problem.state_count must be even: the positions and their velocities");
    MATH_ENGINE_TRY(make_plan(problem, options, *context, outputs, plan));
    ode::symplectic::Coordinates coordinates{plan.state_count / 2, nullptr, plan.rate,
                                             plan.user_data};
    plan.coordinates = &coordinates;
    plan.rate = ode::symplectic::Coordinates::rate;
    plan.user_data = &coordinates;
    return solve_planned(problem, plan,
                         {initial, options, context, workspace, workspace_count, progress, outputs,
                          out_state, out_result},
                         traps);
}
