#include "verify/check/number.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace {

using namespace verify::sheets;

constexpr Notation unknown{};
constexpr Notation points{DecimalMark::point};
constexpr Notation commas{DecimalMark::comma};

double value_of(std::string_view text, Notation notation = unknown) {
    const ParsedNumber number = parse_number(text, notation);
    EXPECT_EQ(number.problem, "") << text;
    return number.value;
}

bool refused_as(std::string_view problem, std::string_view text, Notation notation = unknown) {
    return parse_number(text, notation).problem.find(problem) != std::string_view::npos;
}

TEST(Number, TakesWhatCanMeanOneNumber) {
    const std::pair<const char*, double> cases[] = {{"12", 12},
                                                    {"+.5", 0.5},
                                                    {"5.", 5},
                                                    {"-1.25E-3", -1.25e-3},
                                                    {"12,5", 12.5},
                                                    {"0,125", 0.125},
                                                    {"1,234e2", 123.4},
                                                    {"1,234.5", 1234.5},
                                                    {"1.234,5", 1234.5},
                                                    {"1,234,567", 1234567},
                                                    {"1\u00a0234,5", 1234.5},
                                                    {"1'234.5", 1234.5},
                                                    {"\u22122", -2},
                                                    {"0x1.8p-3", 0.1875},
                                                    {"-0X1P+4", -16},
                                                    {"4.9e-324", 0x1p-1074},
                                                    {"1234.567", 1234.567},
                                                    {"-inf", -HUGE_VAL}};
    for (const auto& [text, value] : cases) {
        EXPECT_EQ(value_of(text), value) << text;
    }
    EXPECT_TRUE(std::isnan(value_of("NaN")));
    EXPECT_TRUE(std::signbit(value_of("-0")));
    EXPECT_EQ(value_of("0x1.8p1", commas), 3);
}

TEST(Number, RefusesTheRest) {
    for (const char* text : {"", "-", ".", "n/a", "#DIV/0!", "12 m", "5%", "1.2.3", "1,23,4", "1 2",
                             "1e", "--1", "0x", "1,5.2", "(3)", "1e2,5", "- 1", "12,34.5"}) {
        EXPECT_TRUE(refused_as("not a number", text)) << text;
    }
    EXPECT_TRUE(refused_as("too large", "1e309"));
    EXPECT_TRUE(refused_as("too small", "1e-400"));
}

TEST(Number, NeverGuessesAtThousands) {
    EXPECT_TRUE(refused_as("ambiguous", "1.234"));
    EXPECT_TRUE(refused_as("ambiguous", "1,234"));
    EXPECT_EQ(value_of("1.234", points), 1.234);
    EXPECT_EQ(value_of("1,234", commas), 1.234);
    EXPECT_TRUE(refused_as("ambiguous", "1.234", commas));
    EXPECT_EQ(value_of("1.234", {DecimalMark::comma, true}), 1234);
    EXPECT_TRUE(refused_as("needs a decimal point", "0.5", commas));
    EXPECT_TRUE(refused_as("needs a decimal comma", "0,5", points));
}

} // namespace
