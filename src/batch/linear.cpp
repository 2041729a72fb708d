// Linear motion of many bodies.
#include "motion/linear.hpp"

#include "batch/footprint.hpp"
#include "batch/sweep.hpp"
#include "core/float_environment.hpp"
#include "motion/results.hpp"

namespace math_engine::batch {
namespace {

struct LinearJob {
    Vectors position, velocity, acceleration;
    double interval;
    const Context* context;
    Vectors out_position, out_velocity;
    double* out_bounds;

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
    *out_failed_count =
        sweep(job, suits_lanes, range->flags, range->first, range->count, out_statuses);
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
