// Small helps for writing SMT-LIB.
#pragma once

#include <fmt/core.h>
#include <gmpxx.h>

#include <string>

namespace verify::proofs::bounds {

using Term = std::string;

inline Term number(const mpq_class& x) {
    const Term size =
        fmt::format("(/ {}.0 {}.0)", mpz_class(abs(x.get_num())).get_str(), x.get_den().get_str());
    return x < 0 ? fmt::format("(- {})", size) : size;
}

/// |x| ≤ limit
inline Term at_most(const Term& x, const Term& limit) {
    return fmt::format("(and (<= (- {1}) {0}) (<= {0} {1}))", x, limit);
}

/// Z3 answers `unsat` if the goal follows. Questions may be joined into one script.
inline std::string question(const std::string& hypotheses, const Term& goal) {
    return fmt::format("{}(assert (not {}))\n(check-sat)\n(reset)\n", hypotheses, goal);
}

/// Z3 answers `sat` if the hypotheses can be met.
inline std::string satisfiable(const std::string& hypotheses) {
    return question(hypotheses, "false");
}

} // namespace verify::proofs::bounds
