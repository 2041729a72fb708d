// The stages of an explicit Runge-Kutta tableau, unrolled, with its zeros left out.
//
// The force waits for the stores that show it the body, and they for all that comes before them.
// So they go first, ahead of the checks, and the pose's slope is found while they settle.
#pragma once

#include "numeric/lanes_dispatch.hpp"
#include "ode/sums.hpp"
#include "rigid/adaptive/method.hpp"

namespace math_engine::adaptive {

/// As ode::is_absurd, or not finite.
[[gnu::cold]] bool is_absurd(const Components& stage, const Substep& substep);

template <class Tableau, class Chart, class L>
class Stages {
  public:
    RigidForce& force;
    const Tolerances* tolerances; ///< For the estimates alone.
    Substep& substep;

    /// Stages First to Last. Stage 0 costs no evaluation, but its slope is found anew, since the
    /// orientation has been normalised and the chart may have changed.
    template <std::size_t First, std::size_t Last>
    [[nodiscard]] Status run() const {
        if constexpr (First == 0) {
            start();
        } else {
            MATH_ENGINE_TRY(run_one<First, First == Last>());
        }
        if constexpr (First < Last) {
            return run<First + 1, Last>();
        } else {
            return ok;
        }
    }

    [[nodiscard]] double estimate() const {
        return error_norm(weighted<ode::row<Tableau::error>>(),
                          allowance(*tolerances, substep, Point<L>::load(substep.to.y)));
    }

    /// Before the result stage has run.
    [[nodiscard]] ode::Estimates two_estimates() const {
        Point<L> change = weighted<ode::row_of<Tableau::a, Tableau::result_stage>>();
        Point<L> end = Point<L>::load(substep.origin) + change;
        end.parts[position] = end[position].with_last(0);
        Point<L> allowed = allowance(*tolerances, substep, end);
        return {error_norm(weighted<ode::row<Tableau::error>>(), allowed),
                error_norm(change - weighted<ode::row<Tableau::third_order>>(), allowed),
                2 * abs(change.half_angle())};
    }

  private:
    template <auto Row>
    [[nodiscard]] Point<L> weighted() const {
        return ode::weighted<Row>(
            substep.h, [this](std::size_t j) { return Point<L>::load(substep.slopes[j]); });
    }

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

    void start() const {
        // The stepper has just copied these in narrow stores, on which a wide load would stall.
        Point<L> y = Point<L>::of([&](Part p) {
            const volatile double* const part = substep.from.y.parts[p];
            return Quad<L>{part[0], part[1], part[2], part[3]};
        });
        y.store(substep.origin);
        set_pose_slope(substep.slopes[0], y, substep.axis, no_turn);
        set_velocity_slope(substep.slopes[0], substep.from.accelerations);
    }

    template <std::size_t I, bool IsLast>
    [[nodiscard]] Status run_one() const {
        Point<L> y = Point<L>::load(substep.origin) + weighted<ode::row_of<Tableau::a, I>>();
        Attitude<L> attitude = Chart::attitude(y[orientation], y.half_angle(), substep.axis);
        force.show(PackedBody<L>{{y[position]}, {y[velocity]}, {attitude.unit}, {y[spin]}});
        if constexpr (I == Tableau::result_stage) {
            attitude.settle(y).store(substep.to.y);
        }
        Quad<L> sizes =
            (abs(y[orientation]) + abs(y[position])) + (abs(y[velocity]) + abs(y[spin]));
        if (!attitude.valid || !sizes.all_at_most(ode::ordinary_size)) [[unlikely]] {
            y.store(substep.slopes[I]); // A free place. Passing y would keep it out of registers.
            if (!attitude.valid || is_absurd(substep.slopes[I], substep)) {
                return ode::invalid_stage;
            }
        }

        set_pose_slope(substep.slopes[I], y, substep.axis, attitude.half_turn);

        const double elapsed =
            Tableau::c[I] == 1 ? substep.end : substep.start + Tableau::c[I] * substep.length;
        Accelerations<double> accelerations;
        MATH_ENGINE_TRY(force.evaluate(substep.segment.time_at(elapsed), accelerations));
        set_velocity_slope(substep.slopes[I], accelerations);
        if constexpr (I == Tableau::result_stage) {
            substep.to.accelerations = accelerations;
        }
        // Any other stage's accelerations show in the stage after it.
        return !IsLast || Point<L>::load(substep.slopes[I]).is_finite() ? ok : ode::invalid_stage;
    }
};

} // namespace math_engine::adaptive
