#include "verify/proofs/certified/path.hpp"

#include <map>

namespace verify::proofs::certified {
namespace {

struct Path {
    std::vector<bool> turns; ///< Those past its end are true.
    std::size_t turns_taken = 0;
    std::size_t name_count = 0;
    std::map<std::string, Term> variables;
    std::string hypotheses;
    std::string questions;
    bool is_ruled_out = false;
};

Path& current() {
    static Path path;
    return path;
}

struct Scripts {
    std::string questions;
    std::string hypotheses;
};

Scripts explore(const std::function<void(bool)>& trace, bool is_twin) {
    Scripts scripts;
    std::vector<bool> turns;
    for (;;) {
        current() = {};
        current().turns = turns;
        trace(is_twin);
        scripts.questions += current().questions;
        if (!current().questions.empty() && !current().is_ruled_out) {
            scripts.hypotheses += bounds::satisfiable(current().hypotheses);
        }
        turns = current().turns;
        while (!turns.empty() && !turns.back()) {
            turns.pop_back();
        }
        if (turns.empty()) {
            return scripts;
        }
        turns.back() = false;
    }
}

} // namespace

Term variable() {
    Term name = format("v{}", current().name_count++);
    declare({name.c_str()});
    return name;
}

Term variable_for(const std::string& key) {
    Term& name = current().variables[key];
    if (name.empty()) {
        name = variable();
    }
    return name;
}

Term named(const Term& term) {
    Term name = format("v{}", current().name_count++);
    define(name, term);
    return name;
}

void declare(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        state(format("(declare-const {} Real)", name));
    }
}

void define(const std::string& name, const Term& term) {
    state(format("(define-fun {} () Real {})", name, term));
}

void state(const std::string& commands) {
    current().hypotheses += commands + "\n";
}

void assume(const Term& fact) {
    state(format("(assert {})", fact));
}

void require(const Term& goal) {
    current().questions += bounds::question(current().hypotheses, goal);
}

void rule_out() {
    require("false");
    current().is_ruled_out = true;
}

bool branch() {
    Path& path = current();
    if (path.turns_taken == path.turns.size()) {
        path.turns.push_back(true);
    }
    return path.turns[path.turns_taken++];
}

bool decide(const Term& condition) {
    const bool holds = branch();
    assume(holds ? condition : format("(not {})", condition));
    return holds;
}

Obligation traced(const std::string& name, const std::string& statement,
                  const std::function<void(bool)>& trace) {
    const Scripts scripts = explore(trace, false);
    return {"certified." + name,
            statement,
            {Prover::z3, scripts.questions},
            {Prover::z3, explore(trace, true).questions},
            {Prover::z3_model, scripts.hypotheses}};
}

} // namespace verify::proofs::certified
