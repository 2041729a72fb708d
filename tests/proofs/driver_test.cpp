#include "verify/proofs/driver/answer.hpp"
#include "verify/proofs/driver/run.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cstdlib>

namespace verify::proofs {
namespace {

TEST(Answer, GappaPassesOnlyInSilence) {
    const std::string unproved = "Error: some properties were not satisfied:\n  BND(x)\n";
    EXPECT_EQ(read_answer(Prover::gappa, 0, ""), Answer::yes);
    EXPECT_EQ(read_answer(Prover::gappa, 1, unproved), Answer::no);
    EXPECT_EQ(read_answer(Prover::gappa, 0, "Warning: a and b are not trivially equal.\n"),
              Answer::none);
    EXPECT_EQ(read_answer(Prover::gappa, 1, unproved + "Warning: a hint\n"), Answer::none);
    EXPECT_EQ(read_answer(Prover::gappa, 1, "Error: syntax error at line 1\n"), Answer::none);
}

TEST(Answer, Z3IsReadFromItsWordsAndNotItsExitCode) {
    EXPECT_EQ(read_answer(Prover::z3, 0, "unsat\nunsat\n"), Answer::yes);
    EXPECT_EQ(read_answer(Prover::z3, 0, "sat\nunsat\n"), Answer::no);
    EXPECT_EQ(read_answer(Prover::z3_model, 0, "sat\n"), Answer::yes);
    EXPECT_EQ(read_answer(Prover::z3_model, 0, "sat\nunsat\n"), Answer::no);
    for (const char* output : {"", "unsat\nunknown\n", "timeout\n", "(error \"x\")\nunsat\n"}) {
        EXPECT_EQ(read_answer(Prover::z3, 0, output), Answer::none) << output;
    }
}

TEST(Answer, SollyaMayRemarkButNotWarn) {
    EXPECT_EQ(read_answer(Prover::sollya, 0, "# 1e-17\ntrue\n"), Answer::yes);
    EXPECT_EQ(read_answer(Prover::sollya, 0, "false\n"), Answer::no);
    EXPECT_EQ(read_answer(Prover::sollya, 0, "Warning: rounding\ntrue\n"), Answer::none);
    EXPECT_EQ(read_answer(Prover::sollya, 3, "true\n"), Answer::none);
}

const Check yes = native([](std::ostream&) { return true; });
const Check no = native([](std::ostream&) { return false; });

std::string faults(const Check& proof, const Check& twin, const Check& hypotheses) {
    const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
    mkdir("logs", 0777);
    std::string all = "never finished";
    run({{name, "", proof, twin, hypotheses}}, {"logs", 2, 1},
        [&](const Obligation&, const Outcome& outcome) {
            all.clear();
            for (const std::string& fault : outcome.faults) {
                all += fault.substr(0, fault.find(';'));
            }
        });
    return all;
}

TEST(Run, NeedsAllThreeAnswers) {
    EXPECT_EQ(faults(yes, no, yes), "");
    EXPECT_EQ(faults(no, no, yes), "the proof does not hold");
    EXPECT_EQ(faults(yes, yes, yes), "the twin holds, though it was weakened");
    EXPECT_EQ(faults(yes, no, no), "the hypotheses cannot be met");
}

TEST(Run, ATwinThatBreaksHasNotFailedAsItShould) {
    const Check throws = native([](std::ostream&) -> bool { throw std::runtime_error("false"); });
    EXPECT_EQ(faults(yes, throws, yes), "the twin gave a warning, an error or no answer");
}

TEST(Run, ATimeOutIsNoAnswer) {
    const Check endless = native([](std::ostream&) {
        for (const volatile bool again = true; again;) {
        }
        return false;
    });
    EXPECT_EQ(faults(yes, endless, yes), "the twin ran out of time, or was killed");
}

TEST(Run, AMissingProverIsNoAnswer) {
    const char* const inherited = std::getenv("PATH");
    const std::string path = inherited != nullptr ? inherited : "";
    setenv("PATH", "logs", 1);
    const std::string found = faults({Prover::gappa, "{ 1 <= 2 }"}, no, yes);
    setenv("PATH", path.c_str(), 1);
    EXPECT_EQ(found, "the proof needs a prover that is not installed");
}

} // namespace
} // namespace verify::proofs
