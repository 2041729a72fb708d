// The general solver's entry points: check, compute, commit.
#include "ode/array/call.hpp"
#include "ode/array/dense_output.hpp"
#include "ode/symplectic/coordinates.hpp"

using namespace math_engine;
using namespace math_engine::ode::array;

namespace {

constexpr Options radau_options = [] {
    Options options{};
    options.struct_size = sizeof options;
    options.struct_version = MATH_ENGINE_ODE_OPTIONS_F64_VERSION_1;
    options.method = MATH_ENGINE_ODE_RADAU_F64;
    return options;
}();

Status count_workspace(const Problem* problem, const Jacobian* jacobian, const Options* options,
                       std::size_t* out_count) {
    Shape shape;
    MATH_ENGINE_TRY(find_shape(problem, jacobian, options, shape));
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_count));
    *out_count = Workspace::count_for(shape);
    return ok;
}

Status solve_planned(const Problem* problem, const Jacobian* jacobian, const Plan& plan,
                     const Arguments& given, HostTraps traps) {
    MATH_ENGINE_TRY(check_pointer<"initial">(given.initial));
    MATH_ENGINE_TRY(check_pointer<"workspace">(given.workspace));
    MATH_ENGINE_REQUIRE(
        given.workspace_count >= Workspace::count_for(plan), WORKSPACE_TOO_SMALL,
        jacobian != nullptr
            ? "workspace_count must be at least what math_engine_ode_stiff_workspace_count_f64 "
              "gives"
            : "workspace_count must be at least what math_engine_ode_workspace_count_f64 gives");
    MATH_ENGINE_TRY(check_arguments(
        plan, given,
        {buffer<"problem">(problem),
         optional_buffer<"problem.events">(plan.events.data(), plan.event_count),
         optional_buffer<"problem.breakpoints">(plan.breakpoints.data(), plan.breakpoints.size()),
         optional_buffer<"jacobian">(jacobian)}));
    return solve_and_commit(plan, given.initial, given, traps);
}

Status solve(const Problem* problem, const Jacobian* jacobian, const Arguments& given) {
    const SuspendedTraps traps;
    Plan plan;
    MATH_ENGINE_TRY(check_context(given.context));
    MATH_ENGINE_TRY(
        make_plan(problem, jacobian, given.options, *given.context, given.outputs, plan));
    MATH_ENGINE_REQUIRE(
        !plan.method->splits, UNSUPPORTED,
        "options.method is symplectic; call math_engine_ode_solve_second_order_f64");
    return solve_planned(problem, jacobian, plan, given, traps);
}

} // namespace

Status math_engine_ode_workspace_count_f64(const Problem* problem, const Options* options,
                                           size_t* out_workspace_count) {
    return count_workspace(problem, nullptr, options, out_workspace_count);
}

Status math_engine_ode_stiff_workspace_count_f64(const Problem* problem, const Jacobian* jacobian,
                                                 const Options* options,
                                                 size_t* out_workspace_count) {
    return count_workspace(problem, jacobian, options != nullptr ? options : &radau_options,
                           out_workspace_count);
}

Status math_engine_ode_dense_count_f64(const Problem* problem, const Options* options,
                                       size_t step_count, size_t* out_dense_count) {
    // The dense output does not depend on the band, and a dense matrix might be refused.
    Jacobian diagonal = versioned<Jacobian>();
    diagonal.flags = MATH_ENGINE_ODE_JACOBIAN_BANDED;
    Shape shape;
    MATH_ENGINE_TRY(find_shape(problem, &diagonal, options, shape));
    return count_dense(shape, step_count, out_dense_count);
}

Status math_engine_ode_solve_f64(const Problem* problem, const double* initial,
                                 const Options* options, const Context* context, double* workspace,
                                 size_t workspace_count, Progress* progress, const Outputs* outputs,
                                 double* out_state, Result* out_result) {
    return solve(problem, nullptr,
                 {initial, options, context, workspace, workspace_count, progress, outputs,
                  out_state, out_result});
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
    MATH_ENGINE_TRY(make_plan(problem, nullptr, options, *context, outputs, plan));
    ode::symplectic::Coordinates coordinates{plan.state_count / 2, nullptr, plan.rate,
                                             plan.user_data};
    plan.coordinates = &coordinates;
    plan.rate = ode::symplectic::Coordinates::rate;
    plan.user_data = &coordinates;
    return solve_planned(problem, nullptr, plan,
                         {initial, options, context, workspace, workspace_count, progress, outputs,
                          out_state, out_result},
                         traps);
}

Status math_engine_ode_solve_stiff_f64(const Problem* problem, const Jacobian* jacobian,
                                       const double* initial, const Options* options,
                                       const Context* context, double* workspace,
                                       size_t workspace_count, Progress* progress,
                                       const Outputs* outputs, double* out_state,
                                       Result* out_result) {
    return solve(problem, jacobian,
                 {initial, options != nullptr ? options : &radau_options, context, workspace,
                  workspace_count, progress, outputs, out_state, out_result});
}

Status math_engine_ode_read_stiff_counts(const Progress* progress,
                                         math_engine_ode_stiff_counts_t* out_counts) {
    MATH_ENGINE_TRY(check_versioned<"progress">(progress));
    MATH_ENGINE_TRY(check_pointer<"out_counts">(out_counts));
    const ode::implicit::Counts counts = read_checkpoint(*progress).tally.implicit;
    *out_counts = {counts.steps, counts.changes, counts.jacobians, counts.factorisations};
    return ok;
}
