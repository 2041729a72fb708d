#include "reference/ode/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reference::ode {
namespace {

thread_local std::size_t multiplications = 0;

/// The base-2 logarithm of |x|, rounded up.
double exponent_of(const Number& x) {
    return x.sign() == 0 ? -HUGE_VAL : static_cast<double>(mpfr_get_exp(x.raw()));
}

/// Whether the constant term outweighs all the others together on [0, end].
bool keeps_its_sign(const Polynomial& p, const Number& end) {
    multiplications += p.size();
    Number sum;
    for (std::size_t k = p.size(); k-- > 1;) {
        (p[k].sign() < 0 ? mpfr_sub : mpfr_add)(sum.raw(), sum.raw(), p[k].raw(), MPFR_RNDN);
        sum *= end;
    }
    return p.size() < 2 || mpfr_cmpabs(sum.raw(), p[0].raw()) <= 0;
}

/// Points from 0 to `end`, both included, between which p keeps its sign or is monotonic.
Numbers isolating_points(const Polynomial& p, const Number& end) {
    Numbers points = keeps_its_sign(p, end) ? Numbers{} : sign_changes(derivative(p), end);
    points.insert(points.begin(), 0);
    points.push_back(end);
    return points;
}

/// The one zero between two points. Newton's method finds it, and bisection stands in wherever that
/// would leave the bracket or has stopped halving its steps.
Number zero_between(const Polynomial& p, Number before, Number after) {
    const int side = evaluate(p, after).sign();
    const Polynomial slope = derivative(p);
    Number x = after;
    Number last_change = after - before;
    for (int i = 0; side != 0 && i < 4 * WorkingPrecision::bits(); ++i) {
        const Number value = evaluate(p, x);
        (value.sign() == side ? after : before) = x;
        Number change = value / evaluate(slope, x);
        const auto is_rounding = [&] {
            return exponent_of(change) <= exponent_of(x) + 4 - WorkingPrecision::bits();
        };
        if (value.sign() == 0 || (change.is_finite() && is_rounding())) {
            break;
        }
        if (const Number next = x - change;
            !(before <= next && next <= after && abs(change) <= 0.75 * abs(last_change))) {
            change = x - (before + after) / 2;
            if (is_rounding()) {
                break;
            }
        }
        x = x - change;
        last_change = std::move(change);
    }
    return x;
}

} // namespace

double polynomial_work() {
    return static_cast<double>(multiplications);
}

Number evaluate(const Polynomial& p, const Number& x) {
    multiplications += p.size();
    Number sum;
    for (std::size_t k = p.size(); k-- > 0;) {
        sum *= x;
        sum += p[k];
    }
    return sum;
}

Numbers evaluate(const Expansion& y, const Number& x) {
    Numbers values;
    values.reserve(y.size());
    for (const Polynomial& component : y) {
        values.push_back(evaluate(component, x));
    }
    return values;
}

Polynomial derivative(const Polynomial& p) {
    multiplications += p.size();
    Polynomial slope(p.empty() ? 0 : p.size() - 1);
    for (std::size_t k = 1; k < p.size(); ++k) {
        mpfr_mul_ui(slope[k - 1].raw(), p[k].raw(), k, MPFR_RNDN);
    }
    return slope;
}

Size largest_term(const Polynomial& p, const Number& x, std::size_t first) {
    const auto log_x = static_cast<double>(std::log2(x.size()));
    double largest = -HUGE_VAL;
    for (std::size_t k = first; k < p.size(); ++k) {
        largest =
            std::max(largest, exponent_of(p[k]) + (k == 0 ? 0 : static_cast<double>(k) * log_x));
    }
    return std::exp2(Size{largest});
}

Size convergent_step(const Polynomial& series, Size absolute, Size relative) {
    const auto log_absolute = static_cast<double>(std::log2(absolute));
    const auto log_relative = static_cast<double>(std::log2(relative));
    double shortest = HUGE_VAL;
    for (std::size_t k = series.size() - 3; k < series.size(); ++k) {
        const double last = exponent_of(series[k]);
        double step = (log_absolute - last) / static_cast<double>(k);
        for (std::size_t j = 0; relative > 0 && j <= k / 2; ++j) {
            step = std::max(step, (log_relative + exponent_of(series[j]) - last) /
                                      static_cast<double>(k - j));
        }
        shortest = std::isfinite(step) ? std::min(shortest, step) : shortest;
    }
    return std::exp2(Size{shortest});
}

Numbers sign_changes(const Polynomial& p, const Number& end) {
    const Numbers points = isolating_points(p, end);
    Numbers changes;
    int side = p.front().sign();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const int new_side = evaluate(p, points[i]).sign();
        if (side * new_side < 0) {
            changes.push_back(zero_between(p, points[i - 1], points[i]));
        }
        side = new_side == 0 ? side : new_side;
    }
    return changes;
}

Passage passage(const Polynomial& p, const Number& end, Size band, int side) {
    const Numbers points = isolating_points(p, end);
    std::size_t first_past = 0; // The point after the last one on the first side.
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Number value = evaluate(p, points[i]);
        const bool clear = value.size() > band;
        side = side == 0 && clear ? value.sign() : side;
        if (side * value.sign() > 0) {
            first_past = i + 1;
        } else if (clear) {
            return {side, first_past == 0
                              ? Number()
                              : zero_between(p, points[first_past - 1], points[first_past])};
        }
    }
    return {side};
}

} // namespace reference::ode
