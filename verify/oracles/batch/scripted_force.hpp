// One force in its single and its block form. It depends on the time and on the whole state,
// misbehaves as its Script says, and notes what it is shown.
#pragma once

#include "verify/oracles/batch/function.hpp"

namespace verify::batch {

/// The `user_data` of the single form. That of the other two is the Common.
struct OneBody {
    Common& common;
    std::size_t body;
};

Status scripted_force(double time, const math_engine_motion_state_f64_t* state, void* one_body,
                      math_engine_vec3_f64_t* out_linear, math_engine_vec3_f64_t* out_angular);

Status scripted_block_force(double time, const math_engine_batch_block_f64_t* block, void* common,
                            const math_engine_batch_vec3_f64_t* out_linear,
                            const math_engine_batch_vec3_f64_t* out_angular, Status* out_statuses);

std::int32_t scripted_cancel(void* common);

} // namespace verify::batch
