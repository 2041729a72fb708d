// The state anywhere along an accepted substep.
#pragma once

#include "dynamics/adaptive/method.hpp"

namespace math_engine::trajectory {

struct Path {
    const adaptive::Substep& substep;
    const adaptive::DenseOutput& dense;
    std::uint64_t frame_id;

    /// From the start of the interval.
    [[nodiscard]] double elapsed_at(double fraction) const {
        return fraction < 1 ? min(substep.start + fraction * substep.length, substep.end)
                            : substep.end;
    }

    /// The same, as a multiple of the substep's length.
    [[nodiscard]] double in_substeps(double fraction) const {
        return substep.start / substep.length + fraction;
    }

    /// The two ends are the accepted states themselves, so that neighbouring substeps agree. In
    /// between, the accelerations are the derivative of the interpolant. False on overflow.
    [[nodiscard]] bool interpolate(double fraction, adaptive::Waypoint& out) const;

    Status waypoint_at(double fraction, adaptive::Waypoint& out) const {
        MATH_ENGINE_REQUIRE(interpolate(fraction, out), OVERFLOW,
                            "a state between two substeps overflows");
        return ok;
    }
};

} // namespace math_engine::trajectory
