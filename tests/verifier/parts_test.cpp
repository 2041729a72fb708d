#include "verify/framework/token.hpp"
#include "verify/report/charts/charts.hpp"
#include "verify/report/wording.hpp"
#include "verify/runner/blocks.hpp"
#include "verify/runner/search.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>

namespace verify {
namespace {

TEST(Token, KeepsEveryBit) {
    Random random(1);
    Input input{0.0, -0.0, 1.0, DBL_TRUE_MIN, -HUGE_VAL, std::bit_cast<double>(0x7ff0000000000001)};
    for (int i = 0; i < 200; ++i) {
        input.push_back(std::bit_cast<double>(random.bits() >> random.below(64)));
    }
    const Case decoded = decode(encode({"a.b", input}));
    EXPECT_EQ(decoded.study, "a.b");
    ASSERT_EQ(decoded.input.size(), input.size());
    EXPECT_EQ(std::memcmp(decoded.input.data(), input.data(), input.size() * sizeof(double)), 0);
    EXPECT_TRUE(decode(encode({"a.b", {}})).input.empty());
}

TEST(Token, IsRefusedWhenCutShortOrMistyped) {
    const std::string token = encode({"a.b", {0.1, 2.0}});
    for (std::size_t i = 0; i < token.size(); ++i) {
        EXPECT_THROW(decode(token.substr(0, i)), std::runtime_error) << i;
        std::string mistyped = token;
        mistyped[i] = token[i] == '7' ? '8' : '7';
        EXPECT_THROW(decode(mistyped), std::runtime_error) << mistyped;
    }
}

TEST(Findings, NaNFailsAndTheLimitItselfPasses) {
    Violations found;
    EXPECT_TRUE(found.within("a", 0, 0) && found.within("a", 1, 1) && found.at_least("a", 1, 1));
    EXPECT_EQ(found.text(), "");
    EXPECT_FALSE(found.within("b", 2, 1, "x"));
    EXPECT_EQ(found.text(), "b is violated. x: 2 against a limit of 1\n");
    EXPECT_FALSE(found.within("a", NAN, 1) || found.within("a", 0, NAN) ||
                 found.at_least("a", NAN, 1));
}

TEST(Histogram, BinsHoldTheirUpperEdge) {
    const std::pair<double, int> bins[] = {
        {0, ulp_bins.zero()}, {DBL_TRUE_MIN, -1}, {0.5, -1}, {0.5000001, 0}, {1, 0}, {3, 2},
        {HUGE_VAL, 40},       {NAN, 40}};
    for (const auto& [value, bin] : bins) {
        EXPECT_EQ(ulp_bins.bin(value), bin) << value;
    }
    EXPECT_EQ(relative_bins.bin(DBL_TRUE_MIN, DBL_MAX), relative_bins.lowest);
}

TEST(Blocks, CoverEveryCaseOnce) {
    for (const std::uint64_t cases : {1U, 64U, 65U, 1001U, 100'000'007U}) {
        const Blocks blocks(cases);
        std::uint64_t next = 0;
        for (std::uint64_t block = 0; block < blocks.count(); ++block) {
            ASSERT_TRUE(blocks.first_case(block) == next && blocks.size(block) > 0);
            next += blocks.size(block);
        }
        EXPECT_EQ(next, cases);
    }
}

TEST(Search, ANudgeKeepsSignsZerosAndFiniteness) {
    Random random(1);
    for (const double value : {0.0, -DBL_TRUE_MIN, DBL_MIN, -1.0, DBL_MAX, HUGE_VAL}) {
        for (int i = 0; i < 1000; ++i) {
            const double nudged = nudge(value, random);
            ASSERT_TRUE(std::signbit(nudged) == std::signbit(value) &&
                        (nudged == 0) == (value == 0) && std::isinf(nudged) == std::isinf(value));
        }
    }
}

TEST(Wording, WritesNumbersAndTextForPeople) {
    const std::pair<std::string, const char*> examples[] = {
        {grouped(1'002'030), "1,002,030"},
        {rounded(1.2345e-7), "1.23e-7"},
        {rounded(-1024), "-1,024"},
        {rounded(1e30), "1e30"},
        {percent(0.99999), "over 99.9%"},
        {printable("½ ≤ 𝑥"), "½ ≤ 𝑥"},
        {printable("a\x07\xc0\x80\xed\xa0\x80\xe2"), "a�������"}};
    for (const auto& [written, expected] : examples) {
        EXPECT_EQ(written, expected);
    }
}

TEST(Chart, DrawsWhateverAFaultyEngineGives) {
    const std::vector<std::vector<Point>> curves{{},
                                                 {{0, 0}},
                                                 {{1, NAN}, {HUGE_VAL, 1}, {1, 1}},
                                                 {{-DBL_MAX, DBL_TRUE_MIN}, {DBL_MAX, DBL_MAX}},
                                                 {{1e299, 1e-299}, {1e299, -1e299}}};
    for (const std::vector<Point>& points : curves) {
        for (const bool log : {false, true}) {
            const std::string shapes =
                draw_series({.x = {"x", log}, .y = {"y", log}, .same_scale = !log},
                            {{"a", points, Stroke::marked_line}, {"b", points, Stroke::guide}})
                    .shapes;
            EXPECT_TRUE(shapes.find("nan") == shapes.npos && shapes.find("inf") == shapes.npos)
                << shapes;
        }
    }
}

} // namespace
} // namespace verify
