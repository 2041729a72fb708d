/* A library of one function, which is enough for `run --contract-only`. */
#include <math_engine/math_engine_core.h>

#include <fenv.h>
#include <math.h>

/* On x86-64 and AArch64 Linux a long double holds the square of any double, and its extra bits keep
 * the result within an ulp. */
static math_engine_status_t normalize(const math_engine_quat_f64_t* quat,
                                      math_engine_quat_f64_t* out_quat) {
    if (quat == NULL || out_quat == NULL) {
        return MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    }
    const long double w = quat->w, x = quat->x, y = quat->y, z = quat->z;
    const long double length = sqrtl(w * w + x * x + y * y + z * z);
    if (!isfinite(length)) {
        return MATH_ENGINE_STATUS_NON_FINITE;
    }
    if (length == 0) {
        return MATH_ENGINE_STATUS_DEGENERATE;
    }
    *out_quat = (math_engine_quat_f64_t){(double)(w / length), (double)(x / length),
                                         (double)(y / length), (double)(z / length)};
    return MATH_ENGINE_STATUS_OK;
}

/* The caller's rounding mode must not change the result. */
math_engine_status_t math_engine_quat_f64_normalize(const math_engine_quat_f64_t* quat,
                                                    math_engine_quat_f64_t* out_quat) {
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    const math_engine_status_t status = normalize(quat, out_quat);
    fesetenv(&callers);
    return status;
}
