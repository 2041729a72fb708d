#include "motion/results.hpp"

using namespace math_engine;

math_engine_status_t
math_engine_motion_result_f64_init(math_engine_motion_result_f64_t* out_result) {
    MATH_ENGINE_TRY(init_versioned<"out_result">(out_result));
    out_result->state = state_at_rest(0);
    return ok;
}

math_engine_status_t
math_engine_motion_model_result_f64_init(math_engine_motion_model_result_f64_t* out_result) {
    return init_versioned<"out_result">(out_result);
}
