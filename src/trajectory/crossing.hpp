// Searches the window between two probes for the first crossing at which one condition fires.
#pragma once

#include "trajectory/prober.hpp"

namespace math_engine::trajectory {

/// A fraction past the end of the substep.
inline constexpr double never = 2;

/// What the search knows of one condition, and carries from window to window.
struct Watch {
    /// It has left the surface that it may have started on, and can fire.
    bool armed;
    /// The steepest that it has lately been, in its own unit for each substep.
    double steepness;
};

/// Where a search ended, if not at the end of its window.
struct Finding {
    /// On the surface or just past it, unless the search gave up here.
    Probe at{never, 0};
    /// The farthest probe that was seen to be past the surface too, as a fraction.
    double witness = never;
    const char* why_it_gave_up = nullptr;
};

/// Goes from `first` to `last`, but no further than the fraction `limit`.
Status find_crossing(Prober& prober, const StopCondition& condition, Probe first, Probe last,
                     double limit, Watch& watch, Finding& out);

} // namespace math_engine::trajectory
