// Motion states, and the linear and relative queries.
#include "query.hpp"

using namespace plain;

namespace {

using Result = math_engine_motion_result_f64_t;

State at_rest(uint64_t frame_id) {
    auto state = blank<State>();
    state.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    state.frame_id = frame_id;
    state.orientation.w = 1;
    return state;
}

void advance(const BallVector& p, const BallVector& v, const BallVector& a, const Ball& t,
             Rounder& round, State& state) {
    state.position_m = round(p + t * v + (0.5 * t * t) * a);
    state.linear_velocity_mps = round(v + t * a);
}

} // namespace

Status math_engine_motion_state_f64_init(uint64_t frame_id, State* out_state) {
    REQUIRE(frame_id != 0, INVALID_ARGUMENT);
    REQUIRE(out_state != nullptr, INVALID_ARGUMENT);
    *out_state = at_rest(frame_id);
    return ok;
}

Status math_engine_motion_state_f64_validate(const State* state, const Context* context) {
    const DefaultFloatSettings settings;
    TRY(check_context(context));
    return check_state(state, *context);
}

Status math_engine_motion_result_f64_init(Result* out_result) {
    REQUIRE(out_result != nullptr, INVALID_ARGUMENT);
    *out_result = blank<Result>();
    out_result->state = at_rest(0);
    return ok;
}

Status math_engine_motion_linear_evaluate_f64(const State* state, double local_interval_seconds,
                                              const Context* context, Result* out_result) {
    const DefaultFloatSettings settings;
    TRY(check_computing_context(context));
    TRY(check_state(state, *context));
    REQUIRE_NUMBER(local_interval_seconds, >= 0);
    REQUIRE_STRUCT(out_result);

    auto result =
        labelled<Result>(MATH_ENGINE_MOTION_MODEL_LINEAR_CONSTANT_ACCELERATION_V1, *context);
    result.local_interval_seconds = local_interval_seconds;
    result.state = *state;
    Rounder round;
    if (local_interval_seconds > 0) {
        advance(state->position_m, state->linear_velocity_mps, state->linear_acceleration_mps2,
                local_interval_seconds, round, result.state);
    }
    return deliver(result, round, out_result);
}

Status math_engine_motion_relative_linear_f64(const State* subject, const State* reference,
                                              double local_interval_seconds, const Context* context,
                                              Result* out_result) {
    const DefaultFloatSettings settings;
    TRY(check_computing_context(context));
    TRY(check_state(subject, *context));
    TRY(check_state(reference, *context));
    REQUIRE(reference->frame_id == subject->frame_id, INVALID_ARGUMENT);
    REQUIRE_NUMBER(local_interval_seconds, >= 0);
    REQUIRE_STRUCT(out_result);

    const auto difference = [&](Vector State::*field) {
        return BallVector(subject->*field) - reference->*field;
    };
    const BallVector acceleration = difference(&State::linear_acceleration_mps2);
    auto result = labelled<Result>(MATH_ENGINE_MOTION_MODEL_RELATIVE_LINEAR_V1, *context);
    result.local_interval_seconds = local_interval_seconds;
    result.state = at_rest(subject->frame_id);
    Rounder round;
    result.state.linear_acceleration_mps2 = round(acceleration);
    advance(difference(&State::position_m), difference(&State::linear_velocity_mps), acceleration,
            local_interval_seconds, round, result.state);
    return deliver(result, round, out_result);
}
