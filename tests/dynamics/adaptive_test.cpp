#include "tests/dynamics/rigid_call.hpp"

#include <gtest/gtest.h>

#include <string>

namespace tests {
namespace {

class BothPairs : public testing::TestWithParam<std::uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Adaptive, BothPairs, testing::Values(fifth_order, eighth_order));

TEST_P(BothPairs, CrossesRestInOneSubstep) {
    RigidCall call(GetParam(), 0, 10);
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.accepted_step_count, 1U);
    EXPECT_EQ(call.result.maximum_local_error_norm, 0);
}

TEST_P(BothPairs, FailsAtOnceOnNaNAtTheStart) {
    RigidCall call(GetParam(), 0, 1);
    int calls = 0;
    call.force = [&](double, const State&, Vector& linear, Vector&) {
        ++calls;
        linear.y = NAN;
    };
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_NON_FINITE);
    EXPECT_EQ(calls, 1);
}

TEST_P(BothPairs, RecoversFromNaNInAnyTrialStage) {
    for (int bad = 2; bad <= (GetParam() == fifth_order ? 7 : 13); ++bad) {
        RigidCall call(GetParam(), 0, 1);
        int calls = 0;
        call.force = [&](double, const State&, Vector& linear, Vector&) {
            linear.x = ++calls == bad ? NAN : 2;
        };
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_EQ(call.result.rejected_step_count, 1U);
        EXPECT_NEAR(call.out.position_m.x, 1, 1e-14);
    }
}

TEST_P(BothPairs, GivesUpAtTheEdgeOfTheForcesDomain) {
    RigidCall call(GetParam(), 0, 2);
    call.state.position_m.x = 1000;
    call.state.linear_velocity_mps.x = 1;
    call.force = [](double, const State& state, Vector& linear, Vector&) {
        linear.x = state.position_m.x > 1001 ? NAN : 0;
    };
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_NON_FINITE);
    call.force = [](double time, const State&, Vector& linear, Vector&) {
        linear.x = time > 0 ? NAN : 0;
    };
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_NON_FINITE);
}

TEST_P(BothPairs, SuggestsStiffnessWhenTheBudgetIsSpent) {
    RigidCall call(GetParam(), 0, 1);
    call.context.max_evaluations = 10'000;
    call.state.linear_velocity_mps.x = 1;
    call.force = [](double, const State& state, Vector& linear, Vector&) {
        linear.x = -1e6 * state.linear_velocity_mps.x;
    };
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_BUDGET_EXHAUSTED);
    EXPECT_NE(std::string(math_engine_last_error_message()).find("stiff"), std::string::npos);
}

TEST_P(BothPairs, StopsAtAPoleInBoundedWork) {
    RigidCall call(GetParam(), 0, 2);
    call.context.max_evaluations = 20'000;
    call.state.position_m.x = call.state.linear_velocity_mps.x = 1;
    call.force = [](double, const State& state, Vector& linear, Vector&) {
        linear.x = 2 * std::pow(state.position_m.x, 3);
    };
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_STEP_UNDERFLOW);
}

TEST_P(BothPairs, ShowsTheForceNoAbsurdStateWhenTheFirstTrialIsFarTooLong) {
    RigidCall call(GetParam(), 0, 1e4);
    call.state.linear_velocity_mps.x = 100;
    call.force = [](double, const State& state, Vector& linear, Vector&) {
        const double v = state.linear_velocity_mps.x;
        EXPECT_LE(std::abs(v), 1e30);
        linear.x = -v * std::abs(v);
    };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_NEAR(call.out.position_m.x, std::log(1 + 1e6), 1e-4);
}

TEST_P(BothPairs, NeverClaimsAToleranceThatItCannotMeet) {
    for (const double tolerance : {1e-150, 1e-200, 1e-300, 1e-305}) {
        RigidCall call(GetParam(), 0, 20);
        call.context.absolute_tolerance = tolerance;
        call.context.relative_tolerance = 0;
        call.context.max_evaluations = 10'000;
        call.state.position_m.x = 1;
        call.force = [](double, const State& state, Vector& linear, Vector&) {
            linear.x = -state.position_m.x;
        };
        EXPECT_NE(call.run(), MATH_ENGINE_STATUS_OK) << tolerance;
    }
}

TEST_P(BothPairs, FollowsHugeStates) {
    RigidCall call(GetParam(), 0, 1);
    call.force = [](double, const State&, Vector& linear, Vector&) { linear.x = 2e300; };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_NEAR(call.out.position_m.x, 1e300, 1e286);
    EXPECT_EQ(call.result.accepted_step_count, 1U);
}

TEST_P(BothPairs, WorksInNanosecondsAsInYears) {
    for (const double unit : {1e-9, 1.0, 3e7}) {
        RigidCall call(GetParam(), 0, 10 * unit);
        call.state.position_m.x = 1;
        call.force = [=](double, const State& state, Vector& linear, Vector&) {
            linear.x = -state.position_m.x / (unit * unit);
        };
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_NEAR(call.out.position_m.x, std::cos(10), 5e-8) << unit;
        EXPECT_LT(call.result.evaluation_count, 1500U) << unit;
    }
}

TEST_P(BothPairs, SplitsACappedIntervalEvenly) {
    RigidCall call(GetParam(), 0, 1);
    call.context.maximum_step_seconds = 0.1;
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.accepted_step_count, 10U);
}

TEST_P(BothPairs, SucceedsOnExactlyTheBudgetThatItNeeds) {
    RigidCall call(GetParam(), 0, 1);
    call.state.angular_velocity_radps.x = 5;
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    call.context.max_evaluations = call.result.evaluation_count;
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    --call.context.max_evaluations;
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_BUDGET_EXHAUSTED);
}

TEST(EighthOrder, TakesAHundredTurnsInASubstep) {
    RigidCall call(eighth_order, 0, 3);
    call.state.angular_velocity_radps.z = 260;
    call.force = [](double, const State& state, Vector&, Vector& angular) {
        angular.z = -0.04 * state.angular_velocity_radps.z;
    };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_LT(distance(call.out.orientation, about_z(-260 / 0.04 * std::expm1(-0.12))), 1e-9);
    EXPECT_LT(call.result.evaluation_count, 100U);
}

TEST(EighthOrder, FollowsASpinUpFromAlmostNothing) {
    RigidCall call(eighth_order, 0, 1);
    call.state.angular_velocity_radps.z = 1;
    call.force = [](double, const State&, Vector&, Vector& angular) { angular.z = 2e5; };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_LT(distance(call.out.orientation, about_z(1 + 1e5)), 1e-9);
}

TEST(EighthOrder, FeelsAThrusterThatTurnsWithTheBodyBesideASmoothForce) {
    // At 5460 turns in a substep every stage would see the thruster at the same angle.
    for (const double spin : {3.0, 260.0, 2 * std::acos(-1) * 5460 / 4}) {
        for (const double thrust : {1e-7, 1e-5, 1e-3, 1.0}) {
            RigidCall call(eighth_order, 0, 4);
            call.state.position_m.z = 1;
            call.state.angular_velocity_radps.z = spin;
            call.force = [=](double, const State& state, Vector& linear, Vector&) {
                const Quat& q = state.orientation;
                linear = {thrust * (1 - 2 * q.z * q.z), thrust * 2 * q.w * q.z,
                          -state.position_m.z};
            };
            ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
            const Vector exact{thrust / spin * std::sin(4 * spin),
                               thrust / spin * (1 - std::cos(4 * spin)), -std::sin(4)};
            EXPECT_LT(distance(call.out.linear_velocity_mps, exact),
                      1e-9 * static_cast<double>(call.result.accepted_step_count))
                << spin << ' ' << thrust;
        }
    }
}

TEST(EighthOrder, FollowsASpinAxisThatPrecesses) {
    // The orientation is a turn about z at `slow` after one about x at 100 rad/s.
    for (const double slow : {1e-4, 1e-2, 1.0, 100.0}) {
        RigidCall call(eighth_order, 0, 1);
        call.state.angular_velocity_radps = {100, 0, slow};
        call.force = [=](double, const State& state, Vector&, Vector& angular) {
            const Vector& spin = state.angular_velocity_radps;
            angular = {-slow * spin.y, slow * spin.x, 0};
        };
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        const Quat z = about_z(slow);
        const Quat x = about_z(100);
        EXPECT_LT(distance(call.out.orientation, {z.w * x.w, z.w * x.z, z.z * x.z, z.z * x.w}),
                  1e-7)
            << slow;
    }
}

} // namespace
} // namespace tests
