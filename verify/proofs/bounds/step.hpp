// One claim of a trace as a question for Z3: does it follow from the claims before it?
//
// The operations between those claims and this one are written out in real arithmetic, each with
// an arbitrary rounding error. Proving every step proves, by induction, the last: the error bound.
#pragma once

#include "verify/proofs/bounds/trace.hpp"

#include <string>

namespace verify::proofs::bounds {

/// SMT-LIB text. Its names depend on the step's shape alone, so equal steps give equal text.
struct Step {
    std::string hypotheses;
    std::string goal;
    std::string greedy_goal; ///< With one rounding fewer, or half the radius.
};

Step step_of(const Trace& trace, std::size_t claim);

} // namespace verify::proofs::bounds
