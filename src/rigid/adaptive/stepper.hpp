// The rigid body with an adaptive method, as ode/driver.hpp steps it.
#pragma once

#include "core/workspace.hpp"
#include "ode/driver.hpp"
#include "rigid/adaptive/deferred.hpp"

namespace math_engine::adaptive {

struct Limits {
    Tolerances tolerances;
    double longest_substep;
};

/// For each component of a body. The angle's tolerance is that of a quaternion component of 1, and
/// the places that are always 0 need only one that is not.
inline Tolerances tolerances_of(double x, double v, double q, double omega, double relative) {
    return {{{{q, q, q, q}, {x, x, x, q + relative}, {v, v, v, 1}, {omega, omega, omega, 1}}},
            relative};
}

inline Limits limits_of(const Context& context) {
    const double each = context.absolute_tolerance;
    return {tolerances_of(each, each, each, each, context.relative_tolerance),
            context.maximum_step_seconds > 0 ? context.maximum_step_seconds : DBL_MAX};
}

/// A new stepper and driver go on from it exactly as the old ones would.
struct SolverState {
    AcceptedState at;
    ode::Stepping stepping;
};

/// With it, no part of a Components straddles a cache line.
inline constexpr std::size_t part_alignment = sizeof(Components::parts[orientation]);
/// The doubles that `place_in` may skip for that.
inline constexpr std::size_t alignment_slack = part_alignment / sizeof(double) - 1;

class Stepper {
  public:
    /// `workspace` has room for the method's slopes and their alignment.
    Stepper(const Method& method, RigidForce& force, const State& initial,
            const ode::Segment& segment, const Limits& limits, double* workspace,
            SolverState& state)
        : step{{segment}, state.at, place_in<Components, part_alignment>(workspace)},
          method_(method), force_(force), initial_(initial), limits_(limits), state_(state) {
        force_.accept(needs_start() ? accelerations_of(initial) : state.at.accelerations);
    }

    Substep step;
    DenseOutput* dense = nullptr;      ///< Where `make_dense` writes.
    DeferredTrial* deferred = nullptr; ///< If its trials are left to an ensemble's lanes.

    [[nodiscard]] const Budget& budget() const { return force_.budget; }
    [[nodiscard]] int order() const { return method_.order; }

    [[nodiscard]] bool needs_start() const {
        return state_.stepping.accepted + state_.stepping.rejected == 0;
    }

    Status start();

    static constexpr double fixed_step() { return 0; }

    [[nodiscard]] double longest_step(double proposal) const {
        return within_turn(min(proposal, limits_.longest_substep),
                           max_norm(body_of(state_.at.y).spin), longest_turn);
    }

    Status attempt() {
        return deferred == nullptr ? method_.attempt(force_, limits_.tolerances, step) : defer();
    }

    Status make_dense() { return has_dense_ ? ok : method_.make_dense(force_, step, *dense); }
    [[nodiscard]] bool is_refusal(Status status) const { return force_.refused_state(status); }

    void accept() {
        const Accelerations<double> accelerations = read_back(step.to.accelerations);
        state_.at = {step.to.y, accelerations};
        force_.accept(accelerations);
    }

  private:
    Status defer();

    /// `length`, or less if at `rate` that would turn farther than `turn`.
    static double within_turn(double length, double rate, double turn) {
        return length * rate > turn ? turn / rate : length;
    }

    const Method& method_;
    RigidForce& force_;
    const State& initial_;
    Limits limits_;
    SolverState& state_;
    bool has_dense_ = false; ///< From the lanes.
};

} // namespace math_engine::adaptive
