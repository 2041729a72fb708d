#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// How a run is carried out: none of this changes the report of an engine that passes.
struct Execution {
    std::string engine_path{};
    std::uint64_t jobs = 1;
    double timeout_seconds = 0;
    bool fail_fast = false;
    std::function<void(double share_done, const std::string& study)> progress{};
};

/// Runs the studies planned in the report. Returns the processor seconds of each study.
std::vector<double> sweep(Report& report, const Execution& execution);

} // namespace verify
