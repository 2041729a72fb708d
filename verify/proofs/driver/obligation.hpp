// What a proof file hands to the driver.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

namespace verify::proofs {

/// What each prover must answer. Anything else (a warning, `unknown`, a crash, a time-out, a
/// missing program) is neither yes nor no, and fails whichever was expected.
enum class Prover {
    gappa,  ///< Yes: it proves every goal. No: it names a goal that it could not prove.
    sollya, ///< The script prints `true` or `false` a line, and `#` remarks. Yes: no `false`.
    z3,     ///< One `(check-sat)` or more. Yes: all `unsat`. No: some `sat`, and the rest `unsat`.
    z3_model, ///< For hypotheses. Yes: all `sat`.
    native,   ///< A function that enumerates cases or computes exactly. Yes: it returns true.
};

/// A question with a yes or no answer.
struct Check {
    Prover prover;
    std::string script;
    /// For Prover::native. It runs in a process of its own, and may print remarks.
    std::function<bool(std::ostream&)> function = {};
};

inline Check native(std::function<bool(std::ostream&)> function) {
    return {Prover::native, {}, std::move(function)};
}

struct Obligation {
    std::string name;      ///< Unique, of letters, digits and `._-`, such as `exp.double.rounding`.
    std::string statement; ///< What is proved, in a sentence.
    Check proof;           ///< Must answer yes.
    Check twin;            ///< The proof with a constant or a hypothesis weakened; must answer no.
    Check hypotheses;      ///< That the hypotheses can be met; must answer yes.
};

/// A proof file defines one of these at namespace scope, and is then part of `./dev prove`.
struct Registration {
    explicit Registration(std::vector<Obligation> (*obligations)());
};

/// Sorted by name. Throws if a name is malformed or repeated.
std::vector<Obligation> registered_obligations();

} // namespace verify::proofs
