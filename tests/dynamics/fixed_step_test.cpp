#include "tests/dynamics/rigid_call.hpp"

#include <gtest/gtest.h>

#include <cfloat>

namespace tests {
namespace {

Force constant(Vector linear, Vector angular = {}) {
    return [=](double, const State&, Vector& out_linear, Vector& out_angular) {
        out_linear = linear;
        out_angular = angular;
    };
}

TEST(FixedStep, ExplicitEulerFollowsTheOldSlopes) {
    RigidCall call(explicit_euler, 0, 0.5);
    call.state.linear_velocity_mps.x = 3;
    call.state.angular_velocity_radps.z = 3;
    call.force = constant({2, 0, 0});
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.out.position_m.x, 1.5);
    EXPECT_EQ(call.out.linear_velocity_mps.x, 4);
    EXPECT_LT(distance(call.out.orientation, {0.8, 0, 0, 0.6}), 3e-16);
}

TEST(FixedStep, SemiImplicitEulerIsExactForAConstantSpin) {
    for (const double spin : {0.0, 1e-200, 1.5, 10.0, 1e6}) {
        RigidCall call(semi_implicit_euler, 0, 1);
        call.state.angular_velocity_radps.z = spin;
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_LT(distance(call.out.orientation, about_z(spin)), 5e-16) << spin;
    }
}

TEST(FixedStep, RefusesATurnOfMoreThanAMillionRadians) {
    for (const std::uint32_t method : {semi_implicit_euler, velocity_verlet}) {
        RigidCall call(method, 0, 1);
        call.state.angular_velocity_radps.z = 1.000001e6;
        EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_OVERFLOW);
    }
}

TEST(FixedStep, IsNotContractedIntoFusedOperations) {
    RigidCall call(semi_implicit_euler, 0, 0.1);
    call.state.linear_velocity_mps.x = -1;
    call.force = constant({10, 0, 0});
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.out.linear_velocity_mps.x, 0);
}

TEST(FixedStep, VelocityVerletIsExactForConstantAccelerations) {
    RigidCall call(velocity_verlet, 0, 0.5);
    call.state.linear_velocity_mps.x = 3;
    call.state.angular_velocity_radps.z = 3;
    call.force = constant({2, 0, 0}, {0, 0, 2});
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.out.position_m.x, 1.75);
    EXPECT_EQ(call.out.linear_velocity_mps.x, 4);
    EXPECT_LT(distance(call.out.orientation, about_z(1.75)), 5e-16);
    EXPECT_EQ(call.out.angular_acceleration_radps2.z, 2);
    EXPECT_EQ(call.result.evaluation_count, 2U);
}

TEST(FixedStep, Rk4GivesTheTaylorPolynomialOfALinearProblem) {
    RigidCall call(rk4, 0, 1);
    call.state.position_m.x = 1;
    call.state.angular_velocity_radps.z = 2;
    call.force = [](double, const State& state, Vector& linear, Vector&) {
        EXPECT_NEAR(distance(state.orientation, {}), 1, 4e-16);
        linear.x = -state.position_m.x;
    };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    const double cos = 1 - 1.0 / 2 + 1.0 / 24;
    const double sin = 1 - 1.0 / 6;
    EXPECT_DOUBLE_EQ(call.out.position_m.x, cos);
    EXPECT_DOUBLE_EQ(call.out.linear_velocity_mps.x, -sin);
    EXPECT_LT(distance(call.out.orientation, about_z(2 * std::atan2(sin, cos))), 5e-16);
}

TEST(FixedStep, TellsABadForceFromAnOverflow) {
    for (std::uint32_t method = explicit_euler; method <= rk4; ++method) {
        RigidCall call(method, 0, 4);
        call.force = constant({}, {0, NAN, 0});
        EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_NON_FINITE);
        call.force = constant({0, 0, DBL_MAX});
        EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_OVERFLOW);
        EXPECT_EQ(call.out.struct_size, 0U);
    }
}

TEST(FixedStep, ReportsANormThatItsSquareCouldNotHold) {
    RigidCall call(explicit_euler, 0, 1);
    call.state.position_m = {3e200, 4e200, 0};
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_DOUBLE_EQ(call.result.final_state_norm, 5e200);
    call.state.position_m = {DBL_MAX, DBL_MAX, 0};
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.final_state_norm, DBL_MAX);
}

TEST(FixedStep, IsWhatAutoMeansOnlyInGameFast) {
    RigidCall call(MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64, 0, 1);
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.method, fifth_order);
    math_engine_context_init(MATH_ENGINE_MODE_GAME_FAST, &call.context);
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.method, semi_implicit_euler);
}

} // namespace
} // namespace tests
