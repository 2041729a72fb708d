#pragma once

#include "verify/runner/recorder.hpp"

namespace verify {

/// Hill-climbs from a claim's worst input so far, since sampling understates the worst case.
/// Stops at a violation.
void climb(Recorder& recorder, std::size_t claim_index, std::uint64_t steps, Random& random);

/// A nearby double of the same sign. Zeros and non-finite values come back as they are.
double nudge(double value, Random& random);

} // namespace verify
