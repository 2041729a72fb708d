// The Taylor series of the solution, by the recurrences of automatic differentiation. `T` is a
// double, or a gang of them. One slot's coefficients are `Stride` before the next one's.
#pragma once

#include "model/tape.hpp"
#include "numeric/choose.hpp"

#include <array>

namespace math_engine::model {

inline constexpr std::size_t most_order = MATH_ENGINE_MODEL_MAX_ORDER;

inline constexpr auto reciprocals = [] {
    std::array<double, most_order + 1> all{};
    for (std::size_t k = 1; k <= most_order; ++k) {
        all[k] = 1 / static_cast<double>(k);
    }
    return all;
}();

/// The sum of a[j] b[k - j] for j from 1 to `last`, in two chains.
template <class T>
inline T inner(const T* a, const T* b, std::size_t k, std::size_t last) {
    T odd = 0.0;
    T even = 0.0;
    std::size_t j = 1;
    for (; j < last; j += 2) {
        odd = odd + a[j] * b[k - j];
        even = even + a[j + 1] * b[k - j - 1];
    }
    return j == last ? odd + even + a[j] * b[k - j] : odd + even;
}

/// Coefficient k of a^2, without the terms in a[0].
template <class T>
inline T inner_square(const T* a, std::size_t k) {
    T pairs = 2.0 * inner(a, a, k, (k - 1) / 2);
    return k % 2 == 0 ? pairs + a[k / 2] * a[k / 2] : pairs;
}

/// k times coefficient k of y, where y' = slope u'.
template <class T>
inline T chain(const T* u, const T* slope, std::size_t k) {
    T sum = 0.0;
    double weight = 0;
    for (std::size_t j = 1; j <= k; ++j) {
        sum = sum + ++weight * u[j] * slope[k - j];
    }
    return sum;
}

/// Coefficient k of the slots that vary, from those of the states. The terms in the newest
/// coefficients are added last, since the processor can work on the others meanwhile.
template <std::size_t Stride, class T>
[[gnu::always_inline]] inline void add_order(const Tape& tape, T* series, std::size_t k) {
    using Terms = const T*;
    const double reciprocal = reciprocals[k];
    const auto of = [series](Slot slot) { return series + slot * Stride; };
    const Instruction* next = tape.instructions + tape.constants_end;
    const Instruction* const end = tape.instructions + tape.slopes_end;
    T* result = of(tape.constants_end);
    while (next != end) {
        const Recurrence recurrence = next->recurrence;
        // `rule` takes the series of the slot itself and of the operands `a` and `b`.
        const auto run = [&](const auto& rule) {
            do {
                result[k] = rule(result, of(next->a), of(next->b));
                result += Stride;
            } while (++next != end && next->recurrence == recurrence);
        };
        switch (recurrence) {
        case Recurrence::square:
            run([&](Terms, Terms a, Terms) { return inner_square(a, k) + 2.0 * a[0] * a[k]; });
            break;
        case Recurrence::scale:
            run([&](Terms, Terms a, Terms b) { return a[0] * b[k]; });
            break;
        case Recurrence::divide_by_constant:
            run([&](Terms, Terms a, Terms b) { return a[k] / b[0]; });
            break;
        case Recurrence::negate:
            run([&](Terms, Terms a, Terms) { return -a[k]; });
            break;
        case Recurrence::add:
            run([&](Terms, Terms a, Terms b) { return a[k] + b[k]; });
            break;
        case Recurrence::subtract:
            run([&](Terms, Terms a, Terms b) { return a[k] - b[k]; });
            break;
        case Recurrence::root:
            run([&](Terms y, Terms a, Terms) {
                // The root of what stays at 0 stays there too.
                T rest = a[k] - inner_square(y, k);
                return select(rest == 0.0, T(0), rest * (0.5 / y[0]));
            });
            break;
        case Recurrence::chain:
            run([&](Terms, Terms a, Terms) { return chain<T>(a, of(next->c), k) * reciprocal; });
            break;
        case Recurrence::chain_of_two:
            run([&](Terms, Terms a, Terms b) {
                return chain<T>(a, of(next->c), k) * reciprocal +
                       chain<T>(b, of(next->d), k) * reciprocal;
            });
            break;
        case Recurrence::product:
            run([&](Terms, Terms a, Terms b) {
                return inner(a, b, k, k - 1) + (a[0] * b[k] + a[k] * b[0]);
            });
            break;
        case Recurrence::quotient:
            run([&](Terms y, Terms a, Terms b) {
                return (a[k] - (inner(y, b, k, k - 1) + y[0] * b[k])) / b[0];
            });
            break;
        case Recurrence::negated_square:
            run([&](Terms, Terms, Terms b) { return -(inner_square(b, k) + 2.0 * b[0] * b[k]); });
            break;
        case Recurrence::copy:
            run([&](Terms, Terms, Terms) { return of(next->c)[k]; });
            break;
        case Recurrence::select:
            run([&](Terms, Terms a, Terms b) { return select(a[0] == 0.0, of(next->c)[k], b[k]); });
            break;
        default:
            run([&](Terms, Terms, Terms) { return T(0); });
        }
    }
}

/// Coefficient k + 1 of each state, from coefficient k of its rate. It goes to `row` too.
template <std::size_t Stride, class T>
inline void integrate(const Tape& tape, T* series, std::size_t k, const T& unit, T* row) {
    T factor = unit * reciprocals[k + 1];
    T* state = series + first_state_slot * Stride;
    for (const Item& item : tape.states()) {
        T term = factor * series[item.value * Stride + k];
        state[k + 1] = term;
        *row++ = term;
        state += Stride;
    }
}

/// Coefficient 0 of the slots up to the slopes, and the time's series in (t - time) / unit.
template <std::size_t Stride, class T>
inline void begin_series(const Tape& tape, const T* values, const T& unit, T* series) {
    for (Slot slot = 0; slot < tape.slopes_end; ++slot) {
        series[slot * Stride] = values[slot];
    }
    series[time_slot * Stride + 1] = unit;
}

/// Coefficient k of the states goes to `rows + (k - 1) * row_stride`. The series of the other slots
/// then reach one order less.
template <std::size_t Stride, class T>
inline void expand_solution(const Tape& tape, T* series, T unit, std::size_t order, T* rows,
                            std::size_t row_stride) {
    integrate<Stride>(tape, series, 0, unit, rows);
    for (std::size_t k = 1; k < order; ++k) {
        add_order<Stride>(tape, series, k);
        integrate<Stride>(tape, series, k, unit, rows + k * row_stride);
    }
}

} // namespace math_engine::model
