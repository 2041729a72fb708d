// Calls the stop functions along a substep, and asks cancel between the calls.
#pragma once

#include "trajectory/path.hpp"
#include "trajectory/request.hpp"

namespace math_engine::trajectory {

/// A stop function's value at a fraction of the substep.
struct Probe {
    double fraction;
    double value;
};

/// Whether the function reaches zero, or passes it, from the one value to the other.
inline bool crosses(double before, double after) {
    return before > 0 ? after <= 0 : before < 0 && after >= 0;
}

/// What a stop function is shown.
struct Instant {
    double time;
    State state;
};

class Prober {
  public:
    Prober(const Path& probed, const Budget& budget) : path(probed), budget_(budget) {}

    Status instant_at(double fraction, Instant& out) const;

    Status evaluate(const StopCondition& condition, const Instant& at, double& out_value);

    Status probe(const StopCondition& condition, double fraction, Probe& out);

    /// How far the value moves when the time and the state each move by 2 to 4 ulps.
    Status rounding_at(const StopCondition& condition, const Probe& probe, double& out);

    /// The state at `past`, the first fraction that has reached the surface. Where that is beyond
    /// the surface tolerance, the state is drawn back towards the one a bit earlier.
    Status state_on_surface(const StopCondition& condition, Probe past, adaptive::Waypoint& out);

    const Path& path;
    bool asks_cancel = true;

  private:
    const Budget& budget_;
    std::uint64_t calls_since_cancel_ = 0;
};

} // namespace math_engine::trajectory
