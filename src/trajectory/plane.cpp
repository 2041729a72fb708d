// The ready-made stop at a plane.
#include <math_engine/math_engine_trajectory.h>

#include "core/traps.hpp"
#include "motion/state.hpp"

using namespace math_engine;

Status math_engine_plane_stop_f64(double /*local_time_seconds*/, const State* state, void* plane,
                                  double* out_value) {
    const SuspendedTraps traps;
    MATH_ENGINE_TRY(check_versioned<"state">(state));
    MATH_ENGINE_TRY(check_pointer<"plane">(plane));
    MATH_ENGINE_TRY(check_pointer<"out_value">(out_value));
    const auto& [point, normal] = *static_cast<const math_engine_plane_f64_t*>(plane);
    const math_engine_vec3_f64_t& position = state->position_m;
    const double height = normal.x * (position.x - point.x) + normal.y * (position.y - point.y) +
                          normal.z * (position.z - point.z);
    if (!all_finite(height)) [[unlikely]] {
        MATH_ENGINE_TRY(check_finite<"state.position_m">(position));
        MATH_ENGINE_TRY(check_finite<"plane.point_m">(point));
        MATH_ENGINE_TRY(check_finite<"plane.normal">(normal));
        return fail(MATH_ENGINE_STATUS_OVERFLOW, "the height above the plane overflows");
    }
    MATH_ENGINE_REQUIRE(normal.x != 0 || normal.y != 0 || normal.z != 0, DEGENERATE,
                        "plane.normal must not be zero");
    *out_value = height;
    return ok;
}
