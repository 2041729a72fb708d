// The two ways in which a substep's components can stand for an orientation. A chart is made at a
// point y, and gives the body there and the slope of the components.
#pragma once

#include "dynamics/adaptive/components.hpp"

namespace math_engine::adaptive {

/// No substep is planned to turn farther about any coordinate axis, rad. The stage times are
/// fractions with a common denominator, so with thousands of turns they could all fall in phase.
inline constexpr double longest_turn = 1024;

/// The quaternion components are the orientation.
class PlainChart {
  public:
    PlainChart(const Components& y, const Vec3<double>& /*axis*/) : raw_(body_of(y)) {}

    [[nodiscard]] Body<double> body() const { return normalized(raw_); }

    [[nodiscard]] Components slope(const Accelerations<double>& accelerations) const {
        return components_of(math_engine::slope(raw_, accelerations));
    }

  private:
    Body<double> raw_;
};

/// An integrating factor: the orientation is E(angle n) p, for a fixed unit axis n and the
/// quaternion components p. The angle takes the spin along n, and p the rest, seen from a frame
/// that turns with the angle. This is exact for any motion, and p is constant while the spin keeps
/// its axis. Munthe-Kaas's rotation vector, the usual choice, is singular at one whole turn.
class SpinningChart {
  public:
    SpinningChart(const Components& y, const Vec3<double>& axis)
        : raw_(body_of(y)), axis_(axis),
          // A spin that grows far beyond the plan spoils the stage, and so shortens the substep.
          half_(sincos(abs(y.half_angle()) <= 2 * longest_turn
                           ? y.half_angle()
                           : std::numeric_limits<double>::quiet_NaN())) {}

    [[nodiscard]] Body<double> body() const {
        const Quaternion<double>& p = raw_.orientation;
        return {raw_.position, raw_.velocity,
                normalized(half_.cos * p + half_.sin * product(axis_, p)), raw_.spin};
    }

    [[nodiscard]] Components slope(const Accelerations<double>& accelerations) const {
        const double along = dot(raw_.spin, axis_);
        const double cos = half_.cos * half_.cos - half_.sin * half_.sin;
        const double sin = 2 * half_.sin * half_.cos;
        const Vec3 across = cos * (raw_.spin - along * axis_) - sin * cross(axis_, raw_.spin);
        return components_of({raw_.velocity, accelerations.linear,
                              orientation_rate(across, raw_.orientation), accelerations.angular},
                             0.5 * along);
    }

  private:
    Body<double> raw_;
    Vec3<double> axis_;
    SinCos<double> half_;
};

} // namespace math_engine::adaptive
