// Quaternion normalisation, in double words so that each component is rounded once.
#include "core/float_environment.hpp"
#include "motion/answer.hpp"
#include "numeric/quaternion.hpp"

using namespace math_engine;

namespace {

template <class W>
Quaternion<W> normalized(const math_engine_quat_f64_t& q) {
    using T = DoubleWord<W>;
    const auto w = exact<T>(q.w);
    const auto v = exact<T>(Vec3{q.x, q.y, q.z});
    const auto scale = exact<T>(1.0) / sqrt(add_positive(w * w, squared_length(v)));
    const auto unit = scale * v;
    return {(scale * w).value.hi, unit.x.value.hi, unit.y.value.hi, unit.z.value.hi};
}

Status normalize(const math_engine_quat_f64_t* q, math_engine_quat_f64_t* out) {
    MATH_ENGINE_TRY(check_vector<"quat">(q));
    MATH_ENGINE_TRY(check_pointer<"out_quat">(out));
    MATH_ENGINE_REQUIRE(q->w != 0 || max_norm(Vec3{q->x, q->y, q->z}) != 0, DEGENERATE,
                        "quat must not be zero");
    if (in_window<256>(*q)) {
        *out = to_abi(normalized<double>(*q));
    } else {
        const Quaternion<Wide> unit = normalized<Wide>(*q);
        *out = {narrow(unit.w), narrow(unit.x), narrow(unit.y), narrow(unit.z)};
    }
    return ok;
}

} // namespace

math_engine_status_t math_engine_quat_f64_normalize(const math_engine_quat_f64_t* quat,
                                                    math_engine_quat_f64_t* out_quat) {
    return with_default_arithmetic<normalize>(quat, out_quat);
}
