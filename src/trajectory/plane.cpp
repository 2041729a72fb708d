#include "trajectory/plane.hpp"

namespace math_engine::trajectory {

// At a fraction s of the dense output, every row but the first is multiplied by a number in [0,
// s^2]. So the distance is at least a concave parabola, which is least at one end.
bool stays_clear_of_plane(const Path& path, const StopCondition& condition) {
    if (!is_plane(condition) || condition.user_data == nullptr) {
        return false;
    }
    const auto& plane = *static_cast<const math_engine_plane_f64_t*>(condition.user_data);
    const Vec3<double> normal{plane.normal.x, plane.normal.y, plane.normal.z};
    const Vec3<double> point{plane.point_m.x, plane.point_m.y, plane.point_m.z};
    const Vec3 origin = body_of(path.substep.origin).position;
    const auto move = [&](std::size_t row) {
        return path.substep.h * body_of(path.dense.rows[row]).position;
    };
    double bend = 0;
    double size = max_norm(origin) + max_norm(point) + max_norm(move(0));
    for (std::size_t row = 1; row < path.dense.row_count; ++row) {
        bend += abs(dot(normal, move(row)));
        size += max_norm(move(row));
    }
    // Far more than the rounding of these sums, or that which widens the surface.
    const double margin = condition.surface_tolerance + 0x1p-40 * max_norm(normal) * size;
    const double start = dot(normal, origin - point);
    const double end = start + dot(normal, move(0));
    return all_finite(start, end) &&
           (min(start, end - bend) > margin || max(start, end + bend) < -margin);
}

} // namespace math_engine::trajectory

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
