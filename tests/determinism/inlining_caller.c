/* A caller that asks for the engine to be inlined into it at link time, and allows contraction. It
 * fails if that changes any result of the same calls made through a pointer. */
#include <math_engine/math_engine.h>

#include <stdio.h>

typedef math_engine_motion_state_f64_t State;
typedef math_engine_motion_result_f64_t Result;

static math_engine_status_t (*volatile const opaque)(const State*, double,
                                                     const math_engine_context_t*, Result*) =
    math_engine_motion_linear_evaluate_f64;

__attribute__((flatten)) int main(void) {
    math_engine_context_t context;
    State state;
    Result inlined;
    Result called;
    int changed = 0;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    math_engine_motion_state_f64_init(1, &state);
    math_engine_motion_result_f64_init(&inlined);
    math_engine_motion_result_f64_init(&called);
    for (int i = 1; i <= 1000; ++i) {
        state.position_m.x = 1.0 / i;
        state.linear_velocity_mps.x = i / 7.0;
        state.linear_acceleration_mps2.x = -i / 11.0;
        if (math_engine_motion_linear_evaluate_f64(&state, 0.3, &context, &inlined) != 0 ||
            opaque(&state, 0.3, &context, &called) != 0) {
            return 2;
        }
        changed += inlined.state.position_m.x != called.state.position_m.x;
    }
    printf("%d of 1000 results change in an inlining caller\n", changed);
    return changed != 0;
}
