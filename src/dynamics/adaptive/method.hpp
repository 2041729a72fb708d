// What an adaptive method is given, and what it must do.
#pragma once

#include "dynamics/adaptive/charts.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/rigid/force.hpp"

namespace math_engine::adaptive {

/// An accepted state, with a unit orientation and no angle.
struct Waypoint {
    Components y;
    Accelerations<double> accelerations;

    void write(State& out, std::uint64_t frame_id) const {
        prepare(out, frame_id, accelerations);
        assign(out, body_of(y));
    }
};

/// A component may be wrong by its own absolute tolerance plus `relative` times its size.
struct Tolerances {
    Components absolute;
    double relative;
};

/// One trial. The walk fills the first group of fields, and the method the second.
struct Substep {
    const Waypoint& from;
    Interval interval;
    Components* slopes;
    double start = 0; ///< From the start of the interval, as is `end`.
    double end = 0;
    double length = 0; ///< end - start

    bool spinning = false; ///< Whether it uses the spinning chart, about `axis`.
    Vec3<double> axis{};
    Components origin{}; ///< A copy of `from.y`.
    Waypoint to{};
    double error = 0; ///< As a fraction of the tolerance.
};

/// The slopes that a substep's dense output is made of. At a fraction s, with t = 1 - s, it is
/// y0 + h s (r0 + s (r1 + t (r2 + t (r3 + s (r4 + t (r5 + s r6)))))), which stays accurate for a
/// tiny s.
struct DenseOutput {
    static constexpr std::size_t most_rows = 7;
    Components rows[most_rows];
    std::size_t row_count;
};

/// What a method returns when a stage is not finite, or absurd. A shorter trial may do better, so
/// this is no failure yet, and it never leaves the engine.
inline constexpr Status wild_trial = 1;

struct Method {
    /// The error estimate grows as this power of the length, which is also the method's order.
    int order;
    /// How far a first substep may turn within `tolerance` of a quaternion component, rad.
    double (*first_turn)(const Waypoint& from, double tolerance);
    /// Sets `error`, and `to` if that is at most 1.
    Status (*attempt)(RigidForce& force, const Tolerances& tolerances, Substep& substep);
    /// After a successful attempt.
    Status (*make_dense)(RigidForce& force, Substep& substep, DenseOutput& dense);
};

extern const Method dormand_prince_54;
extern const Method dormand_prince_853;

} // namespace math_engine::adaptive
