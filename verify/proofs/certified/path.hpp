// Runs shipped code along each of its paths, and turns what it did into questions for Z3.
#pragma once

#include "verify/proofs/bounds/smt.hpp"
#include "verify/proofs/driver/obligation.hpp"

namespace verify::proofs::certified {

using bounds::at_most;
using bounds::number;
using bounds::Term;
using fmt::format;

/// A new real variable of the path that is being traced.
Term variable();

/// The same one for the same key.
Term variable_for(const std::string& key);

/// A short name for a term.
Term named(const Term& term);

/// For the variables and terms that a proof names itself.
void declare(std::initializer_list<const char*> names);
void define(const std::string& name, const Term& term);

/// Adds declarations or assertions in SMT-LIB.
void state(const std::string& commands);
void assume(const Term& fact);

/// Adds a goal, which must follow from what has been assumed so far.
void require(const Term& goal);

/// Requires that no input takes this path.
void rule_out();

/// True on some paths and false on the others.
bool branch();

/// Forks, and assumes the condition or its opposite.
bool decide(const Term& condition);

/// `trace` runs once for each path. In the twin its argument is true, and it must then ask for too
/// much or assume too little. The hypotheses are that each path with a goal can be taken.
Obligation traced(const std::string& name, const std::string& statement,
                  const std::function<void(bool is_twin)>& trace);

inline Term size_of(const Term& x) {
    return format("(ite (< {0} 0.0) (- {0}) {0})", x);
}

} // namespace verify::proofs::certified
