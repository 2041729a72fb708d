// exp and the hyperbolic functions.
#include "numeric/elementary/exponential.hpp"

#include "numeric/elementary.hpp"

namespace math_engine::elementary {
namespace {

/// Beyond this, e^-x is below 2^-63 of e^x.
constexpr double one_sided = 22;

/// (e^x + sign e^-x) / 2 for x >= 0, or NaN.
double half_sum(double x, double sign) {
    if (!(x <= exponential_limit)) {
        return saturated_exponential(x);
    }
    Scaled rising = exponential(x);
    if (x < one_sided) {
        const Scaled falling = exponential(-x);
        const double scale = sign * power_of_two(falling.exponent - rising.exponent);
        const DoubleWord<double> heads = fast_two_sum(rising.head, scale * falling.head);
        rising.head = heads.hi;
        rising.tail += heads.lo + scale * falling.tail;
    }
    --rising.exponent;
    return rising.rounded();
}

/// x + x^3 P(x^2). Taking the sign apart keeps that of a zero.
template <std::size_t N>
double odd_series(const double (&c)[N], double x) {
    const double square = x * x;
    return copysign(x + x * square * polynomial(c, square), x);
}

} // namespace

double exp(double x) {
    return abs(x) <= exponential_limit ? exponential(x).rounded() : saturated_exponential(x);
}

double sinh(double x) {
    return abs(x) < 0.5 ? odd_series(tables::sinh, x) : copysign(half_sum(abs(x), -1), x);
}

double cosh(double x) {
    return half_sum(abs(x), 1);
}

double tanh(double x) {
    if (!(abs(x) >= 0.25)) {
        return odd_series(tables::tanh, x);
    }
    // (e^2x - 1) / (e^2x + 1), with both divided by the power of two.
    const Scaled e = exponential(2 * min(abs(x), one_sided));
    const DoubleWord<double> growth = fast_two_sum(e.head, e.tail);
    const double one = power_of_two(-e.exponent);
    const auto plus = [&](double term) {
        const DoubleWord<double> sum = fast_two_sum(growth.hi, term);
        return DoubleWord<double>{sum.hi, sum.lo + growth.lo};
    };
    return copysign((plus(-one) / plus(one)).hi, x);
}

} // namespace math_engine::elementary
