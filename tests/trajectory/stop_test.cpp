#include "tests/trajectory/trajectory_call.hpp"

#include <cstring>

namespace tests {
namespace {

class Stop : public BothPairs {};
INSTANTIATE_TEST_SUITE_P(Trajectory, Stop, both_pairs());

/// z = speed t - t^2, which one substep follows exactly.
TrajectoryCall thrown(std::uint32_t method, double speed, double end = 100) {
    TrajectoryCall call(method, end);
    call.state.linear_velocity_mps.z = speed;
    call.force = [](double, const State&, Vector& linear, Vector&) { linear.z = -2; };
    return call;
}

Watch above(double height) {
    return [=](double, const State& state) { return state.position_m.z - height; };
}

TEST_P(Stop, FindsAHopThatIsATinyPartOfItsSubstep) {
    for (const double end : {100.0, 1e9, 1e30}) {
        for (const double offset : {0.0, 1e-16, -1e-16}) {
            TrajectoryCall call = thrown(GetParam(), 0.01, end);
            call.stop_when(MATH_ENGINE_STOP_EITHER, above(offset));
            ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
            EXPECT_NEAR(call.result.local_end_seconds, 0.01, 1e-13) << end;
            EXPECT_LE(call.out.position_m.z, offset);
        }
    }
}

TEST_P(Stop, TellsTheTwoCrossingsOfAGrazeApart) {
    for (const std::uint32_t direction : {MATH_ENGINE_STOP_RISING, MATH_ENGINE_STOP_FALLING}) {
        TrajectoryCall call = thrown(GetParam(), 2);
        call.stop_when(direction, above(1 - 1e-8));
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_NEAR(call.result.local_end_seconds,
                    direction == MATH_ENGINE_STOP_RISING ? 1 - 1e-4 : 1 + 1e-4, 1e-9);
    }
}

TEST_P(Stop, RunsToTheEndAfterANearMissOrFromRestOnTheSurface) {
    TrajectoryCall call = thrown(GetParam(), 2);
    call.stop_when(MATH_ENGINE_STOP_EITHER, above(1 + 1e-8));
    call.stop_when(MATH_ENGINE_STOP_EITHER, [](double, const State&) { return 0; });
    call.stop_when(MATH_ENGINE_STOP_EITHER, [](double time, const State&) { return time * time; });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.flags, 0U);
    EXPECT_EQ(call.result.local_end_seconds, 100);
}

TEST_P(Stop, ReportsTheEarliestConditionAndTheSamplesBeforeIt) {
    TrajectoryCall call = thrown(GetParam(), 4);
    call.times = {1, 3, 3.5};
    call.stop_when(MATH_ENGINE_STOP_FALLING, above(0));
    call.stop_when(MATH_ENGINE_STOP_FALLING, above(2));
    call.stop_when(MATH_ENGINE_STOP_FALLING, above(2));
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.flags, MATH_ENGINE_TRAJECTORY_STOPPED);
    EXPECT_EQ(call.result.stop_index, 1U);
    EXPECT_NEAR(call.result.local_end_seconds, 2 + std::sqrt(2), 1e-12);
    EXPECT_EQ(call.result.sample_count, 2U);
    EXPECT_EQ(call.samples[2].struct_size, 0U);
}

TEST_P(Stop, CatchesTheFirstOfManyTurns) {
    TrajectoryCall call(GetParam(), 3);
    call.state.angular_velocity_radps.z = 260;
    // A mark on the rim, which the rising body brings up to a sensor.
    call.stop_when(MATH_ENGINE_STOP_RISING, [](double time, const State& state) {
        return (time > 1 ? 0.001 : -0.001) - 2 * std::pow(state.orientation.z, 2);
    });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_NEAR(call.result.local_end_seconds, (42 * 2 * std::acos(-1) - std::acos(0.999)) / 260,
                1e-8);
}

TEST_P(Stop, FindsEverySmallSphereOnAStraightPath) {
    for (int i = 0; i < 260; ++i) {
        const double centre = 0.3 + 0.37 * i;
        TrajectoryCall call(GetParam(), 10);
        call.state.linear_velocity_mps.x = 10;
        call.stop_when(MATH_ENGINE_STOP_FALLING, [=](double, const State& state) {
            return std::abs(state.position_m.x - centre) - 0.01;
        });
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_NEAR(call.out.position_m.x, centre - 0.01, 1e-10);
    }
}

TEST_P(Stop, LeavesASphereThatItStartsOn) {
    TrajectoryCall call(GetParam(), 100);
    call.state.linear_velocity_mps.x = 10;
    call.stop_when(MATH_ENGINE_STOP_RISING,
                   [](double, const State& state) { return std::abs(state.position_m.x - 1) - 1; });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_NEAR(call.result.local_end_seconds, 0.2, 1e-12);
}

TEST_P(Stop, MeetsTheFirstHillOfRollingGround) {
    for (int i = 0; i < 100; ++i) {
        const double speed = 20.2 + 0.7 * i;
        const auto gap = [=](double t) {
            return 1 + t - 4.905 * t * t - 0.5 * std::sin(speed * t / 2);
        };
        double first = 0;
        while (gap(first) > 0) {
            first += 1e-4;
        }
        TrajectoryCall call(GetParam(), 100);
        call.stop_when(MATH_ENGINE_STOP_FALLING,
                       [=](double time, const State&) { return gap(time); });
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        EXPECT_NEAR(call.result.local_end_seconds, first, 1e-4) << speed;
    }
}

TEST_P(Stop, KeepsTheStateOnTheSurfaceAfterALateStart) {
    TrajectoryCall call = thrown(GetParam(), 0.1, 1e9 + 100);
    call.request.local_start_seconds = 1e9;
    call.stop_when(MATH_ENGINE_STOP_FALLING, above(0));
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_NEAR(call.result.elapsed_seconds, 0.1, 1e-14);
    EXPECT_NEAR(call.out.position_m.z, 0, 1e-16);
}

TEST_P(Stop, GivesUpOnNoiseInBoundedWorkAndRefusesNaN) {
    TrajectoryCall call = thrown(GetParam(), 1);
    int probes = 0;
    call.stop_when(MATH_ENGINE_STOP_EITHER,
                   [&](double, const State&) { return ++probes % 2 == 0 ? 1 : 100; });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_STEP_UNDERFLOW);
    EXPECT_NE(std::strstr(math_engine_last_error_message(), "noise"), nullptr);
    EXPECT_LT(probes, 10'000);
    call.watches.back() = [](double, const State&) { return NAN; };
    EXPECT_EQ(call.run(), MATH_ENGINE_STATUS_NON_FINITE);
}

TEST_P(Stop, GivesUpOnTooManyDipsUnlessAnotherConditionFiresFirst) {
    TrajectoryCall call(GetParam(), 100);
    call.stop_when(MATH_ENGINE_STOP_FALLING, [](double time, const State&) {
        return time < 1 ? 2 : 1.01 + std::sin(1e9 * time);
    });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_STEP_UNDERFLOW);
    EXPECT_NE(std::strstr(math_engine_last_error_message(), "maximum_step_seconds"), nullptr);

    math_engine_trajectory_progress_f64_init(&call.progress);
    call.stop_when(MATH_ENGINE_STOP_FALLING, [](double time, const State&) { return 1 - time; });
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(call.result.local_end_seconds, 1);
}

TEST_P(Stop, HitsThePostThatComesAfter250NearMisses) {
    for (const double longest_substep : {0.0, 0.5, 0.9, 5.0}) {
        TrajectoryCall call(GetParam(), 50);
        call.context.maximum_step_seconds = longest_substep;
        call.state.position_m = {0.5, 0.2, 0};
        call.state.linear_velocity_mps = {10, -1.0 / 250, 0};
        call.stop_when(MATH_ENGINE_STOP_FALLING, [](double, const State& state) {
            const auto [x, y, z] = state.position_m;
            return std::hypot(x - std::rint(x), y) - 0.1;
        });
        ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
        // The post at x = 251 is passed at 25.05 s and y = 0.0998, so entered 6.3 mm before.
        EXPECT_NEAR(call.result.local_end_seconds, 25.05 - std::sqrt(0.01 - 0.0998 * 0.0998) / 10,
                    1e-5);
    }
}

} // namespace
} // namespace tests
