// Takes a run, and then its rerun, as far as they will go in one call.
#pragma once

#include "ode/array/progress.hpp"

namespace math_engine::ode::array {

/// After a failure the checkpoint and the workspace are at the last accepted step. After a rerun,
/// the workspace's `state` is the rerun's answer. A run that `pauses` returns `paused` after the
/// first Taylor step that leaves it with its slope known and every event armed.
Status solve(const Call& call, Checkpoint& checkpoint, bool pauses = false);

} // namespace math_engine::ode::array
