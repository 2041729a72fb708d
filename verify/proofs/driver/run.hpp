// Runs obligations, each check in a process of its own.
#pragma once

#include "verify/proofs/driver/obligation.hpp"

namespace verify::proofs {

struct RunOptions {
    std::string directory; ///< Must exist. Keeps each script, and its output as a `.log`.
    unsigned jobs = 1;
    unsigned cpu_seconds = 60; ///< For one check. One that sleeps gets ten times that on the clock.
};

struct Outcome {
    std::vector<std::string> faults; ///< Empty exactly when the obligation is discharged.
    double cpu_seconds = 0;
};

/// Calls `finished` once for each obligation, as its last check ends.
void run(const std::vector<Obligation>& obligations, const RunOptions& options,
         const std::function<void(const Obligation&, const Outcome&)>& finished);

} // namespace verify::proofs
