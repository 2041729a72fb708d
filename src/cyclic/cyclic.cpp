#include <math_engine/math_engine_cyclic.h>

#include "core/checks.hpp"
#include "core/float_environment.hpp"
#include "cyclic/circle.hpp"

#include <utility>

namespace math_engine {
namespace {

using Point = Circle::Point;

Status check_world(double lower, double upper, const double* out_value) {
    MATH_ENGINE_TRY(check_pointer<"out_value">(out_value));
    MATH_ENGINE_TRY(check_finite<"lower">(lower));
    MATH_ENGINE_TRY(check_finite<"upper">(upper));
    MATH_ENGINE_REQUIRE(lower < upper, INVALID_ARGUMENT, "lower must be below upper");
    MATH_ENGINE_REQUIRE(all_finite(upper - lower), OVERFLOW, "upper - lower must fit in a double");
    return ok;
}

template <Text Start, Text End>
Status check_ends(double start, double end) {
    MATH_ENGINE_TRY(check_finite<Start>(start));
    return check_finite<End>(end);
}

Status bound(double value, double lower, double upper, double* out_value) {
    MATH_ENGINE_TRY(check_finite<"value">(value));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    *out_value = Circle(lower, upper).bound(value);
    return ok;
}

Status wrap(double value, double lower, double upper, double* out_value) {
    MATH_ENGINE_TRY(check_finite<"value">(value));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    *out_value = Circle(lower, upper).wrap(value);
    return ok;
}

Status difference(double from, double to, double lower, double upper, double* out_value) {
    MATH_ENGINE_TRY(check_ends<"from", "to">(from, to));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    const Circle circle(lower, upper);
    *out_value = circle.shortest(circle.point(from), circle.point(to));
    return ok;
}

Status midpoint(double from, double to, double lower, double upper, double* out_value) {
    MATH_ENGINE_TRY(check_ends<"from", "to">(from, to));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    const Circle circle(lower, upper);
    const Point start = circle.point(from);
    *out_value = circle.wrapped(circle.advance(start, circle.forward(start, circle.point(to)) / 2));
    return ok;
}

Status map(double value, double to_in, double to_out, double lower, double upper,
           double* out_value) {
    MATH_ENGINE_TRY(check_finite<"value">(value));
    MATH_ENGINE_TRY(check_ends<"to_in", "to_out">(to_in, to_out));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    const Circle circle(lower, upper);
    const double width = to_out - to_in;
    MATH_ENGINE_REQUIRE(abs(width) <= circle.period(), INVALID_ARGUMENT,
                        "to_in and to_out must be at most one period apart");

    const Point in = circle.point(to_in);
    const double from_cut = circle.shortest(circle.advance(in, width / 2), circle.point(value));
    const double squeezed = from_cut * (1 - abs(width) / circle.period());
    const Point edge = from_cut < 0 ? in : circle.point(to_out);
    *out_value = circle.bounded(circle.advance(edge, width < 0 ? -squeezed : squeezed));
    return ok;
}

Status nearest_limit(double value, double to_in, double to_out, double lower, double upper,
                     double* out_value) {
    MATH_ENGINE_TRY(check_finite<"value">(value));
    MATH_ENGINE_TRY(check_ends<"to_in", "to_out">(to_in, to_out));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    const Circle circle(lower, upper);
    const Point point = circle.point(value);
    const auto distance = [&](double limit) {
        return abs(circle.shortest(point, circle.point(limit)));
    };
    *out_value = circle.bound(distance(to_in) <= distance(to_out) ? to_in : to_out);
    return ok;
}

Status remap(double value, double from_start, double from_end, double to_start, double to_end,
             double lower, double upper, double* out_value) {
    MATH_ENGINE_TRY(check_finite<"value">(value));
    MATH_ENGINE_TRY(check_ends<"from_start", "from_end">(from_start, from_end));
    MATH_ENGINE_TRY(check_ends<"to_start", "to_end">(to_start, to_end));
    MATH_ENGINE_TRY(check_world(lower, upper, out_value));
    const Circle circle(lower, upper);
    Point start = circle.point(from_start);
    Point end = circle.point(from_end);
    MATH_ENGINE_REQUIRE(start.name != end.name, INVALID_ARGUMENT,
                        "from_start and from_end must be different points of the circle");

    const Point point = circle.point(value);
    Point target = circle.point(to_start);
    const Point target_end = circle.point(to_end);
    double target_length = circle.forward(target, target_end);
    if (!Circle::on_arc(point, start, end)) {
        std::swap(start, end);
        target = target_end;
        target_length = circle.period() - target_length;
    }
    // The share comes first, as it is at most 1: a slope, or a product of lengths, could overflow.
    const double share = circle.forward(start, point) / circle.forward(start, end);
    *out_value = circle.wrapped(circle.advance(target, share * target_length));
    return ok;
}

} // namespace
} // namespace math_engine

using math_engine::with_default_arithmetic;

math_engine_status_t math_engine_cyclic_bound_f64(double value, double lower, double upper,
                                                  double* out_value) {
    return with_default_arithmetic<math_engine::bound>(value, lower, upper, out_value);
}

math_engine_status_t math_engine_cyclic_wrap_f64(double value, double lower, double upper,
                                                 double* out_value) {
    return with_default_arithmetic<math_engine::wrap>(value, lower, upper, out_value);
}

math_engine_status_t math_engine_cyclic_difference_f64(double from, double to, double lower,
                                                       double upper, double* out_value) {
    return with_default_arithmetic<math_engine::difference>(from, to, lower, upper, out_value);
}

math_engine_status_t math_engine_cyclic_midpoint_f64(double from, double to, double lower,
                                                     double upper, double* out_value) {
    return with_default_arithmetic<math_engine::midpoint>(from, to, lower, upper, out_value);
}

math_engine_status_t math_engine_cyclic_map_f64(double value, double to_in, double to_out,
                                                double lower, double upper, double* out_value) {
    return with_default_arithmetic<math_engine::map>(value, to_in, to_out, lower, upper, out_value);
}

math_engine_status_t math_engine_cyclic_nearest_limit_f64(double value, double to_in, double to_out,
                                                          double lower, double upper,
                                                          double* out_value) {
    return with_default_arithmetic<math_engine::nearest_limit>(value, to_in, to_out, lower, upper,
                                                               out_value);
}

math_engine_status_t math_engine_cyclic_remap_f64(double value, double from_start, double from_end,
                                                  double to_start, double to_end, double lower,
                                                  double upper, double* out_value) {
    return with_default_arithmetic<math_engine::remap>(value, from_start, from_end, to_start,
                                                       to_end, lower, upper, out_value);
}
