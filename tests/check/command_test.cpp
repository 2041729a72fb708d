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

TEST(Check, FailsAnEngineWhoseBoundIsTooSmall) {
    const Outcome outcome =
        check_decay("1,0,0,4,0.25,\\n", "--engine '" OVERCONFIDENT_ENGINE_PATH "'");
    EXPECT_TRUE(outcome.is(1, "row 2, FULL: bound_true is violated"));
    EXPECT_TRUE(outcome.is(1, "replay v1:motion.spin_decay.full.everyday:"));
}

TEST(Check, SaysWhyItCannotRun) {
    EXPECT_TRUE(shell("check drag --template").is(2, "choose from linear, relative"));
    EXPECT_TRUE(shell("check linear").is(2, "either a FILE"));
    EXPECT_TRUE(shell("check linear /no/such.csv").is(2, "No such file"));
    EXPECT_TRUE(shell("check linear /").is(2, "Is a directory"));
    EXPECT_TRUE(shell("check linear --template > /dev/full").is(2, "cannot write"));
    EXPECT_TRUE(check_decay("").is(2, "no row under it"));
    EXPECT_TRUE(check_decay("", "--decimal dot").is(2, "'point' or 'comma'"));
}

} // namespace
