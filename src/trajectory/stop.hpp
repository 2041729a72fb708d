// Finds the first stop along a substep.
#pragma once

#include "trajectory/crossing.hpp"

namespace math_engine::trajectory {

/// How far the scan has come. It is part of the progress record, so it has no padding.
struct ScanState {
    double length;       ///< Of the substep that is partly scanned, or 0 if none is.
    double fraction;     ///< Where the next window of that substep begins.
    std::uint64_t armed; ///< There; a bit for each condition.
    /// For each condition, the top bits of its steepness in its own unit for each second.
    std::uint16_t steepness[MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS];
};

struct Stop {
    double fraction = never;
    double witness = never; ///< A fraction at or after it that is past the surface.
    std::size_t index = 0;  ///< Of the condition.
    adaptive::Waypoint state{};
};

/// `armed` is as at the start of the substep. After a failure, `scan` is where to go on from.
Status find_stop(Prober& prober, std::span<const StopCondition> conditions, std::uint64_t armed,
                 ScanState& scan, Stop& out);

} // namespace math_engine::trajectory
