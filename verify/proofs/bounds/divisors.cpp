// No kernel divides by zero. It is enough to follow which numbers are zero, as rounding without
// underflow never changes that.
#include "verify/proofs/bounds/kernels.hpp"
#include "verify/proofs/bounds/smt.hpp"
#include "verify/proofs/driver/obligation.hpp"

namespace verify::proofs::bounds {
namespace {

using fmt::format;

/// What the operands say of `n<id>`, which means that the node is not zero.
Term fact_of(const Trace& trace, NodeId id) {
    const Node& node = trace.nodes[id];
    const bool no_negative_operand =
        trace.nodes[node.a].sign != Sign::any && trace.nodes[node.b].sign != Sign::any;
    switch (node.op) {
    case Op::input:
        return node.sign == Sign::positive ? format("n{}", id) : "true";
    case Op::constant:
        return format("(= n{} {})", id, node.constant != 0);
    case Op::multiply:
        return format("(= n{} (and n{} n{}))", id, node.a, node.b);
    case Op::add:
    case Op::maximum:
        return no_negative_operand ? format("(= n{} (or n{} n{}))", id, node.a, node.b) : "true";
    case Op::root:
    case Op::negate:
    case Op::absolute:
    case Op::high:
        return format("(= n{} n{})", id, node.a);
    default:
        return "true";
    }
}

Term fact_of(const Trace& trace, const Comparison& guard) {
    if (guard.answer) {
        return trace.nodes[guard.left].sign != Sign::any ? format("n{}", guard.right) : "true";
    }
    return trace.nodes[guard.right].sign != Sign::any
               ? format("(=> n{} n{})", guard.right, guard.left)
               : "true";
}

std::string arithmetic_of(const Trace& trace) {
    std::string text;
    for (NodeId id = 0; id < trace.nodes.size(); ++id) {
        text += format("(declare-const n{} Bool)(assert {})\n", id, fact_of(trace, id));
    }
    return text;
}

std::string guards_of(const Trace& trace) {
    std::string text;
    for (const Comparison& guard : trace.comparisons) {
        text += format("(assert {})\n", fact_of(trace, guard));
    }
    return text;
}

Term no_zero_divisor(const Trace& trace) {
    Term goal = "(and true";
    for (const Node& node : trace.nodes) {
        goal += node.op == Op::divide ? format(" n{}", node.b) : "";
    }
    return goal + ")";
}

std::vector<Obligation> obligations() {
    Obligation all{"bounds.divisors",
                   "On no path of any query's kernel is a divisor zero.",
                   {Prover::z3, {}},
                   {Prover::z3, {}},
                   {Prover::z3_model, {}}};
    for (const TracedKernel& kernel : traced_kernels()) {
        for (const auto* paths : {&kernel.in_words, &kernel.in_double_words}) {
            for (const Trace& trace : *paths) {
                all.proof.script +=
                    question(arithmetic_of(trace) + guards_of(trace), no_zero_divisor(trace));
            }
            // Some paths compare constants and cannot be taken; the last takes every guard.
            const Trace& guarded = paths->back();
            all.twin.script += question(arithmetic_of(guarded), no_zero_divisor(guarded));
            all.hypotheses.script += satisfiable(arithmetic_of(guarded) + guards_of(guarded));
        }
    }
    return {all};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::bounds
