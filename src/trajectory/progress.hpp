// A trajectory under way, and the progress record that carries it from one call to the next.
#pragma once

#include "ode/events/scan.hpp"
#include "trajectory/request.hpp"

namespace math_engine::trajectory {

using Progress = math_engine_trajectory_progress_f64_t;

/// Whole words with no padding, so that its bytes can be sealed. New members go last, and start
/// at zero, so that a record from an earlier release still resumes.
struct Checkpoint {
    adaptive::SolverState run;
    adaptive::SolverState rerun;
    std::uint64_t evaluations;
    std::uint64_t samples_written;
    std::uint64_t armed;   ///< A bit for each stop condition.
    std::uint64_t stopped; ///< One more than the index of the condition that fired, or 0.
    ode::ScanPosition scan;
    /// For each condition, the top bits of its Watch::steepness.
    std::uint16_t steepness[MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS];
    std::uint64_t events;
    std::uint64_t guarded_above; ///< A bit for each condition, as is `guarded_below`.
    std::uint64_t guarded_below;

    void begin_at(const State& initial) {
        *this = {};
        run.at = {adaptive::components_of(body_of(initial)), accelerations_of(initial)};
    }

    [[nodiscard]] bool arrived(const ode::Segment& interval) const {
        return stopped != 0 || !(run.stepping.elapsed < interval.length);
    }
};

/// The checkpoint that `progress` holds, or a new one if it is NULL, not started or finished.
Status load_checkpoint(const Progress* progress, const Plan& plan, const State& initial,
                       Checkpoint& checkpoint);

void save_checkpoint(const Checkpoint& checkpoint, bool finished, const Plan& plan,
                     const State& initial, Progress& progress);

} // namespace math_engine::trajectory
