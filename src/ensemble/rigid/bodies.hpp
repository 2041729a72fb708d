// The members of a rigid ensemble, each as its single call follows it.
#pragma once

#include "ensemble/roster.hpp"
#include "trajectory/solver.hpp"

namespace math_engine::ensemble {

using AbiBodies = math_engine_ensemble_bodies_f64_t;
using BodyOutputs = math_engine_ensemble_outputs_f64_t;

/// A trajectory under way.
struct Flight {
    std::size_t index;
    trajectory::Checkpoint checkpoint;
    adaptive::DeferredTrial trial;
    double workspace[MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64];
};

/// The arguments of a call that has passed its checks.
struct Bodies {
    AbiBodies given;
    trajectory::Plan plan;
    HostTraps traps;
    BodyOutputs outputs;
    State* out_states;
    trajectory::Result* out_results;
    Roster& roster;

    // One of the two is NULL.
    [[nodiscard]] const math_engine_projectile_f64_t* projectile_of(const Flight& flight) const {
        return part_of(given.projectiles, flight.index, forces_for_each());
    }
    [[nodiscard]] const math_engine_rigid_body_f64_t* rigid_body_of(const Flight& flight) const {
        return part_of(given.rigid_bodies, flight.index, forces_for_each());
    }

    /// Takes the roster's next member. False if that has failed at once.
    bool begin(Flight& flight) const;

    /// Follows it from its checkpoint to its end, or else to a trial that it defers; then this is
    /// true.
    bool follow(Flight& flight, bool defers) const;

    void finish(const Flight& flight, Status status) const;

  private:
    [[nodiscard]] std::size_t forces_for_each() const {
        return (given.flags & MATH_ENGINE_ENSEMBLE_SHARED_FORCE) != 0 ? 0 : 1;
    }
};

} // namespace math_engine::ensemble
