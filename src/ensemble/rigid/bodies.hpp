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
};

/// The arguments of a call that has passed its checks.
struct Bodies {
    AbiBodies given;
    trajectory::Plan plan;
    HostTraps traps;
    double* workspace; ///< The single call's.
    BodyOutputs outputs;
    State* out_states;
    trajectory::Result* out_results;
    Roster& roster;

    template <class Force>
    [[nodiscard]] const Force* force_of(const Force* forces, std::size_t index) const {
        return part_of(forces, index,
                       (given.flags & MATH_ENGINE_ENSEMBLE_SHARED_FORCE) != 0 ? 0 : 1);
    }

    /// Takes the roster's next member. False if that has failed at once.
    bool begin(Flight& flight) const;

    /// Follows it from its checkpoint to its end.
    void follow(Flight& flight) const;

    void finish(const Flight& flight, Status status) const;
};

} // namespace math_engine::ensemble
