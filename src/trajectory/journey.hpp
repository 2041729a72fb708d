// A trajectory under way, and the progress record that carries it from one call to the next.
#pragma once

#include "trajectory/stop.hpp"

namespace math_engine::trajectory {

using Progress = math_engine_trajectory_progress_f64_t;

/// Whole words with no padding, so that its bytes can be sealed. New members go last, and start
/// at zero, so that a record from an earlier release still resumes.
struct Journey {
    adaptive::Course course;
    adaptive::Course rerun;
    std::uint64_t evaluations;
    std::uint64_t samples_written;
    std::uint64_t armed;   ///< A bit for each stop condition.
    std::uint64_t stopped; ///< One more than the index of the condition that fired, or 0.
    ScanState scan;

    [[nodiscard]] bool arrived(const Interval& interval) const {
        return stopped != 0 || !(course.elapsed < interval.length);
    }
};

/// The journey that `progress` holds, or a new one if it is NULL, not started or finished.
Status load_journey(const Progress* progress, const Plan& plan, const State& initial,
                    Journey& journey);

void save_journey(const Journey& journey, bool finished, const Plan& plan, const State& initial,
                  Progress& progress);

} // namespace math_engine::trajectory
