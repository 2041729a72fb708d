// asin, acos, atan and atan2.
#include "numeric/elementary.hpp"
#include "numeric/elementary/tables.hpp"
#include "numeric/polynomial.hpp"

namespace math_engine::elementary {
namespace {

using Pair = DoubleWord<double>;

/// quarter_turns pi/2 + sign angle, rounded once.
inline double turned(double quarter_turns, double sign, const Pair& angle) {
    const Pair heads = fast_two_sum(quarter_turns * tables::half_pi.hi, sign * angle.hi);
    return heads.hi + ((heads.lo + quarter_turns * tables::half_pi.lo) + sign * angle.lo);
}

/// atan r - r, for |r| <= 1/8.
inline double bend(double r) {
    const double square = r * r;
    return r * square * polynomial(tables::atan, square);
}

/// atan q for q in [0, 1], as two words that overlap. From 1/8 on it is atan c + atan r, with c
/// from the table and r = (q - c) / (1 + q c). That is at most 1/15 of the sum, and so are its
/// roundings.
inline Pair arctangent(const Pair& q) {
    if (!(q.hi >= 0.125)) {
        return {q.hi, q.lo + bend(q.hi)};
    }
    const double steps = nearest_integer(64 * q.hi);
    const double c = steps / 64;
    const double r = ((q.hi - c) + q.lo) / (1 + q.hi * c);
    const Pair& angle = tables::arctangents[static_cast<int>(steps) - 8];
    return {angle.hi, r + (angle.lo + bend(r))};
}

/// The angle of a point above the x axis, from the lesser of its slopes to the two axes.
inline double unfold(const Pair& slope, bool steep, bool leftward) {
    return turned(steep ? 1 : 2 * static_cast<double>(leftward), steep == leftward ? 1 : -1,
                  arctangent(slope));
}

/// a / b for 0 <= a <= b, of any size. Two zeros give 0, and two infinities 1.
inline Pair slope_of(double a, double b) {
    if (a == b) {
        return {a == 0 ? 0.0 : 1.0};
    }
    const double quotient = a / b;
    if (quotient < 0x1p-60) {
        return {quotient};
    }
    // The exact product in the remainder must neither overflow nor underflow.
    const double scale = b > 1 ? 0x1p-200 : 0x1p300;
    const Pair back = two_product(quotient, scale * b);
    return {quotient, ((scale * a - back.hi) - back.lo) / (scale * b)};
}

/// asin r - r, for |r| <= 1/2.
inline double arc_excess(double r, double square) {
    return r * square * polynomial(tables::asin, square);
}

/// acos x = 2 asin sqrt((1 - x) / 2), for x >= 1/2, where the difference is exact. NaN beyond 1.
inline Pair small_arccosine(double x) {
    const double square = (1 - x) / 2;
    const Pair r = sqrt(Pair{square});
    return {2 * r.hi, 2 * (r.lo + arc_excess(r.hi, square))};
}

} // namespace

double asin(double x) {
    return abs(x) <= 0.5 ? x + arc_excess(x, x * x)
                         : copysign(turned(1, -1, small_arccosine(abs(x))), x);
}

double acos(double x) {
    if (abs(x) <= 0.5) {
        return turned(1, -1, {x, arc_excess(x, x * x)});
    }
    const double sign = copysign(1.0, x);
    return turned(1 - sign, sign, small_arccosine(abs(x)));
}

double atan(double x) {
    const bool steep = abs(x) > 1;
    return copysign(unfold(steep ? slope_of(1, abs(x)) : Pair{abs(x)}, steep, false), x);
}

double atan2(double y, double x) {
    const bool steep = abs(y) > abs(x);
    const Pair slope = steep ? slope_of(abs(x), abs(y)) : slope_of(abs(y), abs(x));
    return copysign(unfold(slope, steep, std::signbit(x)), y);
}

} // namespace math_engine::elementary
