// The models as a user would write them, with no check and no bound. They have a translation unit
// of their own, so that each stays behind a call, as the engine does.
#pragma once

#include <math_engine/math_engine_motion.h>

namespace bench {

void bare_linear(const math_engine_motion_state_f64_t& state, double t,
                 math_engine_motion_state_f64_t& out);

void bare_aerodynamic_load(const math_engine_aerodynamic_input_f64_t& input,
                           math_engine_motion_model_result_f64_t& out);

} // namespace bench
