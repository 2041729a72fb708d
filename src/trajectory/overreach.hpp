// The first substep is a guess from the end of the interval, and passes if its error is small
// beside the state at its own end. A cubic to 1e9 s passes in one, with an error of 1e-4 m at 3 s.
// Later substeps grow tenfold at most, and do not depend on the end.
#pragma once

#include "ode/events/scan.hpp"
#include "trajectory/path.hpp"

namespace math_engine::trajectory {

/// A shorter length, if this is a first substep that cannot be interpolated within the tolerances
/// from `earliest` s on; else 0.
double length_for_interpolation(const Path& path, const adaptive::Tolerances& tolerances,
                                double earliest);

/// A shorter length, if this is a first substep and a shorter one would place the stop better;
/// else 0.
double length_for_stop(const Path& path, const adaptive::Tolerances& tolerances,
                       const ode::Firing& stop);

} // namespace math_engine::trajectory
