// The initialisers of a step's request and result.
#include "dynamics/step_result.hpp"
#include "rigid/methods.hpp"

using namespace math_engine;

Status math_engine_integrator_step_request_f64_init(uint32_t method, StepRequest* out_request) {
    MATH_ENGINE_TRY(check_pointer<"out_request">(out_request));
    // Every second-order method has the number of a rigid one.
    MATH_ENGINE_TRY(check_rigid_method<"method">(method));
    *out_request = versioned<StepRequest>();
    out_request->method = method;
    out_request->requested_step_seconds = 0.01;
    return ok;
}

Status math_engine_integrator_step_result_f64_init(StepResult* out_result) {
    return init_versioned<"out_result">(out_result);
}
