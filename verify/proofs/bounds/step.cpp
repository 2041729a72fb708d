#include "verify/proofs/bounds/step.hpp"

#include "numeric/exp.hpp"
#include "numeric/precision.hpp"
#include "verify/proofs/bounds/projection.hpp"
#include "verify/proofs/bounds/smt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

namespace verify::proofs::bounds {
namespace {

using fmt::format;

/// What a claim says, given terms for its value, that value's error and its size.
Term statement(const Claim& claim, int count, const Term& value, const Term& error,
               const Term& size) {
    const mpq_class roundings = mpq_class(count) / math_engine::counts_per_unit;
    const Term share = number(roundings * claim.unit);
    switch (claim.kind) {
    case Claim::relative:
        return at_most(error, format("(* {} (abs {}))", share, value));
    case Claim::absolute:
        // The magnitude is rounded too, so the value may pass it by a little for each operation.
        return format("(and {} {})", at_most(error, format("(* {} {})", share, size)),
                      at_most(value, format("(* {} {})", number(1 + roundings * 0x1p-44), size)));
    case Claim::enclosure:
    case Claim::answer:
        break;
    }
    return at_most(error, size);
}

class StepWriter {
  public:
    StepWriter(const Trace& trace, std::size_t claim)
        : trace_(trace), claim_(trace.claims[claim]), earlier_(trace.claims.data(), claim) {}

    Step write() {
        const Term value = computed(claim_.value);
        const Term error = format("(- {} {} {})", value, exact(claim_.value), displacement());
        const Term size = computed(claim_.size);
        assume_guards();
        return {text_, statement(claim_, claim_.count, value, error, size),
                statement(claim_, claim_.count - math_engine::one_rounding, value, error,
                          claim_.kind >= Claim::enclosure ? format("(/ {} 2.0)", size) : size)};
    }

  private:
    /// An exact operand is cheaper to write out than to assume.
    [[nodiscard]] bool is_premise(const Claim& other) const {
        return claim_.kind == Claim::answer ? other.kind == Claim::enclosure : other.count > 0;
    }

    [[nodiscard]] bool is_claimed(NodeId id, NodeId Claim::*role) const {
        return trace_.nodes[id].op != Op::constant &&
               std::any_of(earlier_.begin(), earlier_.end(), [&](const Claim& other) {
                   return is_premise(other) && other.*role == id;
               });
    }

    Term variable() {
        Term name = format("x{}", variables_++);
        text_ += format("(declare-const {} Real)\n", name);
        return name;
    }

    void assume(const Term& fact) { text_ += format("(assert {})\n", fact); }

    Term unknown(NodeId id) {
        Term name = variable();
        if (trace_.nodes[id].sign != Sign::any) {
            assume(format("(>= {} 0.0)", name));
        }
        return computed_[id] = name;
    }

    Term premise(NodeId id) {
        Term value = unknown(id);
        const Term error = variable();
        exact_[id] = format("(- {} {})", value, error);
        for (const Claim& other : earlier_) {
            if (is_premise(other) && other.value == id) {
                assume(statement(other, other.count, value, error, computed(other.size)));
            }
        }
        return value;
    }

    Term rounded(const Term& ideal, double rounding) {
        if (rounding == 0) {
            return ideal;
        }
        const Term factor = variable();
        assume(at_most(format("(- {} 1.0)", factor), number(rounding)));
        return format("(* {} {})", factor, ideal);
    }

    /// The operation in real arithmetic. Outside its domain the result is unconstrained.
    Term apply(const Node& node, const Term& a, const Term& b) {
        switch (node.op) {
        case Op::add:
            return format("(+ {} {})", a, b);
        case Op::multiply:
            return format("(* {} {})", a, b);
        case Op::negate:
            return format("(- {})", a);
        case Op::absolute:
            return format("(abs {})", a);
        case Op::minimum:
            return format("(ite (< {0} {1}) {0} {1})", a, b);
        case Op::maximum:
            return format("(ite (> {0} {1}) {0} {1})", a, b);
        case Op::divide: {
            Term quotient = variable();
            assume(format("(or (= {1} 0.0) (= (* {2} {1}) {0}))", a, b, quotient));
            return quotient;
        }
        case Op::root: {
            Term root = variable();
            assume(format("(or (< {0} 0.0) (and (>= {1} 0.0) (= (* {1} {1}) {0})))", a, root));
            return root;
        }
        default:
            return a;
        }
    }

    Term computed(NodeId id) {
        if (const auto known = computed_.find(id); known != computed_.end()) {
            return known->second;
        }
        const Node& node = trace_.nodes[id];
        if (is_claimed(id, &Claim::value)) {
            return premise(id);
        }
        if (node.op == Op::input || node.op == Op::restart || is_claimed(id, &Claim::size)) {
            return unknown(id);
        }
        return computed_[id] = compute(id, node);
    }

    Term compute(NodeId id, const Node& node) {
        if (node.op == Op::constant) {
            return number(node.constant);
        }
        const Term a = computed(node.a);
        switch (node.op) {
        case Op::low:
            return format("(- {} {})", a, computed(id - 1)); // The high word comes just before.
        case Op::narrow: {
            const Term change = variable();
            assume(at_most(change, number(mpq_class(math_engine::least_subnormal) / 2)));
            return format("(+ {} {})", a, change);
        }
        case Op::decay:
            decays_[id] = variable();
            assume(format("(> {} 0.0)", decays_[id]));
            assume(format("(<= {} {})", a, number(math_engine::exp_limit + 1)));
            return rounded(decays_[id], node.rounding);
        case Op::divide: // Each kernel's `divisors` obligation discharges this.
            assume(format("(distinct {} 0.0)", computed(node.b)));
            break;
        default:
            break;
        }
        return rounded(apply(node, a, computed(node.b)), node.rounding);
    }

    Term exact(NodeId id) {
        Term value = computed(id);
        if (const auto known = exact_.find(id); known != exact_.end()) {
            return known->second;
        }
        const Node& node = trace_.nodes[id];
        if (node.op == Op::input || node.op == Op::constant || node.op == Op::restart) {
            return value;
        }
        const Term a = exact(node.a);
        if (node.op == Op::decay) {
            // e^d is within (1 + 2^-30)·|d| of 1 for |d| ≤ 2^-31.
            const Term d = format("(abs (- {} {}))", computed(node.a), a);
            const Term factor = variable();
            assume(format("(or (> {} {}) {})", d, number(0x1p-31),
                          at_most(format("(- {} 1.0)", factor),
                                  format("(* {} {})", number(1 + 0x1p-30), d))));
            return exact_[id] = format("(* {} {})", factor, decays_[id]);
        }
        return exact_[id] = apply(node, a, exact(node.b));
    }

    /// How far the true result of a projection may be from that of the vector it restarted from.
    Term displacement() {
        const std::optional<Debt> debt =
            claim_.kind == Claim::enclosure ? debt_of(trace_) : std::nullopt;
        if (!debt) {
            return "0.0";
        }
        Term shift = variable();
        if (debt->spread) {
            const Term share =
                number(mpq_class(debt->count) / math_engine::counts_per_unit * debt->unit);
            assume(at_most(shift, format("(* {} {})", share, exact(*debt->spread))));
        }
        return shift;
    }

    /// Of the comparisons on the path, only one of a magnitude can bear on an error.
    void assume_guards() {
        for (const Comparison& guard : trace_.comparisons) {
            if (guard.right < claim_.size && computed_.contains(guard.left) &&
                is_claimed(guard.left, &Claim::size) && !is_claimed(guard.left, &Claim::value)) {
                assume(format("({} {} {})", guard.answer ? "<" : ">=", computed(guard.left),
                              computed(guard.right)));
            }
        }
    }

    const Trace& trace_;
    const Claim& claim_;
    std::span<const Claim> earlier_;
    std::map<NodeId, Term> computed_;
    std::map<NodeId, Term> exact_;
    std::map<NodeId, Term> decays_; ///< e^-x at the computed x.
    std::string text_;
    int variables_ = 0;
};

} // namespace

Step step_of(const Trace& trace, std::size_t claim) {
    return StepWriter(trace, claim).write();
}

} // namespace verify::proofs::bounds
