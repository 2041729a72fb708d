// Ball arithmetic in binary128, from which every query gets its value and its error bound.
//
// Why the bounds are true. A ball holds an exact real number: |exact - middle| <= radius. A double
// is a ball of radius 0, and each operation returns a ball that holds the exact result for any
// numbers in its arguments. So a formula on balls ends in a ball that holds the formula's exact
// value, and `Rounder` adds the distance from its middle to the double that is returned.
//
// An operation rounds its middle once, by at most 2^-113 of it, or by less than 2^-16000 if it
// underflows. Each radius takes on both. Nothing overflows before the last rounding: binary128
// reaches 2^16383, and no formula here multiplies more than ten doubles.
#pragma once

#include <math_engine/math_engine_core.h>

#include <cfloat>

namespace plain {

#if LDBL_MANT_DIG == 113
using Quad = long double;
#else
using Quad = __float128;
#endif

inline Quad magnitude(Quad x) {
    return x < 0 ? -x : x;
}

struct Ball {
    Quad middle = 0;
    Quad radius = 0;

    Ball() = default;
    Ball(double exact) : middle(exact) {}
    Ball(Quad its_middle, Quad its_radius) : middle(its_middle), radius(its_radius) {}
};

Ball operator-(const Ball& a);
Ball operator+(const Ball& a, const Ball& b);
Ball operator-(const Ball& a, const Ball& b);
Ball operator*(const Ball& a, const Ball& b);
/// A divisor that may be zero gives an infinite radius.
Ball operator/(const Ball& a, const Ball& b);
Ball max(const Ball& a, const Ball& b);
Ball min(const Ball& a, const Ball& b);
/// The exact argument must not be negative.
Ball sqrt(const Ball& a);
/// exp(-a). The exact argument must not be negative.
Ball exp_minus(const Ball& a);

Ball length(const math_engine_quat_f64_t& q);

struct BallVector {
    Ball x, y, z;

    BallVector() = default;
    BallVector(const math_engine_vec3_f64_t& exact) : x(exact.x), y(exact.y), z(exact.z) {}
    BallVector(const Ball& its_x, const Ball& its_y, const Ball& its_z)
        : x(its_x), y(its_y), z(its_z) {}
};

inline BallVector operator+(const BallVector& a, const BallVector& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline BallVector operator-(const BallVector& a, const BallVector& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline BallVector operator*(const Ball& factor, const BallVector& a) {
    return {factor * a.x, factor * a.y, factor * a.z};
}

inline Ball dot(const BallVector& a, const BallVector& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline BallVector cross(const BallVector& a, const BallVector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Ball length(const BallVector& a) {
    return sqrt(dot(a, a));
}

inline BallVector unit(const BallVector& a) {
    return (1 / length(a)) * a;
}

/// Rounds balls to doubles, and keeps one error bound for them all.
class Rounder {
  public:
    double operator()(const Ball& a);
    math_engine_vec3_f64_t operator()(const BallVector& a);
    /// Infinite if a value overflowed.
    [[nodiscard]] double error_bound() const;

  private:
    Quad bound_ = 0;
};

} // namespace plain
