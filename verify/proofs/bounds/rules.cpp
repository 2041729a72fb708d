// Every distinct step of every traced kernel, grouped by the operation that it ends with.
#include "verify/proofs/bounds/kernels.hpp"
#include "verify/proofs/bounds/smt.hpp"
#include "verify/proofs/bounds/step.hpp"
#include "verify/proofs/driver/obligation.hpp"

#include <map>
#include <set>

namespace verify::proofs::bounds {
namespace {

std::string rule_name(const Trace& trace, const Claim& claim) {
    if (claim.kind == Claim::enclosure || claim.kind == Claim::answer) {
        return claim.kind == Claim::enclosure ? "enclosure" : "answer";
    }
    const std::string kind = claim.kind == Claim::relative ? "relative_" : "absolute_";
    switch (trace.nodes[claim.value].op) {
    case Op::add:
        return kind + "sum";
    case Op::multiply:
        return kind + "product";
    case Op::divide:
        return kind + "quotient";
    case Op::root:
        return kind + "root";
    case Op::decay:
        return kind + "decay";
    default:
        return kind + "unrounded";
    }
}

class Rules {
  public:
    void add(const std::string& name, const Step& step) {
        const std::string proof = question(step.hypotheses, step.goal);
        if (!asked_.insert(proof).second) {
            return;
        }
        Scripts& scripts = by_name_[name];
        scripts.proof += proof;
        scripts.twin += question(step.hypotheses, step.greedy_goal);
        scripts.hypotheses += satisfiable(step.hypotheses);
        ++scripts.count;
    }

    void add_all(const std::string& precision, const std::vector<Trace>& paths) {
        for (const Trace& trace : paths) {
            for (std::size_t i = 0; i < trace.claims.size(); ++i) {
                add(precision + "." + rule_name(trace, trace.claims[i]), step_of(trace, i));
            }
        }
    }

    [[nodiscard]] std::vector<Obligation> obligations() const {
        std::vector<Obligation> all;
        for (const auto& [name, scripts] : by_name_) {
            all.push_back({"bounds.rule." + name,
                           fmt::format("Each of the {} forms of this step in the kernels keeps its "
                                       "error claim, given its operands' claims.",
                                       scripts.count),
                           {Prover::z3, scripts.proof},
                           {Prover::z3, scripts.twin},
                           {Prover::z3_model, scripts.hypotheses}});
        }
        return all;
    }

  private:
    struct Scripts {
        std::string proof, twin, hypotheses;
        int count = 0;
    };

    std::set<std::string> asked_;
    std::map<std::string, Scripts> by_name_;
};

std::vector<Obligation> obligations() {
    Rules rules;
    for (const TracedKernel& kernel : traced_kernels()) {
        rules.add_all("word", kernel.in_words);
    }
    for (const TracedKernel& kernel : traced_kernels()) {
        rules.add_all("double_word", kernel.in_double_words);
    }
    rules.add("narrowing", step_of(traced_narrowing(), 1));
    return rules.obligations();
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::bounds
