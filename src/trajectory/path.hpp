// The state anywhere along an accepted substep.
#pragma once

#include "rigid/adaptive/method.hpp"

namespace math_engine::trajectory {

struct Path {
    const adaptive::Substep& substep;
    const adaptive::DenseOutput& dense;
    std::uint64_t frame_id;

    /// The two ends are the accepted states themselves, so that neighbouring substeps agree. In
    /// between, the accelerations are the derivative of the interpolant. False on overflow.
    [[nodiscard]] bool interpolate(double fraction, adaptive::AcceptedState& out) const;

    /// The same, but cheaper, and with the orientation that the substep began with.
    [[nodiscard]] bool interpolate_unturned(double fraction, adaptive::AcceptedState& out) const;

    Status state_at(double fraction, adaptive::AcceptedState& out, bool turned = true) const {
        MATH_ENGINE_REQUIRE(turned ? interpolate(fraction, out)
                                   : interpolate_unturned(fraction, out),
                            OVERFLOW, "a state between two substeps overflows");
        return ok;
    }
};

} // namespace math_engine::trajectory
