// Finds where a stop condition first fires along a substep.
#pragma once

#include "trajectory/path.hpp"
#include "trajectory/request.hpp"

namespace math_engine::trajectory {

/// A fraction past the end of the substep.
inline constexpr double never = 2;

/// Sets `fraction` to the first crossing, on the surface or just past it, or to `never`. A
/// condition becomes `armed` once it has left the surface, and fires only then.
Status find_stop(const Path& path, const StopCondition& condition, bool& armed, double& fraction);

} // namespace math_engine::trajectory
