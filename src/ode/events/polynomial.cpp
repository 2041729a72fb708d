#include "ode/events/polynomial.hpp"

#include <algorithm>

namespace math_engine::ode {
namespace {

/// From 0 to x, the lowest term of its derivative outweighs the others.
bool is_monotone(const Polynomial& p, double x) {
    std::size_t lowest = 1;
    while (lowest < p.terms.size() && p.terms[lowest] == 0) {
        ++lowest;
    }
    if (lowest >= p.terms.size()) {
        return true;
    }
    const auto size = [&](std::size_t k) { return static_cast<double>(k) * abs(p.terms[k]); };
    double others = 0;
    for (std::size_t k = p.terms.size() - 1; k > lowest; --k) {
        others = (others + size(k)) * x;
    }
    return !(others > size(lowest));
}

bool is_simple(const Polynomial& p, double x, double doubt) {
    return abs(p.constant) > p.variation(x) + doubt || is_monotone(p, x);
}

} // namespace

double Polynomial::tail(double x) const {
    const std::size_t last = terms.size() - 1;
    double power = 1;
    double square = x;
    for (std::size_t bits = last - 1; bits != 0; bits /= 2, square *= square) {
        power *= bits % 2 != 0 ? square : 1;
    }
    return (abs(terms[last - 1]) + abs(terms[last]) * x) * power;
}

double Polynomial::simple_until(double start, double end) const {
    if (terms.empty()) {
        return end;
    }
    const double doubt = 4 * tail(end) + 0x1p-48 * (abs(terms[0]) + variation(end));
    if (!(doubt <= DBL_MAX) || is_simple(*this, end, doubt)) {
        return end;
    }
    // Horner's rule, again and again, moves the origin to the start.
    double moved[most_terms];
    std::copy(terms.begin(), terms.end(), moved);
    moved[0] = constant;
    for (std::size_t done = 0; start > 0 && done + 1 < terms.size(); ++done) {
        for (std::size_t k = terms.size() - 1; k > done; --k) {
            moved[k - 1] += start * moved[k];
        }
    }
    const Polynomial ahead{moved[0], {moved, terms.size()}};
    // Widths shrink towards a turning point that grazes zero. In the least of them the polynomial
    // moves by less than its rounding.
    double width = end - start;
    while (width > 0x1p-30 * start && !is_simple(ahead, width, doubt)) {
        width /= 2;
    }
    return width < end - start ? start + width : end;
}

/// Newton's method, which bisects where it would leave the bracket.
double Polynomial::root(double left, double right) const {
    const double first = at(left).value;
    double x = left + (right - left) / 2;
    for (int tries = 0; tries < DBL_MANT_DIG; ++tries) {
        const auto [value, slope] = at(x);
        ((value < 0) == (first < 0) ? left : right) = x;
        const double next = x - value / slope;
        if (abs(next - x) <= 0x1p-28 * x) {
            return next;
        }
        x = next > left && next < right ? next : left + (right - left) / 2;
    }
    return x;
}

} // namespace math_engine::ode
