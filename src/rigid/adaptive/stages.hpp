// The stages of an explicit Runge-Kutta tableau, unrolled, with its zeros left out.
//
// A step takes as long as the chain from one evaluation's accelerations to the next one's body, so
// little else may lie on it. A stage's pose does not depend on the evaluation just before it, and
// is summed ahead of that call. It is normalised after the call: a processor that had that long
// chain to retire first would reach the force late.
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
            return run<1, Last>();
        } else {
            return run_from<First, Last>(pose_of<First>());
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
    struct Pose {
        Quad<L> orientation;
        Quad<L> position;
    };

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

    /// A quick test that nearly all stages pass. The velocities arrive last, so no sum awaits them.
    static bool is_ordinary(const Point<L>& y) {
        return (abs(y[orientation]) + abs(y[position])).all_at_most(ode::ordinary_size) &&
               abs(y[velocity]).all_at_most(ode::ordinary_size) &&
               abs(y[spin]).all_at_most(ode::ordinary_size);
    }

    void start() const {
        // The stepper has just copied these in narrow stores, on which a wide load would stall.
        Point<L> y = Point<L>::of([&](Part p) {
            const volatile double* const part = substep.from.y.parts[p];
            return Quad<L>{part[0], part[1], part[2], part[3]};
        });
        y.store(substep.origin);
        set_pose_slope(substep.slopes[0], y, substep.axis, no_turn);
        set_velocity_slope(substep.slopes[0], read_back(substep.from.accelerations));
    }

    template <std::size_t I>
    [[nodiscard]] Quad<L> part_of(Part p) const {
        return Quad<L>::load(substep.origin.parts[p]) +
               ode::weighted<ode::row_of<Tableau::a, I>>(substep.h, [&](std::size_t j) {
                   return Quad<L>::load(substep.slopes[j].parts[p]);
               });
    }

    template <std::size_t I>
    [[nodiscard]] Pose pose_of() const {
        return {part_of<I>(orientation), part_of<I>(position)};
    }

    template <std::size_t I, std::size_t Last>
    [[nodiscard]] Status run_from(const Pose& pose) const {
        MATH_ENGINE_TRY(show<I>(pose));
        if constexpr (I < Last) {
            Pose next = pose_of<I + 1>();
            MATH_ENGINE_TRY(evaluate<I>());
            return run_from<I + 1, Last>(next);
        } else {
            MATH_ENGINE_TRY(evaluate<I>());
            // Any other stage's accelerations show in the stage after it.
            return Point<L>::load(substep.slopes[I]).is_finite() ? ok : ode::invalid_stage;
        }
    }

    /// Completes stage I, shows it to the force, checks it, and finds the slope of its pose.
    template <std::size_t I>
    [[nodiscard]] Status show(const Pose& pose) const {
        Attitude<L> attitude = Chart::attitude(pose.orientation, pose.position[3], substep.axis);
        Point<L> y{{pose.orientation, pose.position, part_of<I>(velocity), part_of<I>(spin)}};
        force.show(PackedBody<L>{{y[position]}, {y[velocity]}, {attitude.unit}, {y[spin]}});
        if constexpr (I == Tableau::result_stage) {
            attitude.settle(y).store(substep.to.y);
        }
        if (!attitude.valid || !is_ordinary(y)) [[unlikely]] {
            y.store(substep.slopes[I]); // A free place. Passing y would keep it out of registers.
            if (!attitude.valid || is_absurd(substep.slopes[I], substep)) {
                return ode::invalid_stage;
            }
        }
        set_pose_slope(substep.slopes[I], y, substep.axis, attitude.half_turn);
        return ok;
    }

    template <std::size_t I>
    [[nodiscard]] Status evaluate() const {
        const double elapsed =
            Tableau::c[I] == 1 ? substep.end : substep.start + Tableau::c[I] * substep.length;
        Accelerations<double> accelerations;
        MATH_ENGINE_TRY(force.evaluate(substep.segment.time_at(elapsed), accelerations));
        set_velocity_slope(substep.slopes[I], accelerations);
        if constexpr (I == Tableau::result_stage) {
            substep.to.accelerations = accelerations;
        }
        return ok;
    }
};

} // namespace math_engine::adaptive
