// What the solver's entry points share, once they have a plan: the other checks, and the run.
#pragma once

#include "core/disjoint.hpp"
#include "ode/array/progress.hpp"

#include <array>

namespace math_engine::ode::array {

using Result = math_engine_ode_result_f64_t;

/// Those after the problem.
struct Arguments {
    const double* initial;
    const Options* options;
    const Context* context;
    double* workspace;
    std::size_t workspace_count;
    Progress* progress;
    const Outputs* outputs;
    double* out_state;
    Result* out_result;
};

/// All but the workspace's length. `initial` may be NULL.
Status check_arguments(const Plan& plan, const Arguments& given,
                       const std::array<ListedBuffer, 4>& problem);

Result result_of(const Plan& plan, const Checkpoint& checkpoint);

/// Writes the outputs of a run that has succeeded. `out_result` may be NULL.
void commit(const Plan& plan, const Workspace& workspace, const Checkpoint& checkpoint,
            double* out_state, Result* out_result);

/// `initial` has the hidden states too.
Status solve_and_commit(const Plan& plan, const double* initial, const Arguments& given,
                        HostTraps traps);

} // namespace math_engine::ode::array
