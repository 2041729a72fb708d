// A tolerance means something different to every solver, so they are compared at equal true error.
#pragma once

#include "bench/integrators/solvers.hpp"

#include <vector>

namespace bench {

inline constexpr std::array true_errors{1e-6, 1e-7, 1e-8, 1e-9};

struct Setting {
    double tolerance;
    std::uint64_t evaluations;
};

/// The largest error of the 13 components, once both orientations are normalised to the same sign.
double true_error(const Components& end, const Components& exact);

/// For each of `true_errors`, the loosest tolerance at which the solver meets it and goes on
/// meeting it when tightened, so that a lucky cancellation does not count. Empty if its
/// rounding errors keep it from the last.
std::vector<Setting> calibrate(const Solver& solver, const Components& exact);

} // namespace bench
