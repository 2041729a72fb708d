// The eight doubles that Radau IIA has for each state: one for each stage, or the real and the
// imaginary parts of four modes. So a step is as well vectorised for two states as for a million.
#pragma once

#include "numeric/quad.hpp"
#include "ode/tableaux/radau.hpp"

namespace math_engine::ode::implicit {

using Tableau = tableaux::Radau;
using Column = double[Tableau::lanes];
inline constexpr std::size_t octet = Tableau::lanes;

template <class L>
struct Octet {
    Quad<L> low;  ///< Or the real parts.
    Quad<L> high; ///< Or the imaginary parts.

    static Octet all(double x) { return {x, x}; }

    static Octet load(const double* from) {
        return {Quad<L>::load(from), Quad<L>::load(from + octet / 2)};
    }

    void store(double* to) const {
        low.store(to);
        high.store(to + octet / 2);
    }

    [[nodiscard]] Quad<L> sizes() const { return max(abs(low), abs(high)); }
    [[nodiscard]] Quad<L> summed_sizes() const { return abs(low) + abs(high); }

    friend Octet operator+(const Octet& a, const Octet& b) {
        return {a.low + b.low, a.high + b.high};
    }
    friend Octet operator-(const Octet& a, const Octet& b) {
        return {a.low - b.low, a.high - b.high};
    }
    friend Octet operator*(const Octet& a, const Octet& b) {
        return {a.low * b.low, a.high * b.high};
    }
    friend Octet operator*(double a, const Octet& b) { return all(a) * b; }

    friend Octet complex_product(const Octet& a, const Octet& b) {
        return {a.low * b.low - a.high * b.high, a.low * b.high + a.high * b.low};
    }

    /// It is scaled first, lest the squares overflow.
    friend Octet complex_inverse(const Octet& a) {
        const Quad<L> scale = 1.0 / a.summed_sizes();
        const Quad<L> real = scale * a.low;
        const Quad<L> imaginary = scale * a.high;
        const Quad<L> factor = scale / (real * real + imaginary * imaginary);
        return {real * factor, (0.0 - imaginary) * factor};
    }
};

/// A matrix of `count` columns times a vector whose elements are `stride` apart.
template <class L>
Octet<L> times(const Column* columns, std::size_t count, const double* vector,
               std::size_t stride = 1) {
    Octet<L> sum = vector[0] * Octet<L>::load(columns[0]);
    for (std::size_t j = 1; j < count; ++j) {
        sum = sum + vector[j * stride] * Octet<L>::load(columns[j]);
    }
    return sum;
}

} // namespace math_engine::ode::implicit
