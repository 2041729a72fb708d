// Samples, tolerances, resuming and the global error.
#include "tests/trajectory/trajectory_call.hpp"

#include <bit>

namespace tests {
namespace {

class Travel : public BothPairs {};
INSTANTIATE_TEST_SUITE_P(Trajectory, Travel, both_pairs());

using Words = std::array<std::uint64_t, sizeof(State) / 8>;

Words bits(const State& state) {
    return std::bit_cast<Words>(state);
}

TEST_P(Travel, SamplesFollowTheMotionAndLeaveTheSubstepsAlone) {
    TrajectoryCall call(GetParam(), 5);
    call.oscillate();
    for (int i = 0; i <= 100; ++i) {
        call.times.push_back(i / 20.0);
    }
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    ASSERT_EQ(call.result.sample_count, 101U);
    for (std::size_t i = 0; i <= 100; ++i) {
        const double t = call.times[i];
        EXPECT_NEAR(call.samples[i].position_m.x, std::cos(t), 2e-8);
        EXPECT_NEAR(call.samples[i].linear_acceleration_mps2.x, -std::cos(t), 1e-6);
        EXPECT_LT(distance(call.samples[i].orientation, about_z(t + t * t / 2)), 2e-8);
    }

    RigidCall step(GetParam(), 0, 5);
    static_cast<Scene&>(step) = call;
    ASSERT_EQ(step.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(bits(step.out), bits(call.out));
    EXPECT_EQ(bits(call.samples.back()), bits(call.out));
}

TEST_P(Travel, AnEndAtTheStartCopiesTheState) {
    TrajectoryCall call(GetParam(), 0);
    call.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    call.state.orientation.w = 1 + 1e-7;
    call.times = {0, 0};
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(bits(call.out), bits(call.state));
    EXPECT_EQ(bits(call.samples[1]), bits(call.state));
    EXPECT_EQ(call.result.evaluation_count, 0U);
    EXPECT_EQ(call.result.global_error.attitude_rad, 0);
}

TEST(Trajectory, ALooseAttitudeToleranceSparesFollowingTheSpin) {
    TrajectoryCall call(fifth_order, 5);
    call.oscillate();
    call.state.angular_velocity_radps.z = 100;
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    const std::uint64_t tight = call.result.evaluation_count;
    call.request.absolute_tolerances.attitude_rad = 1e-3;
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_LT(call.result.evaluation_count, tight / 5);
    EXPECT_NEAR(call.out.position_m.x, std::cos(5), 1e-9);
}

TEST_P(Travel, ResumingGivesTheBitsOfAnUnbrokenCall) {
    TrajectoryCall call(GetParam(), 10);
    call.oscillate();
    call.times = {0, 1, 2.5, 4, 9};
    call.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    call.stop_when(MATH_ENGINE_STOP_RISING, [](double, const State& s) { return s.position_m.x; });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    const TrajectoryCall whole = call;

    call.samples.clear();
    call.out = {};
    call.context.max_evaluations = 16;
    bool reran = false;
    for (int calls = 0; call.run() == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED; ++calls) {
        ASSERT_LT(calls, 1000);
        EXPECT_EQ(call.out.struct_size, 0U);
        EXPECT_NEAR(call.progress.state.position_m.x, std::cos(call.progress.local_time_seconds),
                    2e-8);
        reran |= call.progress.phase == MATH_ENGINE_TRAJECTORY_PHASE_RERUNNING;
    }
    EXPECT_TRUE(reran);
    EXPECT_EQ(bits(call.out), bits(whole.out));
    EXPECT_EQ(call.result.sample_count, 4U);
    for (std::size_t i = 0; i < 5; ++i) {
        EXPECT_EQ(bits(call.samples[i]), bits(whole.samples[i]));
    }
    EXPECT_EQ(call.result.global_error.position_m, whole.result.global_error.position_m);
}

TEST(Trajectory, RefusesTheProgressOfAnotherCall) {
    TrajectoryCall call(fifth_order, 10);
    call.oscillate();
    call.context.max_evaluations = 50;
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_BUDGET_EXHAUSTED);
    call.request.local_end_seconds = 11;
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
    call.request.local_end_seconds = 10;
    call.request.absolute_tolerances.spin_radps = 1;
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
    call.request.absolute_tolerances.spin_radps = 0;
    call.progress.state.position_m.y = 1;
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
}

TEST_P(Travel, EstimatesTheGlobalErrorEvenWhenACapSetsTheSubsteps) {
    for (const double cap : {0.0, 0.7}) {
        TrajectoryCall call(GetParam(), 200);
        call.oscillate();
        call.state.angular_velocity_radps.z = 0;
        call.force = [](double, const State& at, Vector& linear, Vector& angular) {
            linear.x = angular.z = -at.position_m.x;
        };
        call.context.absolute_tolerance = cap > 0 ? 1 : 1e-5;
        call.context.maximum_step_seconds = cap;
        call.request.flags = MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        const math_engine_state_error_f64_t& error = call.result.global_error;
        EXPECT_NEAR(error.position_m / std::abs(call.out.position_m.x - std::cos(200)), 1, 0.1);
        EXPECT_NEAR(error.attitude_rad /
                        (2 * distance(call.out.orientation, about_z(std::cos(200) - 1))),
                    1, 0.1);
    }
}

} // namespace
} // namespace tests
