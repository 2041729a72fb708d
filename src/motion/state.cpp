#include "motion/state.hpp"

#include "core/float_environment.hpp"

using namespace math_engine;

namespace {

Status validate(const State* state, const Context* context) {
    MATH_ENGINE_TRY(check_context_fields(context));
    return check_state<"state">(state, *context);
}

} // namespace

math_engine_status_t math_engine_motion_state_f64_init(uint64_t frame_id,
                                                       math_engine_motion_state_f64_t* out_state) {
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    *out_state = state_at_rest(frame_id);
    return ok;
}

math_engine_status_t
math_engine_motion_state_f64_validate(const math_engine_motion_state_f64_t* state,
                                      const math_engine_context_t* context) {
    return with_default_arithmetic<validate>(state, context);
}
