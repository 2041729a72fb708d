// Where a step ends, for every rigid method. Most of these cases have broken some other library.
#include "tests/dynamics/rigid_call.hpp"

#include <gtest/gtest.h>

namespace tests {
namespace {

class EveryMethod : public testing::TestWithParam<std::uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Interval, EveryMethod, testing::Range(explicit_euler, eighth_order + 1));

Force spring_within(double start, double end) {
    return [=](double time, const State& state, Vector& linear, Vector&) {
        EXPECT_GE(time, start);
        EXPECT_LE(time, end);
        linear.x = 1 - 40 * state.position_m.x;
    };
}

TEST_P(EveryMethod, AsksOnlyAboutTimesInsideAShortStep) {
    RigidCall call(GetParam(), 0, 1e-4);
    call.force = spring_within(0, 1e-4);
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
}

TEST_P(EveryMethod, EndsOnTheBoundaryBitForBit) {
    for (const double start : {0.3, 0.2}) {
        RigidCall call(GetParam(), start, 1);
        call.end_at(0.9);
        call.force = spring_within(start, 0.9);
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_EQ(call.result.local_end_seconds, 0.9);
        EXPECT_TRUE(call.result.flags & MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED);
    }
}

TEST_P(EveryMethod, StepsToABoundaryOneUlpAway) {
    RigidCall call(GetParam(), 0.09999999999999999, 0.01);
    call.end_at(0.1);
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.accepted_step_seconds, 1.3877787807814457e-17);
    EXPECT_EQ(call.result.accepted_step_count, 1U);
}

TEST_P(EveryMethod, CopiesTheStateWhenTheBoundaryIsTheStart) {
    RigidCall call(GetParam(), 2, 1);
    call.end_at(2);
    call.state.orientation.w = 1 + 1e-7;
    call.force = [](double, const State&, Vector&, Vector&) { ADD_FAILURE(); };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.out.orientation.w, 1 + 1e-7);
    EXPECT_EQ(call.result.accepted_step_count, 0U);
    EXPECT_FALSE(call.result.flags &
                 (MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED | MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE));
}

TEST_P(EveryMethod, AdvancesTimeAndStateAlikeAfterALateStart) {
    RigidCall call(GetParam(), 1e9, 1e-3);
    call.state.linear_velocity_mps.x = 1;
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.accepted_step_seconds, 0.001000046730041504);
    EXPECT_NEAR(call.out.position_m.x, 0.001000046730041504, 1e-18);

    call.request.requested_step_seconds = 1e-8;
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_STEP_UNDERFLOW);
}

TEST(Interval, AcceptsEveryFrameBoundaryAtSixtyHertz) {
    RigidCall call(explicit_euler, 0, 1.0 / 60);
    for (int k = 0; k <= 1'000'000; ++k) {
        call.request.local_start_seconds = k / 60.0;
        call.end_at((k + 1) / 60.0);
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK) << k;
    }
}

TEST(Interval, ForgivesTwoUlpAndNoMore) {
    RigidCall call(explicit_euler, 1, 0.5);
    call.end_at(1.5 + 2 * 0x1p-52);
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    call.end_at(1.5 + 3 * 0x1p-52);
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
    call.end_at(1 - 0x1p-53);
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
}

TEST(Interval, RefusesAnEndThatOverflows) {
    EXPECT_EQ(RigidCall(explicit_euler, 1e308, 1e308).run(), MATH_ENGINE_STATUS_OVERFLOW);
}

} // namespace
} // namespace tests
