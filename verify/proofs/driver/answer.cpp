#include "verify/proofs/driver/answer.hpp"

#include <sstream>

namespace verify::proofs {
namespace {

/// For provers that print one word a question.
Answer tally(const std::string& output, const char* yes, const char* no) {
    Answer answer = Answer::none;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        if (line == no) {
            answer = Answer::no;
        } else if (line == yes) {
            answer = answer == Answer::no ? Answer::no : Answer::yes;
        } else if (!line.starts_with('#')) {
            return Answer::none;
        }
    }
    return answer;
}

Answer read_gappa(int exit_code, const std::string& output) {
    if (exit_code == 0) {
        return output.empty() ? Answer::yes : Answer::none;
    }
    const bool unproved = output.starts_with("Error: some properties were not satisfied");
    return unproved && output.find("Warning") == std::string::npos ? Answer::no : Answer::none;
}

} // namespace

Answer read_answer(Prover prover, int exit_code, const std::string& output) {
    if (prover == Prover::gappa) {
        return read_gappa(exit_code, output);
    }
    if (exit_code != 0) {
        return Answer::none;
    }
    if (prover == Prover::z3) {
        return tally(output, "unsat", "sat");
    }
    if (prover == Prover::z3_model) {
        return tally(output, "sat", "unsat");
    }
    return tally(output, "true", "false");
}

} // namespace verify::proofs
