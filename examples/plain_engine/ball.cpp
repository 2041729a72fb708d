#include "ball.hpp"

#include <algorithm>
#include <cmath>

namespace plain {
namespace {

/// Covers the roundings in a radius's own formula: at most eight, each of 2^-113.
Quad rounded_up(Quad radius) {
    return radius + radius * 0x1p-100;
}

/// A middle that was rounded once, and the radius that its exact value would have had.
Ball rounded(Quad middle, Quad radius) {
    return {middle, rounded_up(radius + magnitude(middle) * 0x1p-112 + 0x1p-16000L)};
}

} // namespace

Ball operator-(const Ball& a) {
    return {-a.middle, a.radius};
}

Ball operator+(const Ball& a, const Ball& b) {
    return rounded(a.middle + b.middle, a.radius + b.radius);
}

Ball operator-(const Ball& a, const Ball& b) {
    return a + -b;
}

Ball operator*(const Ball& a, const Ball& b) {
    return rounded(a.middle * b.middle,
                   (magnitude(a.middle) + a.radius) * b.radius + magnitude(b.middle) * a.radius);
}

Ball operator/(const Ball& a, const Ball& b) {
    const Quad least_divisor = magnitude(b.middle) - b.radius;
    if (!(least_divisor > 0)) {
        return {0, HUGE_VAL};
    }
    const Quad quotient = a.middle / b.middle;
    return rounded(quotient, (a.radius + magnitude(quotient) * b.radius) / least_divisor);
}

Ball max(const Ball& a, const Ball& b) {
    const Ball& larger = a.middle < b.middle ? b : a;
    const bool apart = magnitude(a.middle - b.middle) > rounded_up(a.radius + b.radius);
    return {larger.middle, apart ? larger.radius : std::max(a.radius, b.radius)};
}

Ball min(const Ball& a, const Ball& b) {
    return -max(-a, -b);
}

// For any y > 0, |sqrt(a) - y| = |a - y^2| / (sqrt(a) + y) <= |a - y^2| / y. So the radius does not
// depend on how y was found, which is by one Newton step from the C library's root.
Ball sqrt(const Ball& a) {
    if (a.middle <= 0) {
        return {0, 2 * std::sqrt(static_cast<long double>(a.radius))};
    }
    const Quad guess = std::sqrt(static_cast<long double>(a.middle));
    const Ball root{(guess + a.middle / guess) / 2, 0};
    const Ball excess = (a - root * root) / root;
    return {root.middle, rounded_up(magnitude(excess.middle) + excess.radius)};
}

// exp(-a) = exp(-x)^(2^halvings), with x below 2^-8. The series alternates, so what twelve terms
// leave out is less than the next one, x^12 / 12! < 2^-124.
Ball exp_minus(const Ball& a) {
    if (a.middle - a.radius > 1500) {
        return {0, 0x1p-2164L}; // That is more than exp(-1500).
    }
    Ball x = a;
    int halvings = 0;
    for (; x.middle + x.radius > 0x1p-8; ++halvings) {
        x = x * 0.5;
    }
    Ball sum = 1;
    for (int term = 11; term >= 1; --term) {
        sum = 1 - sum * x / term;
    }
    sum = sum + Ball{0, 0x1p-124};
    for (; halvings > 0; --halvings) {
        sum = sum * sum;
    }
    return sum;
}

Ball length(const math_engine_quat_f64_t& q) {
    const BallVector vector_part{q.x, q.y, q.z};
    return sqrt(Ball(q.w) * q.w + dot(vector_part, vector_part));
}

double Rounder::operator()(const Ball& a) {
    const auto value = static_cast<double>(a.middle);
    const Quad error = rounded_up(magnitude(value - a.middle) + a.radius);
    bound_ = error >= 0 ? std::max(bound_, error) : HUGE_VAL; // NaN is no bound.
    return value;
}

math_engine_vec3_f64_t Rounder::operator()(const BallVector& a) {
    return {(*this)(a.x), (*this)(a.y), (*this)(a.z)};
}

double Rounder::error_bound() const {
    const auto bound = static_cast<double>(bound_);
    return bound < bound_ ? std::nextafter(bound, HUGE_VAL) : bound;
}

} // namespace plain
