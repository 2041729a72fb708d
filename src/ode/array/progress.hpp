// A run under way, and the progress record that carries it from one call to the next.
#pragma once

#include "ode/array/workspace.hpp"
#include "ode/driver.hpp"
#include "ode/events/scan.hpp"

namespace math_engine::ode::array {

using Progress = math_engine_ode_progress_f64_t;

/// What the accepted state still lacks before a step can start from it.
enum class Lacks : std::uint64_t { everything, slope_and_watches, watches, slope, nothing };

/// The run, or its rerun. Whole words with no padding, so that its bytes can be sealed.
struct SolverState {
    Stepping stepping; ///< In the segment that begins at `segment_start`.
    double segment_start;
    double time;
    double first_step;
    Lacks lacks;
    std::uint64_t arrived;
    std::uint64_t stopped; ///< One more than the index of the terminal event, or 0.
    std::uint64_t events;
    ScanPosition scan;
};

/// What is counted of the run and not of its rerun.
struct Tally {
    std::uint64_t samples_written;
    std::uint64_t series_order; ///< Of the last step, or 0 if that was no series.
    implicit::Counts implicit;
};

/// New members go last, and start at zero, so that a record from an earlier release still resumes.
struct Checkpoint {
    SolverState run;
    SolverState rerun;
    std::uint64_t rerunning;
    std::uint64_t evaluations;
    Tally tally;
};

/// The arguments of a run that has passed its checks.
struct Call {
    const Plan& plan;
    const double* initial;
    Workspace workspace;
    Budget& budget;
};

/// The checkpoint that `progress` holds, or a new one if it is NULL, not started or finished.
Status load_checkpoint(const Progress* progress, const Call& call, Checkpoint& checkpoint);

/// Of a record that has passed its checks. It is not tied to a problem here.
Checkpoint read_checkpoint(const Progress& progress);

void save_checkpoint(const Checkpoint& checkpoint, bool finished, const Call& call,
                     Progress& progress);

} // namespace math_engine::ode::array
