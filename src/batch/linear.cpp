// Linear motion of many bodies.
#include "motion/linear.hpp"

#include "batch/footprint.hpp"
#include "batch/streaming.hpp"
#include "batch/sweep.hpp"
#include "core/float_environment.hpp"
#include "motion/results.hpp"

#include <algorithm>

namespace math_engine::batch {
namespace {

struct LinearJob {
    Vectors position, velocity, acceleration;
    double interval;
    const Context* context;
    Vectors out_position, out_velocity;
    double* out_bounds;

    template <class L>
    auto for_lanes() const {
        return [*this](At at) { return in_lanes<L>(at); };
    }

    template <class L>
    bool in_lanes(At at) const {
        Kinematics<L> body;
        at.read(position, body.position);
        at.read(velocity, body.velocity);
        at.read(acceleration, body.acceleration);
        if (!WindowTest<LinearMotion::window, L>::passes(body.position, body.velocity,
                                                         body.acceleration, L(interval))) {
            return false;
        }
        const auto answer = LinearMotion::run<L, L>({body, interval});
        at.write(out_position, answer.vector(position_slot));
        at.write(out_velocity, answer.vector(velocity_slot));
        at.write_wanted(out_bounds, answer.bound);
        return true;
    }

    Status alone(At at) const {
        auto result = versioned<MotionResult>();
        State& state = result.state = state_at_rest(1);
        at.read(position, state.position_m);
        at.read(velocity, state.linear_velocity_mps);
        at.read(acceleration, state.linear_acceleration_mps2);
        MATH_ENGINE_TRY(math_engine_motion_linear_evaluate_f64(&state, interval, context, &result));
        at.write(out_position, state.position_m);
        at.write(out_velocity, state.linear_velocity_mps);
        at.write_wanted(out_bounds, result.error_bound);
        return ok;
    }
};

/// As `sweep`, by way of a buffer from which the results are streamed.
[[gnu::noinline]] std::size_t sweep_streaming(const LinearJob& job, bool suits_lanes,
                                              const Range& range, Status* statuses) {
    constexpr std::size_t length = 256;
    Vec3<double[length]> position;
    Vec3<double[length]> velocity;
    double bounds[length];
    const std::size_t end = range.first + range.count;
    std::size_t failed = 0;
    for (std::size_t first = range.first; first < end; first += length) {
        const std::size_t count = std::min(length, end - first);
        const auto from_first = [&](const Vectors& v) {
            return Vectors{v.x + first, v.y + first, v.z + first};
        };
        const LinearJob part{from_first(job.position),
                             from_first(job.velocity),
                             from_first(job.acceleration),
                             job.interval,
                             job.context,
                             {position.x, position.y, position.z},
                             {velocity.x, velocity.y, velocity.z},
                             bounds};
        const std::size_t failed_here =
            sweep(part, suits_lanes, range.flags, 0, count, statuses + first);
        const auto commit = [&](double* array, const double* results) {
            if (failed_here == 0) {
                stream(array + first, results, count);
                return;
            }
            for (std::size_t i = 0; i < count; ++i) {
                if (statuses[first + i] == ok) {
                    array[first + i] = results[i];
                }
            }
        };
        for_each_part(commit, job.out_position, position);
        for_each_part(commit, job.out_velocity, velocity);
        if (job.out_bounds != nullptr) {
            commit(job.out_bounds, bounds);
        }
        failed += failed_here;
    }
    finish_streaming();
    return failed;
}

Status linear(const States* state, double interval, const Range* range, const Context* context,
              const States* out, double* out_bounds, Status* out_statuses,
              std::size_t* out_failed_count) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_states<"state">(state, out));
    MATH_ENGINE_TRY(check_not_negative<"local_interval_seconds">(interval));
    MATH_ENGINE_TRY(check_bodies<"range">(range));
    Footprint footprint(range->first, range->count);
    footprint.updates<"state.position_m", "out_state.position_m">(state->position_m,
                                                                  out->position_m);
    footprint.updates<"state.linear_velocity_mps", "out_state.linear_velocity_mps">(
        state->linear_velocity_mps, out->linear_velocity_mps);
    footprint.reads<"state.linear_acceleration_mps2">(state->linear_acceleration_mps2);
    footprint.may_write<"out_error_bounds">(out_bounds);
    footprint.writes<"out_statuses">(out_statuses);
    footprint.writes_whole<"out_failed_count">(out_failed_count);
    MATH_ENGINE_TRY(footprint.check());

    const LinearJob job{state->position_m,
                        state->linear_velocity_mps,
                        state->linear_acceleration_mps2,
                        interval,
                        context,
                        out->position_m,
                        out->linear_velocity_mps,
                        out_bounds};
    const bool suits_lanes = context->mode != MATH_ENGINE_MODE_FULL && interval != 0;
    // In place, the lines that are written have just been read anyway.
    const bool streams = range->count >= streaming_count && job.out_position.x != job.position.x;
    *out_failed_count =
        streams ? sweep_streaming(job, suits_lanes, *range, out_statuses)
                : sweep(job, suits_lanes, range->flags, range->first, range->count, out_statuses);
    return ok;
}

} // namespace
} // namespace math_engine::batch

using namespace math_engine;

Status math_engine_batch_linear_evaluate_f64(const batch::States* state,
                                             double local_interval_seconds,
                                             const batch::Range* range, const Context* context,
                                             const batch::States* out_state,
                                             double* out_error_bounds, Status* out_statuses,
                                             size_t* out_failed_count) {
    return with_default_arithmetic<batch::linear>(state, local_interval_seconds, range, context,
                                                  out_state, out_error_bounds, out_statuses,
                                                  out_failed_count);
}
