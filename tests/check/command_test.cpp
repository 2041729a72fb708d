// `math-engine-verify check`, as a user runs it.
#include <gtest/gtest.h>

#include <array>
#include <cstdio>
#include <sys/wait.h>

namespace {

struct Outcome {
    int code;
    std::string text;

    [[nodiscard]] testing::AssertionResult is(int expected, std::string_view part) const {
        return testing::AssertionResult(code == expected && text.find(part) != text.npos)
               << "exit " << code << ":\n"
               << text;
    }
};

/// Runs a shell line in which `check` is the command.
Outcome shell(const std::string& line) {
    const std::string script = "check() { '" VERIFIER_PATH "' check \"$@\"; }; exec 2>&1; " + line;
    std::FILE* pipe = popen(script.c_str(), "r");
    std::string text;
    std::array<char, 4096> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), pipe)) {
        text.append(block.data(), size);
    }
    const int status = pclose(pipe);
    return {WEXITSTATUS(status), text};
}

Outcome check_decay(const std::string& rows, const std::string& options = "") {
    return shell(
        "printf 'angular_velocity_radps.x,angular_velocity_radps.y,angular_velocity_radps.z,"
        "decay_rate_per_second,local_interval_seconds,note\\n" +
        rows + "' | check spin_decay - " + options);
}

TEST(Check, EveryTemplateIsAnsweredAsItStands) {
    for (const char* query : {"linear", "relative", "aerodynamic", "spin_decay", "legacy_scale",
                              "spring", "avoidance", "encirclement", "normalize"}) {
        EXPECT_TRUE(
            shell(std::string("q=") + query + "; check $q --template | check $q - --summary")
                .is(0, "1 answered, 0 refused, 0 in violation"));
    }
}

TEST(Check, PrintsTheValueItsExactValueAndItsError) {
    const Outcome outcome = check_decay("1,0,0,4,0.25,a\\n");
    EXPECT_TRUE(outcome.is(
        0, "2,FULL,OK,scalar_value,0.36787944117144233,0.3678794411714423215955238,1.24e-17,"));
    EXPECT_TRUE(outcome.is(0, "2,GAME_FAST,OK,vector_value.x,"));
    EXPECT_TRUE(outcome.is(0, "has no column for: 'note'"));
}

TEST(Check, TellsARefusalFromAnUnreadableRow) {
    EXPECT_TRUE(
        check_decay("1,0,0,-4,1,\\n")
            .is(0, "row 2, column D (decay_rate_per_second): the engine rightly refuses -4"));
    const Outcome outcome = check_decay("1,0,0,fast,1,\\n1,0,0,4,1,\\n");
    EXPECT_TRUE(outcome.is(2, "row 2, column D (decay_rate_per_second): 'fast' is not a number"));
    EXPECT_TRUE(outcome.is(2, "1 of 2 rows checked"));
}

TEST(Check, RefusesAnOptionalColumnInAnotherUnit) {
    const auto headed = [](const std::string& query, const std::string& from,
                           const std::string& to) {
        return shell("check " + query + " --template | sed '1s|" + from + '|' + to + "|' | check " +
                     query + " - --summary");
    };
    EXPECT_TRUE(headed("linear", "angular_velocity_radps.y", "Angular velocity y (rpm)")
                    .is(2, "row 1, column O is headed 'Angular velocity y (rpm)', but the header "
                           "lacks angular_velocity_radps.y"));
    EXPECT_TRUE(headed("relative", "reference.angular_acceleration_radps2.z",
                       "reference.angular_acceleration_degps2.z")
                    .is(2, "lacks reference.angular_acceleration_radps2.z"));
    EXPECT_TRUE(
        headed("linear", "orientation.z", "Orientation (deg)").is(2, "lacks orientation.z"));
    EXPECT_TRUE(
        headed("spring", "zero_tolerance", "Zero tolerance (mm)").is(2, "lacks zero_tolerance"));
    // With all three components there, a fourth column replaces nothing.
    EXPECT_TRUE(headed("linear", "unit_tolerance", "Angular velocity (rpm)").is(0, "1 answered"));
}

TEST(Check, FailsAnEngineWhoseBoundIsTooSmall) {
    const Outcome outcome =
        check_decay("1,0,0,4,0.25,\\n", "--engine '" OVERCONFIDENT_ENGINE_PATH "'");
    EXPECT_TRUE(outcome.is(1, "row 2, FULL: bound_true is violated"));
    EXPECT_TRUE(outcome.is(1, "replay v1:motion.spin_decay.full.everyday:"));
}

TEST(Check, LosesOnlyTheRowOnWhichTheEngineCrashesHangsOrExits) {
    const Outcome outcome = check_decay(
        "1,0,0,4,1,\\n101,0,0,4,1,\\n1,0,0,4,1,\\n102,0,0,4,1,\\n103,0,0,4,1,\\n1,0,0,4,1,",
        "--timeout 0.5 --engine '" FRAGILE_ENGINE_PATH "'");
    EXPECT_TRUE(outcome.is(1, "row 3, FULL: no answer: crashed with signal"));
    EXPECT_TRUE(outcome.is(1, "row 5, FULL: no answer: ended the process with exit status 0"));
    EXPECT_TRUE(outcome.is(1, "row 6, FULL: no answer: hung"));
    EXPECT_TRUE(outcome.is(1, "\n3,FULL,NO_ANSWER,,,,,,VIOLATED\n"));
    EXPECT_TRUE(outcome.is(1, "\n7,FULL,OK,"));
    EXPECT_TRUE(outcome.is(1, "3 of 6 rows checked"));
    EXPECT_TRUE(outcome.is(1, "FULL          3 answered, 0 refused, 3 in violation"));
}

TEST(Check, OutlivesAnEngineThatExitsAsItLoads) {
    EXPECT_TRUE(shell("export FRAGILE_AT_LOAD=1; check linear --template | "
                      "check linear - --engine '" FRAGILE_ENGINE_PATH "'")
                    .is(2, "ended the process with exit status 0"));
}

TEST(Check, PrintsACommandThatReplaysOnTheSameEngine) {
    EXPECT_TRUE(shell(R"sh(
        cd "$(mktemp -d)" && trap 'rm -r "$PWD"' EXIT
        cp ')sh" OVERCONFIDENT_ENGINE_PATH R"sh(' "it's \$(false) a.so"
        PATH=$(dirname ')sh" VERIFIER_PATH R"sh('):$PATH
        check spin_decay --template | check spin_decay - --engine it*.so 2>&1 |
            grep -m1 'verify replay' | sh)sh")
                    .is(1, "FAILED: a claim is violated"));
}

TEST(Check, JudgesEveryRowOfALongFileOnceAndThoseAboveAFault) {
    const std::string file = R"sh(
        cd "$(mktemp -d)" && trap 'rm -r "$PWD"' EXIT
        { check normalize --template | head -1; seq -f '1.0000000,2,3,%g' 9000; } > rows
    )sh";
    EXPECT_TRUE(shell(file + "check normalize - --summary < rows").is(0, " 9000 answered"));
    EXPECT_TRUE(shell(file + "echo '\"' >> rows; check normalize rows").is(2, "\n9001,"));
}

} // namespace
