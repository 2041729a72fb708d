// Worked values and edge cases. The claims in verify/claims/cyclic cover the general case.
#include <math_engine/math_engine_cyclic.h>

#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <numbers>

namespace {

constexpr double pi = std::numbers::pi;

constexpr auto bound = math_engine_cyclic_bound_f64;
constexpr auto wrap = math_engine_cyclic_wrap_f64;
constexpr auto difference = math_engine_cyclic_difference_f64;
constexpr auto midpoint = math_engine_cyclic_midpoint_f64;
constexpr auto map = math_engine_cyclic_map_f64;
constexpr auto nearest_limit = math_engine_cyclic_nearest_limit_f64;
constexpr auto remap = math_engine_cyclic_remap_f64;

/// NaN, which equals nothing, if the call is refused.
double result(auto function, auto... arguments) {
    double value = NAN;
    function(arguments..., &value);
    return value;
}

testing::AssertionResult refuses(math_engine_status_t due, std::string_view words, auto function,
                                 auto... arguments) {
    double value = 77;
    const math_engine_status_t status = function(arguments..., &value);
    const std::string_view message = math_engine_last_error_message();
    return testing::AssertionResult(status == due && value == 77 &&
                                    message.find(words) != message.npos)
           << "status " << status << ", output " << value << ", message: " << message;
}

TEST(CyclicBound, KeepsWhatIsInside) {
    EXPECT_EQ(result(bound, 0, 0, 360), 0);
    EXPECT_EQ(result(bound, 360, 0, 360), 360);
    EXPECT_EQ(result(bound, 1e-300, -pi, pi), 1e-300);
    EXPECT_TRUE(std::signbit(result(bound, -0.0, 0, 360)));
}

TEST(CyclicBound, WholeTurnsGiveTheEndOnTheirSide) {
    EXPECT_EQ(result(bound, 720, 0, 360), 360);
    EXPECT_EQ(result(bound, -360, 0, 360), 0);
    // The period of this world rounds to 1, so turns from its two ends do not meet.
    EXPECT_EQ(result(bound, 2, -1, 1e-20), 1e-20);
    EXPECT_EQ(result(bound, -2, -1e-20, 1), -1e-20);
}

TEST(CyclicBound, ReducesHugeValuesExactly) {
    EXPECT_EQ(result(bound, 1e20, 0, 360), 280);
    EXPECT_EQ(result(bound, 1e36, 0, 360), 304);
    EXPECT_EQ(result(bound, -1e36, 0, 360), 56);
    EXPECT_EQ(result(bound, DBL_MAX, 0, 11 * DBL_TRUE_MIN), std::fmod(DBL_MAX, 11 * DBL_TRUE_MIN));
}

TEST(CyclicWrap, NeverGivesUpper) {
    EXPECT_EQ(result(wrap, 360, 0, 360), 0);
    EXPECT_EQ(result(wrap, 0.7, 0.1, 0.7), 0.1);
    const double once = result(wrap, -2.220446049250313e-16, 0, 2 * pi);
    EXPECT_LT(once, 2 * pi);
    EXPECT_EQ(result(wrap, once, 0, 2 * pi), once);
}

TEST(CyclicDifference, TakesTheShorterWayAndHalfATurnForward) {
    EXPECT_EQ(result(difference, 350, 10, 0, 360), 20);
    EXPECT_EQ(result(difference, 10, 350, 0, 360), -20);
    EXPECT_EQ(result(difference, 0, 180, 0, 360), 180);
    EXPECT_EQ(result(difference, 180, 0, 0, 360), 180);
    EXPECT_EQ(result(difference, 0.1, 0.7, 0.1, 0.7), 0);
}

TEST(CyclicDifference, KeepsTheDigitsOfAShortWay) {
    EXPECT_EQ(result(difference, 1e-300, 3e-300, -pi, pi), 3e-300 - 1e-300);
    EXPECT_EQ(result(difference, 180, std::nextafter(180, 360), 0, 360), 0x1p-45);
}

TEST(CyclicMidpoint, FollowsTheForwardArc) {
    EXPECT_EQ(result(midpoint, 37, 11, 0, 42), 3);
    EXPECT_EQ(result(midpoint, 11, 37, 0, 42), 24);
    EXPECT_EQ(result(midpoint, 350, 10, 0, 360), 0);
    EXPECT_EQ(result(midpoint, 0.1, 0.7, 0.1, 0.7), 0.1);
    EXPECT_EQ(result(midpoint, 0x1p1023, 0x1.8p1023, 0, DBL_MAX), 0x1.4p1023);
}

TEST(CyclicMap, OpensAGap) {
    EXPECT_DOUBLE_EQ(result(map, 0, 60, 120, 0, 360), 345);
    EXPECT_DOUBLE_EQ(result(map, 45, 60, 120, 0, 360), 22.5);
    EXPECT_EQ(result(map, 90, 60, 120, 0, 360), 120);
    EXPECT_DOUBLE_EQ(result(map, 135, 60, 120, 0, 360), 157.5);
    EXPECT_DOUBLE_EQ(result(map, 270, 60, 120, 0, 360), 270);
}

TEST(CyclicMap, ReversedLimitsMirrorTheCircle) {
    EXPECT_DOUBLE_EQ(result(map, 135, 120, 60, 0, 360), 22.5);
}

TEST(CyclicNearestLimit, MeasuresRoundTheCircleAndGivesTiesToTheFirst) {
    EXPECT_EQ(result(nearest_limit, 350, 200, 10, 0, 360), 10);
    EXPECT_EQ(result(nearest_limit, 90, 60, 120, 0, 360), 60);
    EXPECT_EQ(result(nearest_limit, 270, 120, 60, 0, 360), 120);
    EXPECT_EQ(result(nearest_limit, 5, 100, 720, 0, 360), 360);
}

TEST(CyclicRemap, StretchesTheArcAndTheRest) {
    EXPECT_DOUBLE_EQ(result(remap, 22, 11, 37, 16, 32, 0, 42), 16 + 11 * 16 / 26.0);
    EXPECT_DOUBLE_EQ(result(remap, 19, 11, 37, 16, 32, 0, 42), 16 + 8 * 16 / 26.0);
    EXPECT_EQ(result(remap, 39, 11, 37, 16, 32, 0, 42), 32 + 2 * 26 / 16.0);
}

TEST(CyclicRemap, AnEmptyTargetDrawsTheSourceToAPoint) {
    EXPECT_EQ(result(remap, 22, 11, 37, 16, 16, 0, 42), 16);
    EXPECT_EQ(result(remap, 3, 11, 37, 16, 16, 0, 42), 37);
}

TEST(CyclicRemap, AcceptsASourceOfOneUlp) {
    EXPECT_EQ(result(remap, 180, 180, std::nextafter(180, 360), 10, 20, 0, 360), 10);
}

TEST(Cyclic, RefusesBadInputAndSaysWhy) {
    constexpr auto invalid = MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    EXPECT_TRUE(refuses(MATH_ENGINE_STATUS_NON_FINITE, "value", bound, INFINITY, 0, 360));
    EXPECT_TRUE(refuses(MATH_ENGINE_STATUS_OVERFLOW, "upper - lower", wrap, 0, -DBL_MAX, DBL_MAX));
    EXPECT_TRUE(refuses(invalid, "lower", bound, 1e20, 0, 0));
    EXPECT_TRUE(refuses(invalid, "to_out", map, 0, 0, 361, 0, 360));
    EXPECT_TRUE(refuses(invalid, "from_start", remap, 0.2, 0.1, 0.7, 0.3, 0.4, 0.1, 0.7));
    EXPECT_EQ(wrap(1, 0, 360, nullptr), invalid);
}

} // namespace
