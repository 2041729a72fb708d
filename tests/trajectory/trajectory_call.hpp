// A trajectory with valid arguments, for a test to change and run.
#pragma once

#include <math_engine/math_engine_trajectory.h>

#include "tests/dynamics/rigid_call.hpp"

#include <gtest/gtest.h>

#include <list>
#include <vector>

namespace tests {

using Watch = std::function<double(double time, const State&)>;

struct TrajectoryCall : Scene {
    math_engine_trajectory_request_f64_t request{};
    math_engine_trajectory_progress_f64_t progress{};
    math_engine_trajectory_result_f64_t result{};
    std::vector<double> times;
    std::vector<State> samples;
    std::list<Watch> watches;
    std::vector<math_engine_stop_condition_f64_t> conditions;

    TrajectoryCall(std::uint32_t method, double end) {
        math_engine_trajectory_request_f64_init(method, &request);
        math_engine_trajectory_progress_f64_init(&progress);
        math_engine_trajectory_result_f64_init(&result);
        request.local_end_seconds = end;
    }

    void stop_when(std::uint32_t direction, Watch watch) {
        const auto function = [](double time, const State* at, void* data, double* out_value) {
            *out_value = (*static_cast<Watch*>(data))(time, *at);
            return math_engine_status_t{MATH_ENGINE_STATUS_OK};
        };
        math_engine_stop_condition_f64_init(function, &watches.emplace_back(std::move(watch)),
                                            direction, &conditions.emplace_back());
    }

    /// x = cos t, with a spin about z of 1 + t.
    void oscillate() {
        state.position_m.x = 1;
        state.angular_velocity_radps.z = 1;
        force = [](double, const State& at, Vector& linear, Vector& angular) {
            linear.x = -at.position_m.x;
            angular.z = 1;
        };
    }

    math_engine_status_t run() { return run(call_force, &force); }

    math_engine_status_t run(math_engine_rigid_acceleration_f64_fn callback, void* user_data) {
        samples.resize(times.size());
        request.sample_times_seconds = times.data();
        request.sample_count = times.size();
        request.stop_conditions = conditions.data();
        request.stop_condition_count = conditions.size();
        return math_engine_trajectory_integrate_f64(callback, user_data, &state, &request, &context,
                                                    workspace.data(), workspace.size(), &progress,
                                                    samples.data(), &out, &result);
    }
};

using BothPairs = testing::TestWithParam<std::uint32_t>;

inline auto both_pairs() {
    return testing::Values(fifth_order, eighth_order);
}

} // namespace tests
