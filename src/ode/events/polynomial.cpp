#include "ode/events/polynomial.hpp"

namespace math_engine::ode {
namespace {

bool is_monotone(const Polynomial<double>& p, double x) {
    std::size_t lowest = 1;
    while (lowest < p.count && p.term(lowest) == 0) {
        ++lowest;
    }
    return lowest >= p.count || p.is_led_by(lowest, x);
}

bool is_simple(const Polynomial<double>& p, double x, double doubt) {
    return abs(p.constant) > p.variation(x) + doubt || is_monotone(p, x);
}

} // namespace

double simple_until(const Polynomial<double>& p, double start, double end) {
    if (p.count == 0) {
        return end;
    }
    const double doubt = p.doubt(p.variation(end), p.tail(end));
    if (!(doubt <= DBL_MAX) || is_simple(p, end, doubt)) {
        return end;
    }
    // Horner's rule, again and again, moves the origin to the start.
    double moved[most_polynomial_terms]{p.constant};
    for (std::size_t k = 1; k < p.count; ++k) {
        moved[k] = p.term(k);
    }
    for (std::size_t done = 0; start > 0 && done + 1 < p.count; ++done) {
        for (std::size_t k = p.count - 1; k > done; --k) {
            moved[k - 1] += start * moved[k];
        }
    }
    const Polynomial<double> ahead{moved[0], moved, p.count};
    // Widths shrink towards a turning point that grazes zero. In the least of them the polynomial
    // moves by less than its rounding.
    double width = end - start;
    while (width > 0x1p-30 * start && !is_simple(ahead, width, doubt)) {
        width /= 2;
    }
    return width < end - start ? start + width : end;
}

} // namespace math_engine::ode
