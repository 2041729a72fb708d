// The state anywhere along an accepted substep.
#pragma once

#include "rigid/adaptive/method.hpp"

namespace math_engine::trajectory {

enum class Wanted { position, all_but_orientation, everything };

struct Path {
    const adaptive::Substep& substep;
    const adaptive::DenseOutput& dense;
    std::uint64_t frame_id;

    /// The two ends are the accepted states themselves, so that neighbouring substeps agree. In
    /// between, the accelerations are the derivative of the interpolant. False on overflow.
    [[nodiscard]] bool interpolate(double fraction, adaptive::AcceptedState& out) const;

    /// The same, but the parts that are not `wanted` stay as the substep began.
    [[nodiscard]] bool interpolate(double fraction, Wanted wanted,
                                   adaptive::AcceptedState& out) const;

    Status state_at(double fraction, adaptive::AcceptedState& out,
                    Wanted wanted = Wanted::everything) const {
        MATH_ENGINE_REQUIRE(interpolate(fraction, wanted, out), OVERFLOW,
                            "a state between two substeps overflows");
        return ok;
    }
};

} // namespace math_engine::trajectory
