// Reads a prover's output. None of their exit codes can be trusted alone: Z3 exits 0 on `sat` and
// on `unknown`, Gappa on a false hint, and Sollya on a syntax error.
#pragma once

#include "verify/proofs/driver/obligation.hpp"

namespace verify::proofs {

enum class Answer { yes, no, none };

/// `output` is standard output and standard error together.
Answer read_answer(Prover prover, int exit_code, const std::string& output);

} // namespace verify::proofs
