#include "verify/proofs/bounds/projection.hpp"

#include <algorithm>
#include <set>

namespace verify::proofs::bounds {
namespace {

using Nodes = std::multiset<NodeId>;

/// Whether the node is a sum of squares of restarts; adds what they restart from to `sources`.
bool is_sum_of_squares(const Trace& trace, NodeId id, Nodes& sources) {
    const Node& node = trace.nodes[id];
    if (node.op == Op::add) {
        return is_sum_of_squares(trace, node.a, sources) &&
               is_sum_of_squares(trace, node.b, sources);
    }
    const Node& factor = trace.nodes[node.a];
    sources.insert(factor.a);
    return node.op == Op::multiply && node.a == node.b && factor.op == Op::restart;
}

const Claim* absolute_claim(const Trace& trace, NodeId id, NodeId Claim::*role) {
    const auto found =
        std::find_if(trace.claims.begin(), trace.claims.end(), [&](const Claim& claim) {
            return claim.kind == Claim::absolute && claim.*role == id;
        });
    return found == trace.claims.end() ? nullptr : &*found;
}

} // namespace

std::optional<Debt> debt_of(const Trace& trace) {
    Debt debt;
    Nodes magnitudes;
    for (const Node& node : trace.nodes) {
        // A magnitude is whatever was computed, so restarting from one costs nothing.
        if (node.op != Op::restart || absolute_claim(trace, node.a, &Claim::size) != nullptr) {
            continue;
        }
        const Claim* claim = absolute_claim(trace, node.a, &Claim::value);
        if (claim == nullptr) {
            return Debt{};
        }
        debt.count = std::max(debt.count, claim->count);
        debt.unit = std::max(debt.unit, claim->unit);
        magnitudes.insert(claim->size);
    }
    if (magnitudes.empty()) {
        return std::nullopt;
    }
    for (NodeId id = 0; id < trace.nodes.size(); ++id) {
        Nodes sources;
        if (trace.nodes[id].op == Op::root &&
            is_sum_of_squares(trace, trace.nodes[id].a, sources) && sources == magnitudes) {
            debt.spread = id;
        }
    }
    return debt;
}

} // namespace verify::proofs::bounds
