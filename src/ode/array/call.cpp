#include "ode/array/call.hpp"

#include "ode/array/dense_output.hpp"
#include "ode/array/solver.hpp"

#include <algorithm>

namespace math_engine::ode::array {
namespace {

std::uint32_t last_method(const Method& method, const Tally& tally) {
    if (method.implicit != Implicit::where_stiff) {
        return method.id;
    }
    return tally.implicit.order != 0 ? MATH_ENGINE_ODE_RADAU_F64
           : method.takes_series     ? MATH_ENGINE_ODE_TAYLOR_F64
                                     : MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64;
}

} // namespace

Result result_of(const Plan& plan, const Checkpoint& checkpoint) {
    const SolverState& run = checkpoint.run;
    auto result = versioned<Result>();
    const Tally& tally = checkpoint.tally;
    result.method = last_method(*plan.method, tally);
    const std::uint64_t varying_order = std::max(tally.series_order, tally.implicit.order);
    result.method_order = varying_order != 0 ? static_cast<std::uint32_t>(varying_order)
                                             : static_cast<std::uint32_t>(plan.method->order);
    result.accepted_step_count = run.stepping.accepted;
    result.rejected_step_count = run.stepping.rejected;
    result.evaluation_count = checkpoint.evaluations;
    result.event_count = run.events;
    result.sample_count = static_cast<std::size_t>(tally.samples_written);
    result.dense_count = dense_count(plan, run.stepping.accepted);
    result.end_time = run.time;
    result.maximum_local_error_norm = run.stepping.largest_error;
    if (run.stopped != 0) {
        result.flags |= MATH_ENGINE_ODE_STOPPED;
        result.stop_index = static_cast<std::uint32_t>(run.stopped - 1);
    }
    if (tally.implicit.changes != 0) {
        result.flags |= MATH_ENGINE_ODE_FOUND_STIFF;
    }
    if (checkpoint.rerunning != 0) {
        result.flags |= MATH_ENGINE_ODE_GLOBAL_ERROR_ESTIMATED;
        result.end_time_error = math_engine::abs(run.time - checkpoint.rerun.time);
    }
    return result;
}

void commit(const Plan& plan, const Workspace& workspace, const Checkpoint& checkpoint,
            double* out_state, Result* out_result) {
    double* const global_error = plan.outputs.global_error;
    std::copy_n(workspace.answer, plan.shown_count, out_state);
    for (std::size_t i = 0; i < plan.shown_count && global_error != nullptr; ++i) {
        global_error[i] = min(abs(workspace.answer[i] - workspace.state[i]), DBL_MAX);
    }
    if (out_result != nullptr) {
        *out_result = result_of(plan, checkpoint);
    }
}

Status check_arguments(const Plan& plan, const Arguments& given,
                       const std::array<ListedBuffer, 4>& problem) {
    const auto [initial, options, context, workspace, workspace_count, progress, outputs, out_state,
                out_result] = given;
    const std::size_t count = plan.shown_count;
    MATH_ENGINE_REQUIRE(initial == nullptr || is_finite(initial, count), NON_FINITE,
                        "initial must be finite");
    MATH_ENGINE_TRY(progress == nullptr ? ok : check_versioned<"progress">(progress));
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(out_result == nullptr ? ok : check_versioned<"out_result">(out_result));
    const Outputs& wanted = plan.outputs;
    return check_disjoint(
        {problem[0], problem[1], problem[2], problem[3],
         optional_buffer<"initial">(initial != out_state ? initial : nullptr, count),
         optional_buffer<"options">(options), buffer<"context">(context),
         optional_buffer<"outputs">(outputs),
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
         buffer<"out_state">(out_state, count), optional_buffer<"out_result">(out_result)});
}

Status solve_and_commit(const Plan& plan, const double* initial, const Arguments& given,
                        HostTraps traps) {
    Budget budget(*given.context, traps);
    const Call call{plan, initial, {plan, given.workspace}, budget};
    Checkpoint checkpoint;
    MATH_ENGINE_TRY(load_checkpoint(given.progress, call, checkpoint));
    const Status status = solve(call, checkpoint);
    checkpoint.evaluations += budget.spent();

    if (given.progress != nullptr) {
        save_checkpoint(checkpoint, status == ok, call, *given.progress);
    }
    MATH_ENGINE_TRY(status);
    commit(plan, call.workspace, checkpoint, given.out_state, given.out_result);
    return ok;
}

} // namespace math_engine::ode::array
