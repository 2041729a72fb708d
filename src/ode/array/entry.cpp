// The general solver's entry points: check, compute, commit.
#include "core/disjoint.hpp"
#include "ode/array/dense_output.hpp"
#include "ode/array/solver.hpp"

#include <algorithm>

using namespace math_engine;
using namespace math_engine::ode::array;

namespace {

using Result = math_engine_ode_result_f64_t;

Result result_of(const Plan& plan, const Checkpoint& checkpoint) {
    const SolverState& run = checkpoint.run;
    auto result = versioned<Result>();
    result.method = plan.method->id;
    result.method_order = static_cast<std::uint32_t>(plan.method->order);
    result.accepted_step_count = run.stepping.accepted;
    result.rejected_step_count = run.stepping.rejected;
    result.evaluation_count = checkpoint.evaluations;
    result.event_count = run.events;
    result.sample_count = checkpoint.samples_written;
    result.dense_count = dense_count(plan, run.stepping.accepted);
    result.end_time = run.time;
    result.maximum_local_error_norm = run.stepping.largest_error;
    if (run.stopped != 0) {
        result.flags |= MATH_ENGINE_ODE_STOPPED;
        result.stop_index = static_cast<std::uint32_t>(run.stopped - 1);
    }
    if (checkpoint.rerunning != 0) {
        result.flags |= MATH_ENGINE_ODE_GLOBAL_ERROR_ESTIMATED;
        result.end_time_error = math_engine::abs(run.time - checkpoint.rerun.time);
    }
    return result;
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
    MATH_ENGINE_TRY(check_pointer<"out_dense_count">(out_dense_count));
    const DenseLayout layout = DenseLayout::of(shape);
    MATH_ENGINE_REQUIRE(step_count <= layout.steps_within(SIZE_MAX / sizeof(double)), INVALID_SIZE,
                        "step_count is more than any array of dense output can hold");
    *out_dense_count = layout.count(step_count);
    return ok;
}

Status math_engine_ode_solve_f64(const Problem* problem, const double* initial,
                                 const Options* options, const Context* context, double* workspace,
                                 size_t workspace_count, Progress* progress, const Outputs* outputs,
                                 double* out_state, Result* out_result) {
    const SuspendedTraps traps;
    Plan plan;
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(make_plan(problem, options, *context, outputs, plan));
    const std::size_t count = plan.state_count;
    MATH_ENGINE_TRY(check_pointer<"initial">(initial));
    MATH_ENGINE_REQUIRE(is_finite(initial, count), NON_FINITE, "initial must be finite");
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        workspace_count >= Workspace::count_for(plan), WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_ode_workspace_count_f64 gives");
    MATH_ENGINE_TRY(progress == nullptr ? ok : check_versioned<"progress">(progress));
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(out_result == nullptr ? ok : check_versioned<"out_result">(out_result));
    const Outputs& wanted = plan.outputs;
    MATH_ENGINE_TRY(check_disjoint(
        {buffer<"problem">(problem),
         optional_buffer<"initial">(initial != out_state ? initial : nullptr, count),
         optional_buffer<"options">(options), buffer<"context">(context),
         optional_buffer<"outputs">(outputs),
         optional_buffer<"problem.events">(plan.events.data(), plan.event_count),
         optional_buffer<"problem.breakpoints">(plan.breakpoints.data(), plan.breakpoints.size()),
         optional_buffer<"options.absolute_tolerances">(plan.absolute.each, count),
         optional_buffer<"options.relative_tolerances">(plan.relative.each, count),
         optional_buffer<"outputs.sample_times">(wanted.sample_times, wanted.sample_count)},
        {buffer<"workspace">(workspace, workspace_count), optional_buffer<"progress">(progress),
         optional_buffer<"outputs.samples">(wanted.samples, wanted.sample_count * count),
         optional_buffer<"outputs.event_records">(wanted.event_records, wanted.event_capacity),
         optional_buffer<"outputs.event_states">(wanted.event_states,
                                                 wanted.event_capacity * count),
         optional_buffer<"outputs.dense">(wanted.dense, wanted.dense_capacity),
         optional_buffer<"outputs.global_error">(wanted.global_error, count),
         buffer<"out_state">(out_state, count), optional_buffer<"out_result">(out_result)}));

    Budget budget(*context, traps);
    const Call call{plan, initial, {plan, workspace}, budget};
    Checkpoint checkpoint;
    MATH_ENGINE_TRY(load_checkpoint(progress, call, checkpoint));
    const Status status = solve(call, checkpoint);
    checkpoint.evaluations += budget.spent();

    if (progress != nullptr) {
        save_checkpoint(checkpoint, status == ok, call, *progress);
    }
    MATH_ENGINE_TRY(status);
    const double* const answer = call.workspace.answer;
    std::copy_n(answer, count, out_state);
    for (std::size_t i = 0; i < count && wanted.global_error != nullptr; ++i) {
        wanted.global_error[i] =
            min(math_engine::abs(answer[i] - call.workspace.state[i]), DBL_MAX);
    }
    if (out_result != nullptr) {
        *out_result = result_of(plan, checkpoint);
    }
    return ok;
}
