// Takes a run, and then its rerun, as far as they will go in one call.
#pragma once

#include "ode/array/progress.hpp"

namespace math_engine::ode::array {

/// After a failure the checkpoint and the workspace are at the last accepted step. After a rerun,
/// the workspace's `state` is the rerun's answer.
Status solve(const Call& call, Checkpoint& checkpoint);

} // namespace math_engine::ode::array
