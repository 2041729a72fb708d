#include "reference/ode/operations.hpp"

#include <algorithm>
#include <cmath>

namespace reference::ode {
namespace {

using Function = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

/// MPFR would reduce 10^(10^8) by a value of pi with as many digits.
template <Function Periodic>
int unless_huge(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
    if (mpfr_regular_p(x) != 0 && mpfr_get_exp(x) > 4096) {
        mpfr_set_nan(result);
        return 0;
    }
    return Periodic(result, x, mode);
}

Function function_of(Term::Kind kind) {
    using enum Term::Kind;
    switch (kind) {
    case sqrt:
        return mpfr_sqrt;
    case exp:
        return mpfr_exp;
    case log:
        return mpfr_log;
    case log10:
        return mpfr_log10;
    case sin:
        return unless_huge<mpfr_sin>;
    case cos:
        return unless_huge<mpfr_cos>;
    case tan:
        return unless_huge<mpfr_tan>;
    case asin:
        return mpfr_asin;
    case acos:
        return mpfr_acos;
    case atan:
        return mpfr_atan;
    case sinh:
        return mpfr_sinh;
    case cosh:
        return mpfr_cosh;
    default:
        return mpfr_tanh;
    }
}

bool is_nan(const Number& x) {
    return mpfr_nan_p(x.raw()) != 0;
}

/// In (-pi/2, 3 pi/2), for a y that only noise can make negative.
Number upper_angle(const Number& y, const Number& x) {
    Number angle;
    if (y != 0 || x != 0) {
        mpfr_atan2(angle.raw(), y.raw(), x.raw(), MPFR_RNDN);
    }
    return x < 0 && angle < 0 ? angle + 2 * pi() : angle;
}

} // namespace

Number pi() {
    Number value;
    mpfr_const_pi(value.raw(), MPFR_RNDN);
    return value;
}

Size rounding() {
    return std::ldexp(Size{1}, 2 - WorkingPrecision::bits());
}

void compute_value(Operation& c, const Operation& a, const Operation& b) {
    using Kind = Term::Kind;
    const Number& x = a.series[0];
    const Number& y = b.series[0];
    Number& value = c.series[0];
    const auto is_near = [&](const Number& edge) { return (x - edge).size() <= a.noise; };
    switch (c.kind) {
    case Kind::add:
        mpfr_add(value.raw(), x.raw(), y.raw(), MPFR_RNDN);
        break;
    case Kind::subtract:
        mpfr_sub(value.raw(), x.raw(), y.raw(), MPFR_RNDN);
        break;
    case Kind::multiply:
        mpfr_mul(value.raw(), x.raw(), y.raw(), MPFR_RNDN);
        break;
    case Kind::divide:
        mpfr_div(value.raw(), x.raw(), y.raw(), MPFR_RNDN);
        break;
    case Kind::power:
        mpfr_pow(value.raw(), x.raw(), y.raw(), MPFR_RNDN);
        if (is_nan(value) && is_near(0)) {
            mpfr_pow(value.raw(), Number().raw(), y.raw(), MPFR_RNDN);
        }
        if (is_nan(y)) {
            value = y; // Also for a base of 1.
        }
        break;
    case Kind::atan2:
        value = upper_angle(x, y);
        break;
    case Kind::max:
        value = is_nan(x) || x > y ? x : y;
        break;
    case Kind::when:
        value = x == 1 ? y : x;
        break;
    case Kind::sign:
        value = is_nan(x) ? x : Number(is_near(0) ? 0 : x.sign());
        break;
    case Kind::floor:
        mpfr_round(value.raw(), x.raw());
        value = x > value || is_near(value) ? value : value - 1;
        break;
    default: {
        const Function function = function_of(c.kind);
        function(value.raw(), x.raw(), MPFR_RNDN);
        if (is_nan(value) && x.is_finite()) {
            const Number edge = c.kind == Kind::asin || c.kind == Kind::acos ? x.sign() : 0;
            function(value.raw(), (is_near(edge) ? edge : x).raw(), MPFR_RNDN);
        }
    }
    }
}

void compute_noise(Operation& c, const Operation& a, const Operation& b) {
    using Kind = Term::Kind;
    const Size x = a.series[0].size();
    const Size y = b.series[0].size();
    const Size value = c.series[0].size();
    // However uncertain it is, a value there is not near 0.
    const auto beside_pole = [&](Size noise) { return std::min(noise, value / 1024); };
    const auto carried = [&]() -> Size {
        switch (c.kind) {
        case Kind::add:
        case Kind::subtract:
            return a.noise + b.noise;
        case Kind::multiply:
            return a.noise * y + x * b.noise;
        case Kind::divide:
            return a.noise / y + beside_pole(value * b.noise / y);
        case Kind::power:
            if (x <= a.noise && y == 0) {
                return 0; // 0^0 is 1, as its neighbours are.
            }
            return x <= a.noise ? std::min(std::pow(a.noise, y), a.noise / x * value * y)
                                : value * (y * a.noise / x + std::abs(std::log(x)) * b.noise);
        case Kind::atan2:
            return (a.noise * y + x * b.noise) / (x * x + y * y);
        case Kind::max:
            return c.series[0] == a.series[0] ? a.noise : b.noise;
        case Kind::when:
            return x == 1 ? b.noise : 0;
        case Kind::sign:
        case Kind::floor:
            return 0;
        case Kind::sqrt:
            return a.noise / (value + std::sqrt(a.noise));
        case Kind::asin:
        case Kind::acos:
            return a.noise / std::sqrt(std::abs(1 - x * x) + a.noise);
        case Kind::log:
        case Kind::log10:
            return a.noise / x;
        case Kind::exp:
        case Kind::cosh:
            return a.noise * value;
        case Kind::sinh:
            return a.noise * (1 + value);
        case Kind::tan:
            return a.noise + beside_pole(a.noise * value * value);
        case Kind::atan:
        case Kind::tanh:
            return a.noise / (1 + x * x);
        default:
            return a.noise;
        }
    };
    const Size noise = carried() + rounding() * value;
    c.noise = std::isfinite(noise) ? noise : 0;
}

} // namespace reference::ode
