// The real engine, but for one fault in the linear query. The loader finds every other function in
// the library that this one is linked with.

#include <dlfcn.h>
#include <math_engine/math_engine_motion.h>

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <string_view>

const char* math_engine_version_string() {
    static const auto real = reinterpret_cast<decltype(&math_engine_version_string)>(
        dlsym(RTLD_NEXT, "math_engine_version_string"));
    const char* const pretended = std::getenv("PRETENDED_VERSION");
    return pretended != nullptr ? pretended : real();
}

math_engine_status_t
math_engine_motion_linear_evaluate_f64(const math_engine_motion_state_f64_t* state, double time,
                                       const math_engine_context_t* context,
                                       math_engine_motion_result_f64_t* out_result) {
    static const auto real = reinterpret_cast<decltype(&math_engine_motion_linear_evaluate_f64)>(
        dlsym(RTLD_NEXT, "math_engine_motion_linear_evaluate_f64"));
    static const char* const setting = std::getenv("LINEAR_FAULT");
    const std::string_view fault = setting != nullptr ? setting : "";

    if (fault == "writes_before_failing" && out_result != nullptr) {
        out_result->residual = 0;
    }
    const math_engine_status_t status = real(state, time, context, out_result);
    if (fault == "small_bound" && status == MATH_ENGINE_STATUS_OK) {
        out_result->error_bound /= 8;
    }
    if (fault == "other_bits" && status == MATH_ENGINE_STATUS_OK) {
        out_result->error_bound = std::nextafter(out_result->error_bound, DBL_MAX);
    }
    return status;
}
