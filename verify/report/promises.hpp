#pragma once

// A promise is one sentence. Many claims make it: one for each function, mode and input region.

#include "verify/results/report.hpp"

namespace verify {

/// The claims of one subject that make a promise, pooled over their studies.
struct Instance {
    std::string id; ///< With a star for the part in which the studies differ.
    Status status;
    Evidence evidence; ///< What this run established, which may be less than the claim offers.
    ClaimTally tally;
    const StudyResult* study; ///< With `claim`, the first that has this status.
    const ClaimTally* claim;
};

struct Promise {
    std::string sentence;
    Status status; ///< That of its first instance.
    std::uint64_t cases = 0;
    std::vector<Instance> instances{}; ///< The most alarming first.
};

/// Those that failed first, and otherwise in the order of their studies. They point into `report`.
std::vector<Promise> promises_of(const Report& report);

} // namespace verify
