#include "motion/linear.hpp"

#include "core/float_environment.hpp"
#include "motion/results.hpp"

using namespace math_engine;

namespace {

Kinematics<double> kinematics_of(const State& state) {
    return {from_abi(state.position_m), from_abi(state.linear_velocity_mps),
            from_abi(state.linear_acceleration_mps2)};
}

[[gnu::flatten]] Status linear(const State* state, double interval, const Context* context,
                               MotionResult* out) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_state<"state">(state, *context));
    MATH_ENGINE_TRY(check_not_negative<"local_interval_seconds">(interval));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out));

    const std::uint32_t mode = context->mode;
    const auto copy_state = [=](double bound) {
        out->state = *state;
        describe(*out, MATH_ENGINE_MOTION_MODEL_LINEAR_CONSTANT_ACCELERATION_V1, mode, bound);
        out->local_interval_seconds = interval;
    };
    if (interval == 0) {
        copy_state(0); // The formula would turn −0 into +0.
        return ok;
    }
    const auto read = [=] { return InputOf<LinearMotion>{kinematics_of(*state), interval}; };
    const auto commit = [=](const auto& answer) {
        MATH_ENGINE_REQUIRE(answer.outcome == Outcome::answered, OVERFLOW,
                            "state overflows within local_interval_seconds");
        copy_state(answer.bound);
        out->state.position_m = to_abi(answer.vector(position_slot));
        out->state.linear_velocity_mps = to_abi(answer.vector(velocity_slot));
        return ok;
    };
    return evaluate<LinearMotion>(mode, read, commit);
}

[[gnu::flatten]] Status relative(const State* subject, const State* reference, double interval,
                                 const Context* context, MotionResult* out) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_state<"subject">(subject, *context));
    MATH_ENGINE_TRY(check_state<"reference">(reference, *context));
    MATH_ENGINE_REQUIRE(subject->frame_id == reference->frame_id, INVALID_ARGUMENT,
                        "subject.frame_id must equal reference.frame_id");
    MATH_ENGINE_TRY(check_not_negative<"local_interval_seconds">(interval));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out));

    const std::uint32_t mode = context->mode;
    const auto read = [=] {
        return InputOf<RelativeMotion>{kinematics_of(*subject), kinematics_of(*reference),
                                       interval};
    };
    const auto commit = [=](const auto& answer) {
        MATH_ENGINE_REQUIRE(answer.outcome == Outcome::answered, OVERFLOW,
                            "subject less reference overflows within local_interval_seconds");

        // In place, for the reason that `describe` gives.
        out->state = *subject;
        out->state.orientation = {1, 0, 0, 0};
        out->state.angular_velocity_radps = {};
        out->state.angular_acceleration_radps2 = {};
        out->state.position_m = to_abi(answer.vector(position_slot));
        out->state.linear_velocity_mps = to_abi(answer.vector(velocity_slot));
        out->state.linear_acceleration_mps2 = to_abi(answer.vector(acceleration_slot));
        describe(*out, MATH_ENGINE_MOTION_MODEL_RELATIVE_LINEAR_V1, mode, answer.bound);
        out->local_interval_seconds = interval;
        return ok;
    };
    return evaluate<RelativeMotion>(mode, read, commit);
}

} // namespace

math_engine_status_t math_engine_motion_linear_evaluate_f64(
    const math_engine_motion_state_f64_t* state, double local_interval_seconds,
    const math_engine_context_t* context, math_engine_motion_result_f64_t* out_result) {
    return with_default_arithmetic<linear>(state, local_interval_seconds, context, out_result);
}

math_engine_status_t math_engine_motion_relative_linear_f64(
    const math_engine_motion_state_f64_t* subject, const math_engine_motion_state_f64_t* reference,
    double local_interval_seconds, const math_engine_context_t* context,
    math_engine_motion_result_f64_t* out_result) {
    return with_default_arithmetic<relative>(subject, reference, local_interval_seconds, context,
                                             out_result);
}
