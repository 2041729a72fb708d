// What a kernel owes for restarting from a computed vector, as limit_length does.
//
// It projects that vector as if it were exact. By the lemma `projection`, the true result is then
// no farther away than the vector's Euclidean error. That debt is read off the restarted values'
// own claims, and nothing that the kernel says about it is believed.
#pragma once

#include "verify/proofs/bounds/trace.hpp"

#include <optional>

namespace verify::proofs::bounds {

/// Each result is moved by at most (count/64)·ε times the exact value of `spread`.
struct Debt {
    int count = 0;
    /// The root of the sum of the squares of the restarted values' magnitudes. A kernel that has
    /// not computed it cannot pay.
    std::optional<NodeId> spread;
    double unit = 0;
};

/// Nothing, if the trace restarts from no number that has an error.
std::optional<Debt> debt_of(const Trace& trace);

} // namespace verify::proofs::bounds
