// A model's members, each as its single call solves it. Any step can be taken here.
#pragma once

#include "ensemble/roster.hpp"
#include "model/solve.hpp"
#include "ode/array/call.hpp"

namespace math_engine::ensemble {

namespace array = ode::array;

using Settings = math_engine_ensemble_settings_f64_t;

/// A run under way.
struct Member {
    std::size_t index;
    array::Checkpoint checkpoint;
    double* workspace; ///< The general solver's part.
};

/// The arguments of a call that has passed its checks.
struct Members {
    array::Plan plan; ///< With the outputs of the member that was last solved.
    array::Outputs outputs;
    Settings settings;
    double* out_states;
    array::Result* out_results;
    Roster& roster;

    [[nodiscard]] const double* values_of(std::size_t index) const {
        return part_of(settings.values, index, settings.item_count);
    }

    [[nodiscard]] array::Outputs outputs_of(std::size_t index) const;

    /// Solves from its checkpoint, which may be empty, until it has finished or failed. If it
    /// `pauses`, that may be only until a gang can go on with it, and then this is true.
    bool solve(Member& member, bool pauses);

  private:
    Status go_on(Member& member, bool pauses);
};

} // namespace math_engine::ensemble
