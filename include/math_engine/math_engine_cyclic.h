/**
 * @file
 * @brief Values on a circle: angles, headings, times of day, wrapping maps.
 *
 * The *world* is the interval [lower, upper] with its two ends joined. Its period P is
 * `upper - lower` rounded to a double. `upper` is the same point as `lower`, and whole turns may
 * be counted from either. A *forward arc* runs towards larger values and has a length in [0, P),
 * so it is empty when its ends coincide.
 *
 * These rules hold for every function here.
 *
 * - **Units.** Any, as long as all arguments share one. The result is in that unit.
 * - **Arguments.** Any finite double. It is reduced exactly and in bounded time, however many
 *   turns it lies from the world: 1e36 in [0, 360] is 304.
 * - **Accuracy.** A result lies within 8 ulp of max(|lower|, |upper|, P) of the exact value,
 *   measured round the circle. Within that distance of a jump, such as a tie or an empty arc,
 *   either side may be taken. With integers below 2^50 it is always the stated side.
 * - **Same bits** on every build, and under flush-to-zero or any rounding mode.
 * - **Failure** leaves `*out_value` as it was. The status is `INVALID_ARGUMENT` for a NULL
 *   `out_value` or unless lower < upper, `NON_FINITE` for a NaN or an infinity, and `OVERFLOW`
 *   when P overflows.
 */
#ifndef MATH_ENGINE_CYCLIC_H
#define MATH_ENGINE_CYCLIC_H

#include "math_engine_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @brief Brings a value into the closed interval [lower, upper].
 *
 * A value inside comes back bit for bit. One that is a whole number of turns from an end gives
 * `upper` when it lies above the world and `lower` when below: 720 in [0, 360] is 360.
 *
 * @param value Any point, in the world's unit.
 * @param lower, upper The ends of the world.
 * @param[out] out_value The same point in [lower, upper]. The caller's; not NULL.
 * @return `OK`, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_bound_f64(double value, double lower,
                                                                  double upper, double* out_value);

/**
 * @brief Brings a value into the half-open interval [lower, upper), where each point has one name.
 *
 * A value there comes back bit for bit, and `upper` gives `lower`.
 *
 * @param value Any point, in the world's unit.
 * @param lower, upper The ends of the world.
 * @param[out] out_value The same point in [lower, upper). The caller's; not NULL.
 * @return `OK`, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_wrap_f64(double value, double lower,
                                                                 double upper, double* out_value);

/**
 * @brief The shortest signed way from one point to another.
 *
 * The exact way is rounded once, so a short one keeps all its digits. Half a turn counts as
 * forward. In [0, 360], from 350 to 10 is 20.
 *
 * @param from, to Any two points, in the world's unit.
 * @param lower, upper The ends of the world.
 * @param[out] out_value The way, in (-P/2, P/2]; positive is forward. The caller's; not NULL.
 * @return `OK`, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_difference_f64(double from, double to,
                                                                       double lower, double upper,
                                                                       double* out_value);

/**
 * @brief The point halfway along the forward arc from one point to another.
 *
 * The forward arc need not be the shorter one: in [0, 360], from 350 to 10 gives 0, and from 10
 * to 350 gives 180.
 *
 * @param from, to The ends of the arc, in the world's unit.
 * @param lower, upper The ends of the world.
 * @param[out] out_value The midpoint, in [lower, upper). The caller's; not NULL.
 * @return `OK`, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_midpoint_f64(double from, double to,
                                                                     double lower, double upper,
                                                                     double* out_value);

/**
 * @brief Opens a gap between two limits and squeezes the whole circle into what is left.
 *
 * It does **not** map into the range between the limits; math_engine_cyclic_remap_f64() does.
 * With w = to_out - to_in, d the shortest way from to_in + w/2 to `value`, and f = 1 - |w|/P,
 * the result is to_out + f d for d >= 0, and to_in + f d for d < 0. For w < 0, f is negated,
 * which also mirrors the circle. In [0, 360] with limits 60 and 120, 45 gives 22.5, 90 gives 120
 * and 270 stays.
 *
 * @param value Any point, in the world's unit.
 * @param to_in, to_out The edges of the gap, at most one period apart.
 * @param lower, upper The ends of the world.
 * @param[out] out_value The moved point, in [lower, upper]; on the seam, either end.
 *             The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT` when the rounded |w|
 *         exceeds P, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_map_f64(double value, double to_in,
                                                                double to_out, double lower,
                                                                double upper, double* out_value);

/**
 * @brief Whichever of two limits is nearer to a value, round the circle.
 *
 * @param value Any point, in the world's unit.
 * @param to_in, to_out The limits, in either order. A tie goes to `to_in`.
 * @param lower, upper The ends of the world.
 * @param[out] out_value That limit, as math_engine_cyclic_bound_f64() gives it.
 *             The caller's; not NULL.
 * @return `OK`, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_nearest_limit_f64(
    double value, double to_in, double to_out, double lower, double upper, double* out_value);

/**
 * @brief Stretches one forward arc proportionally onto another, and the rest of the circle onto the
 * rest.
 *
 * Swapping the two arcs undoes it. The error may be larger than that of the other functions by
 * the steeper of the two slopes. In [0, 42], from (11, 37) to (16, 32), 24 stays and 37 gives 32.
 *
 * @param value Any point, in the world's unit.
 * @param from_start, from_end The source arc, which must not be empty.
 * @param to_start, to_end The target arc, which may be.
 * @param lower, upper The ends of the world.
 * @param[out] out_value The moved point, in [lower, upper). The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT` for an empty source
 *         arc, or a failure that the top of this header lists.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_cyclic_remap_f64(double value, double from_start,
                                                                  double from_end, double to_start,
                                                                  double to_end, double lower,
                                                                  double upper, double* out_value);

#ifdef __cplusplus
}
#endif

#endif
