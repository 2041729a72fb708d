#pragma once

// What the renderings and `compare` may take for granted in a report that was read from a file.

#include "verify/results/report.hpp"

namespace verify {

/// These throw std::runtime_error, naming the place and what no run could have written there.
void check_consistency(const Report& report);
void check_consistency(const OutsideEvidence& evidence);

} // namespace verify
