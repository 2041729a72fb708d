// Every path through every query's kernel, traced from the engine's own headers.
#pragma once

#include "verify/proofs/bounds/trace.hpp"

#include <string>

namespace verify::proofs::bounds {

struct TracedKernel {
    std::string name;
    int window;
    std::vector<Trace> in_words;        ///< GAME_FAST and PC_PRECISION.
    std::vector<Trace> in_double_words; ///< FULL.
};

/// Each trace ends with the claim that the answer's one bound covers each of its values.
const std::vector<TracedKernel>& traced_kernels();

const TracedKernel& traced_kernel(const std::string& name);

/// The last step of an answer computed on Wide: its first claim is any enclosure, and its second
/// the answer in doubles.
Trace traced_narrowing();

} // namespace verify::proofs::bounds
