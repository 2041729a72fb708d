#include "certified/functions.hpp"

#include "numeric/elementary.hpp"
#include "numeric/polynomial.hpp"

namespace math_engine::certified {
namespace {

constexpr Fine one{{1}, 0};
constexpr Fine half{{0.5}, 0};

/// The first term that is left out is below 2^-104 for the reduced arguments.
constexpr int exp_terms = 23;
constexpr int circular_terms = 14;

/// For |x| <= 1, the derivative in Lagrange's remainder of exp, sinh and cosh is within this.
constexpr Fine exp_derivative{{0}, 3};
/// That of sin and cos, for any x.
constexpr Fine circular_derivative{{0}, 1};
/// log(1 + z) = z - z^2/2 + c z^3 for |z| <= 1/2, and atan z = z + c z^3, with such a c.
constexpr Fine cubic_coefficient{{0}, 1};

/// Below this, e^x is less than the least radius.
constexpr double exp_underflow = -624;
/// Above this, tanh x is within 2^-110 of 1.
constexpr double tanh_saturation = 39;

/// 1 + z/(k (k + 1)) (1 + z/((k + 2) (k + 3)) (... remainder)), from k = `first`. With z = -x^2
/// that is cos x from 1 and sin(x)/x from 2; with z = x^2 it is their hyperbolic twins.
Fine even_series(const Fine& z, int first, const Fine& remainder) {
    Fine sum = remainder;
    for (int k = first + 2 * (circular_terms - 1); k >= first; k -= 2) {
        sum = one + z / Fine::exactly(k * (k + 1)) * sum;
    }
    return sum;
}

bool is_whole(const Fine& x) {
    return x.radius == 0 && x.mid.lo == 0 && x.mid.hi == elementary::floor(x.mid.hi);
}

} // namespace

Fine exp(const Fine& x) {
    if (sign_of(x - Fine::exactly(exp_underflow)) < 0) {
        return {{0}, least_radius};
    }
    const double doublings = nearest_integer(x.mid.hi / ln2.mid.hi);
    const Fine r = x - Fine::exactly(doublings) * ln2;
    if (!(r.most() <= 1 && abs(doublings) < DBL_MAX_EXP - 2)) {
        return Fine::unknown();
    }
    Fine sum = exp_derivative;
    for (int k = exp_terms; k > 0; --k) {
        sum = one + r / Fine::exactly(k) * sum;
    }
    return sum * Fine::exactly(power_of_two(static_cast<int>(doublings)));
}

/// log x = y + log(x e^-y) for any y, and the guess need not be right.
Fine log(const Fine& x) {
    const Fine guess = Fine::exactly(elementary::log(x.mid.hi));
    const Fine z = x * exp(-guess) - one;
    return z.most() <= 0.5 ? guess + z * (one + z * (cubic_coefficient * z - half))
                           : Fine::unknown();
}

Fine pow(const Fine& x, const Fine& y) {
    if (sign_of(x) >= 0 || !is_whole(y)) {
        return exp(y * log(x));
    }
    const Fine size = exp(y * log(-x));
    return is_whole(Fine::exactly(y.mid.hi / 2)) ? size : -size;
}

SineAndCosine sincos(const Fine& x) {
    const double quarters = elementary::floor(x.mid.hi / half_pi.mid.hi + 0.5);
    if (!(abs(quarters) < 0x1p52)) {
        return {Fine::unknown(), Fine::unknown()};
    }
    const Fine r = x - Fine::exactly(quarters) * half_pi;
    const Fine z = -(r * r);
    SineAndCosine turned{r * even_series(z, 2, circular_derivative),
                         even_series(z, 1, circular_derivative)};
    for (auto left = static_cast<std::int64_t>(quarters) & 3; left > 0; --left) {
        turned = {turned.cos, -turned.sin};
    }
    return turned;
}

/// atan x = y + atan z, where z = tan(atan x - y), if the two angles are within a quarter turn.
Fine atan(const Fine& x) {
    const Fine guess = Fine::exactly(elementary::atan(x.mid.hi));
    const auto [sin, cos] = sincos(guess);
    const Fine along = cos + x * sin;
    const Fine z = (x * cos - sin) / along;
    return sign_of(along) > 0 && guess.most() < 2 ? guess + z * (one + z * z * cubic_coefficient)
                                                  : Fine::unknown();
}

Fine sinh(const Fine& x) {
    // Near 0 the exponentials would cancel.
    return x.most() <= 0.75 ? x * even_series(x * x, 2, exp_derivative) : (exp(x) - exp(-x)) * half;
}

Fine cosh(const Fine& x) {
    return (exp(x) + exp(-x)) * half;
}

Fine tanh(const Fine& x) {
    return x.least() > tanh_saturation ? Fine{{static_cast<double>(sign_of(x))}, 0x1p-110}
                                       : sinh(x) / cosh(x);
}

} // namespace math_engine::certified
