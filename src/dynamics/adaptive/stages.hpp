// The stages of an explicit Runge-Kutta tableau, unrolled, with its zeros left out.
//
// The force waits for the stores that show it the body, and they for all that comes before them.
// So they go first, ahead of the checks, and the pose's slope is found while they settle.
#pragma once

#include "dynamics/adaptive/sums.hpp"
#include "numeric/lanes_dispatch.hpp"

namespace math_engine::adaptive {

/// Beyond this a stage is absurd, unless the start is nearly as large. Stages of a trial that is
/// far too long can square themselves up to 1e300, and a force is entitled to fail on those.
inline constexpr double ordinary_size = 1e30;

/// Or not finite.
[[gnu::cold]] bool is_absurd(const Components& stage, const Substep& substep);

template <class Tableau, class Chart, class L>
class Stages {
  public:
    /// Stages First to Last. Stage 0 costs no evaluation, but its slope is found anew, since the
    /// orientation has been normalised and the chart may have changed.
    template <std::size_t First, std::size_t Last>
    static Status run(RigidForce& force, Substep& substep) {
        if constexpr (First == 0) {
            start(substep);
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
    static void set_pose_slope(Components& slope, const Point<L>& y, const Vec3<double>& axis,
                               SinCos<double> half_turn) {
        PoseSlope<L> pose =
            Chart::slope(y[orientation], y[velocity], vector_of(y[spin]), axis, half_turn);
        pose.orientation.store(slope.parts[orientation]);
        pose.position.store(slope.parts[position]);
    }

    static void set_velocity_slope(Components& slope, const Accelerations<double>& accelerations) {
        quad_of<L>(accelerations.linear).store(slope.parts[velocity]);
        quad_of<L>(accelerations.angular).store(slope.parts[spin]);
    }

    static void start(Substep& substep) {
        // The walk has just copied these in narrow stores, on which a wide load would stall.
        Point<L> y = Point<L>::of([&](Part p) {
            const volatile double* const part = substep.from.y.parts[p];
            return Quad<L>{part[0], part[1], part[2], part[3]};
        });
        y.store(substep.origin);
        set_pose_slope(substep.slopes[0], y, substep.axis, no_turn);
        set_velocity_slope(substep.slopes[0], substep.from.accelerations);
    }

    template <std::size_t I, bool IsLast>
    static Status run_one(RigidForce& force, Substep& substep) {
        Point<L> y = Point<L>::load(substep.origin) + weighted<L, row_of<Tableau::a, I>>(substep);
        Attitude<L> attitude = Chart::attitude(y[orientation], y.half_angle(), substep.axis);
        force.show(PackedBody<L>{{y[position]}, {y[velocity]}, {attitude.unit}, {y[spin]}});
        if constexpr (I == Tableau::result_stage) {
            attitude.settle(y).store(substep.to.y);
        }
        Quad<L> sizes =
            (abs(y[orientation]) + abs(y[position])) + (abs(y[velocity]) + abs(y[spin]));
        if (!attitude.valid || !sizes.all_at_most(ordinary_size)) [[unlikely]] {
            y.store(substep.slopes[I]); // A free place. Passing y would keep it out of registers.
            if (!attitude.valid || is_absurd(substep.slopes[I], substep)) {
                return wild_trial;
            }
        }

        set_pose_slope(substep.slopes[I], y, substep.axis, attitude.half_turn);

        const double elapsed =
            Tableau::c[I] == 1 ? substep.end : substep.start + Tableau::c[I] * substep.length;
        Accelerations<double> accelerations;
        MATH_ENGINE_TRY(force.evaluate(substep.interval.time_at(elapsed), accelerations));
        set_velocity_slope(substep.slopes[I], accelerations);
        if constexpr (I == Tableau::result_stage) {
            substep.to.accelerations = accelerations;
        }
        // Any other stage's accelerations show in the stage after it.
        return !IsLast || Point<L>::load(substep.slopes[I]).is_finite() ? ok : wild_trial;
    }
};

} // namespace math_engine::adaptive
