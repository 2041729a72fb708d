// The stages of an explicit Runge-Kutta tableau, unrolled, with its zeros left out.
//
// The order of the work is chosen for latency. Only the velocities of a stage depend on the force
// of the stage before. All else comes right after the call, and runs while its result is awaited.
#pragma once

#include "dynamics/adaptive/sums.hpp"

namespace math_engine::adaptive {

/// Beyond this a stage is absurd, unless the start is nearly as large. Stages of a trial that is
/// far too long can square themselves up to 1e300, and a force is entitled to fail on those.
inline constexpr double ordinary_size = 1e30;

/// Or not finite.
[[gnu::cold]] bool is_absurd(const Components& stage, const Substep& substep);

template <class Tableau, class Chart>
class Stages {
  public:
    /// Stages First to Last. Stage 0 costs no evaluation, but its slope is found anew, since the
    /// orientation has been normalised and the chart may have changed.
    template <std::size_t First, std::size_t Last>
    [[gnu::always_inline]] static Status run(RigidForce& force, Substep& substep) {
        if constexpr (First == 0) {
            set_slope(substep.slopes[0], substep.from.y, substep.axis, {0, 1},
                      substep.from.accelerations);
        } else {
            MATH_ENGINE_TRY(run_one<First, First == Last>(force, substep));
        }
        if constexpr (First < Last) {
            return run<First + 1, Last>(force, substep);
        } else {
            return ok;
        }
    }

  private:
    [[gnu::always_inline]] static void set_slope(Components& slope, const Components& y,
                                                 const Vec3<double>& axis, SinCos<double> half_turn,
                                                 const Accelerations<double>& a) {
        Turning turning = Chart::turning(y, axis, half_turn);
        slope.pairs[0] = turning.quaternion.wx;
        slope.pairs[1] = turning.quaternion.yz;
        slope.pairs[2] = y.pairs[4];
        slope.pairs[3] = Pair{y.pairs[6][0], turning.half_angle};
        slope.pairs[4] = Pair{a.linear.x, a.linear.y};
        slope.pairs[5] = Pair{a.angular.x, a.angular.y};
        slope.pairs[6] = Pair{a.linear.z, a.angular.z};
    }

    template <std::size_t I, bool IsLast>
    [[gnu::always_inline]] static Status run_one(RigidForce& force, Substep& substep) {
        const auto find = [&](std::size_t pair) {
            return substep.from.y.pairs[pair] + weighted_pair<row_of<Tableau::a, I>>(substep, pair);
        };
        Components y{{find(0), find(1), Pair{}, find(3)}};
        Attitude attitude = Chart::attitude(y, substep.axis);
        y = {{y.pairs[0], y.pairs[1], find(2), y.pairs[3], find(4), find(5), find(6)}};
        Components shown = settled(y, attitude.unit);
        force.show(body_of(shown));
        if constexpr (I == Tableau::result_stage) {
            substep.to.y = shown;
        }
        // The cold call takes a copy in the slope's free place, so that y can stay in registers.
        if (!(attitude.fault + sum_of_squares(y) <= ordinary_size * ordinary_size) &&
            (attitude.fault != 0 || is_absurd(substep.slopes[I] = y, substep))) [[unlikely]] {
            return wild_trial;
        }

        const double elapsed =
            Tableau::c[I] == 1 ? substep.end : substep.start + Tableau::c[I] * substep.length;
        Accelerations<double> accelerations;
        MATH_ENGINE_TRY(force.evaluate(substep.interval.time_at(elapsed), accelerations));
        set_slope(substep.slopes[I], y, substep.axis, attitude.half_turn, accelerations);
        if constexpr (I == Tableau::result_stage) {
            substep.to.accelerations = accelerations;
        }
        // Any other stage's accelerations show in the stage after it.
        return !IsLast || is_finite(accelerations) ? ok : wild_trial;
    }
};

} // namespace math_engine::adaptive
