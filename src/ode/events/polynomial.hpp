// An event function that is a polynomial along a step: where it can have no more than one zero, and
// where that is. `T` is a double, or a gang of them.
#pragma once

#include "numeric/binary64.hpp"
#include "numeric/choose.hpp"

#include <cstddef>

namespace math_engine::ode {

template <class T>
struct Polynomial {
    using Condition = decltype(T() < T());

    T constant;
    /// By their powers, `stride` apart. `constant` stands in for the first.
    const T* terms;
    std::size_t count;
    std::size_t stride = 1;

    [[nodiscard]] const T& term(std::size_t k) const { return terms[k * stride]; }

    struct Tangent {
        T value;
        T slope;
    };

    [[nodiscard]] Tangent at(const T& x) const {
        T value = 0.0;
        T slope = 0.0;
        for (std::size_t k = count; k-- > 0;) {
            slope = slope * x + value;
            value = value * x + (k > 0 ? term(k) : constant);
        }
        return {value, slope};
    }

    /// A bound on how far it moves from 0 to x.
    [[nodiscard]] T variation(const T& x) const {
        return sum_from(1, x, [](const T& each) { return abs(each); });
    }

    /// A bound on how far it moves away from zero (1) or towards it (-1).
    [[nodiscard]] T movement(double way, const T& x) const {
        T side = way * sign();
        return sum_from(1, x, [&](const T& each) { return max(side * each, 0.0); });
    }

    /// The part of the variation in the last two terms, which stands for those that were cut off.
    [[nodiscard]] T tail(const T& x) const {
        const std::size_t last = count - 1;
        T power = 1.0;
        T square = x;
        for (std::size_t bits = last - 1; bits != 0; bits /= 2, square = square * square) {
            power = bits % 2 != 0 ? power * square : power;
        }
        return (abs(term(last - 1)) + abs(term(last)) * x) * power;
    }

    /// How far the function may be from it, given its variation and its tail.
    [[nodiscard]] T doubt(const T& variation, const T& tail) const {
        return 4.0 * tail + 0x1p-48 * (abs(term(0)) + variation);
    }

    /// From 0 to x it stays farther from zero than `doubt`. Without the higher terms that lead away
    /// from zero, its distance is concave, and so is least at one end.
    [[nodiscard]] Condition stays_clear(const T& x, const T& doubt) const {
        T inward = -sign();
        T bend = sum_from(2, x, [&](const T& each) { return max(inward * each, 0.0); });
        return abs(constant) > max((bend + inward * term(1)) * x, 0.0) + doubt;
    }

    /// From 0 to x, the derivative of term `lowest` outweighs those of the higher ones.
    [[nodiscard]] Condition is_led_by(std::size_t lowest, const T& x) const {
        const auto size = [&](std::size_t k) { return static_cast<double>(k) * abs(term(k)); };
        T others = 0.0;
        for (std::size_t k = count - 1; k > lowest; --k) {
            others = (others + size(k)) * x;
        }
        return !(others > size(lowest));
    }

    /// Between two points at which its signs differ, by Newton's method, which bisects where it
    /// would leave the bracket. Lanes that are `done` are not waited for.
    [[nodiscard]] T root(T left, T right, Condition done) const {
        Condition starts_below = at(left).value < 0.0;
        T x = left + 0.5 * (right - left);
        for (int tries = 0; tries < DBL_MANT_DIG && !all(done); ++tries) {
            Tangent tangent = at(x);
            Condition is_below = tangent.value < 0.0;
            Condition is_short = (is_below && starts_below) || (!is_below && !starts_below);
            left = select(is_short, x, left);
            right = select(is_short, right, x);
            T next = x - tangent.value / tangent.slope;
            Condition converged = abs(next - x) <= 0x1p-28 * x;
            next = select(converged || (next > left && next < right), next,
                          left + 0.5 * (right - left));
            x = select(done, x, next);
            done = done || converged;
        }
        return x;
    }

  private:
    [[nodiscard]] T sign() const { return select(constant < 0.0, T(-1), T(1)); }

    /// Of `size(term k)` times x to the power k - first + 1.
    template <class Size>
    [[nodiscard]] T sum_from(std::size_t first, const T& x, const Size& size) const {
        T sum = 0.0;
        for (std::size_t k = count; k-- > first;) {
            sum = (sum + size(term(k))) * x;
        }
        return sum;
    }
};

inline constexpr std::size_t most_polynomial_terms = 24;

/// A point after `start`, and up to `end`, until which it is monotone or clear of zero.
double simple_until(const Polynomial<double>& p, double start, double end);

/// Likewise for all of `polynomial_of(index)`, from a fraction of a step of x units, as a later
/// one.
template <class PolynomialOf>
inline double end_of_simple_window(std::size_t count, const PolynomialOf& polynomial_of,
                                   double fraction, double x) {
    double end = x;
    for (std::size_t index = 0; index < count; ++index) {
        end = simple_until(polynomial_of(index), fraction * x, end);
    }
    return min(max(end / x, std::bit_cast<double>(bits_of(fraction) + 1)), 1);
}

} // namespace math_engine::ode
