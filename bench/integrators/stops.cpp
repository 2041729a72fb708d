// What a stop at a height adds to the flight of a body that spins fast.
#include "bench/harness/race.hpp"
#include "bench/integrators/forces.hpp"

#include <math_engine/math_engine_trajectory.h>

namespace bench {
namespace {

/// The Ball with a side spin of 2,000 rad/s, until `end` or the stop. Returns the final time.
double fly(double end, std::span<const math_engine_stop_condition_f64_t> stops) {
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    const math_engine_motion_state_f64_t start =
        state_of(Components{0, 0, 1, 40, 0, 21, 1, 0, 0, 0, 0, 0, 2000});
    math_engine_trajectory_request_f64_t request;
    math_engine_trajectory_request_f64_init(MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64,
                                            &request);
    request.local_end_seconds = end;
    request.stop_conditions = stops.data();
    request.stop_condition_count = stops.size();
    math_engine_trajectory_result_f64_t result;
    math_engine_trajectory_result_f64_init(&result);
    double workspace[MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64];
    math_engine_motion_state_f64_t landed;
    if (math_engine_trajectory_integrate_f64(ball_force.for_engine, nullptr, &start, &request,
                                             &context, workspace, std::size(workspace), nullptr,
                                             nullptr, &landed, &result) != MATH_ENGINE_STATUS_OK) {
        throw std::runtime_error(math_engine_last_error_message());
    }
    return result.local_end_seconds;
}

Field height_stop() {
    static math_engine_plane_f64_t ground{{0, 0, 0}, {0, 0, 1}};
    math_engine_stop_condition_f64_t stop;
    math_engine_stop_condition_f64_init(math_engine_plane_stop_f64, &ground,
                                        MATH_ENGINE_STOP_FALLING, &stop);
    constexpr double far_end = 60;
    const double landing = fly(far_end, {&stop, 1});
    require(landing < far_end, "the ball does not land");
    return {repeat([=] {
                return fly(far_end, {&stop, 1});
            }),
            {{"the same flight with no stop", repeat([=] { return fly(landing, {}); })}}};
}

std::vector<Race> races() {
    return {{"rigid.stop", "A stop at a plane, at 2,000 rad/s", 2.0, height_stop}};
}

const Registration registration(races);

} // namespace
} // namespace bench
