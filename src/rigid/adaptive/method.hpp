// What an adaptive method is given in the rigid body's state space, and what it must do.
#pragma once

#include "ode/dense.hpp"
#include "ode/step.hpp"
#include "rigid/adaptive/charts.hpp"
#include "rigid/force.hpp"

namespace math_engine::adaptive {

/// An accepted state, with a unit orientation and no angle.
struct AcceptedState {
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

/// One trial.
struct Substep : ode::Step {
    const AcceptedState& from;
    Components* slopes;

    bool spinning = false; ///< Whether it uses the spinning chart, about `axis`.
    Vec3<double> axis{};
    Components origin{}; ///< A copy of `from.y`.
    AcceptedState to{};
};

struct DenseOutput {
    Components rows[ode::most_nested_rows];
    std::size_t row_count;
};

/// The error that each component is allowed in a substep that ends at y1.
template <class L>
inline Point<L> allowance(const Tolerances& tolerances, const Substep& substep,
                          const Point<L>& y1) {
    Point<L> absolute = Point<L>::load(tolerances.absolute);
    Point<L> y0 = Point<L>::load(substep.origin);
    return Point<L>::of(
        [&](Part p) { return absolute[p] + tolerances.relative * max(abs(y0[p]), abs(y1[p])); });
}

template <class L>
inline double error_norm(const Point<L>& error, const Point<L>& allowed) {
    return Point<L>::of([&](Part p) { return error[p] / allowed[p]; }).max_norm();
}

struct Method {
    /// The error estimate grows as this power of the length, which is also the method's order.
    int order;
    /// How far a first substep may turn within `tolerance` of a quaternion component, rad.
    double (*first_turn)(const AcceptedState& from, double tolerance);
    /// Sets `spinning` and `axis`, as an attempt does.
    void (*choose_chart)(Substep& substep);
    /// Sets `error`, and `to` if that is at most 1.
    Status (*attempt)(RigidForce& force, const Tolerances& tolerances, Substep& substep);
    /// After a successful attempt.
    Status (*make_dense)(RigidForce& force, Substep& substep, DenseOutput& dense);
};

extern const Method dormand_prince_54;
extern const Method dormand_prince_853;

} // namespace math_engine::adaptive
