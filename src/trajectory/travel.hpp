// Takes a journey as far as it will go in one call.
#pragma once

#include "trajectory/journey.hpp"

namespace math_engine::trajectory {

/// After a failure the journey is at its last accepted substep, from where it can go on.
Status travel(const Plan& plan, RigidForce& force, const State& initial, double* workspace,
              State* out_samples, Journey& journey);

} // namespace math_engine::trajectory
