// Takes a trajectory as far as it will go in one call.
#pragma once

#include "ode/events/log.hpp"
#include "trajectory/progress.hpp"

namespace math_engine::trajectory {

using Result = math_engine_trajectory_result_f64_t;
using EventLog = math_engine_trajectory_event_log_f64_t;

/// The arguments of a trajectory that has passed its checks.
struct Call {
    const Plan& plan;
    RigidForce& force;
    const State& initial;
    double* workspace;
    State* out_samples;
    const EventLog& log;                         ///< All zeros if there is none.
    adaptive::DeferredTrial* deferred = nullptr; ///< If given, the run pauses at each trial.
};

/// After a failure the checkpoint is at the last accepted substep, from where it can go on.
Status solve(const Call& call, Checkpoint& checkpoint);

/// Of a trajectory that has succeeded.
Result result_of(const Plan& plan, const Checkpoint& checkpoint);

} // namespace math_engine::trajectory
