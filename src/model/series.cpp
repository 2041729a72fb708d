// The Taylor series of the solution, by the recurrences of automatic differentiation.
#include "model/derivatives.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

/// The sum of a[j] b[k - j] for j from 1 to `last`, in two chains.
inline double inner(const double* a, const double* b, std::size_t k, std::size_t last) {
    double odd = 0;
    double even = 0;
    std::size_t j = 1;
    for (; j < last; j += 2) {
        odd += a[j] * b[k - j];
        even += a[j + 1] * b[k - j - 1];
    }
    return j == last ? odd + even + a[j] * b[k - j] : odd + even;
}

/// Coefficient k of a^2, without the terms in a[0].
inline double inner_square(const double* a, std::size_t k) {
    const double pairs = 2 * inner(a, a, k, (k - 1) / 2);
    return k % 2 == 0 ? pairs + a[k / 2] * a[k / 2] : pairs;
}

/// k times coefficient k of y, where y' = slope u'.
inline double chain(const double* u, const double* slope, std::size_t k) {
    double sum = 0;
    double weight = 0;
    for (std::size_t j = 1; j <= k; ++j) {
        sum += ++weight * u[j] * slope[k - j];
    }
    return sum;
}

/// Coefficient k of the slots that vary, from those of the states. The terms in the newest
/// coefficients are added last, since the processor can work on the others meanwhile.
[[gnu::always_inline]] inline void add_order(const Tape& tape, double* series, std::size_t k,
                                             double reciprocal) {
    using Terms = const double*;
    const auto of = [series](Slot slot) { return series + slot * series_stride; };
    const Instruction* next = tape.instructions + tape.constants_end;
    const Instruction* const end = tape.instructions + tape.slopes_end;
    double* result = of(tape.constants_end);
    while (next != end) {
        const Recurrence recurrence = next->recurrence;
        // `rule` takes the series of the slot itself and of the operands `a` and `b`.
        const auto run = [&](const auto& rule) {
            do {
                result[k] = rule(result, of(next->a), of(next->b));
                result += series_stride;
            } while (++next != end && next->recurrence == recurrence);
        };
        switch (recurrence) {
        case Recurrence::square:
            run([&](Terms, Terms a, Terms) { return inner_square(a, k) + 2 * a[0] * a[k]; });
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
                const double rest = a[k] - inner_square(y, k);
                return rest != 0 ? rest * (0.5 / y[0]) : 0;
            });
            break;
        case Recurrence::chain:
            run([&](Terms, Terms a, Terms) { return chain(a, of(next->c), k) * reciprocal; });
            break;
        case Recurrence::chain_of_two:
            run([&](Terms, Terms a, Terms b) {
                return chain(a, of(next->c), k) * reciprocal +
                       chain(b, of(next->d), k) * reciprocal;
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
            run([&](Terms, Terms, Terms b) { return -(inner_square(b, k) + 2 * b[0] * b[k]); });
            break;
        case Recurrence::copy:
            run([&](Terms, Terms, Terms) { return of(next->c)[k]; });
            break;
        case Recurrence::select:
            run([&](Terms, Terms a, Terms b) { return a[0] != 0 ? b[k] : of(next->c)[k]; });
            break;
        default:
            run([&](Terms, Terms, Terms) { return 0.0; });
        }
    }
}

constexpr auto reciprocals = [] {
    std::array<double, most_order + 1> all{};
    for (std::size_t k = 1; k <= most_order; ++k) {
        all[k] = 1 / static_cast<double>(k);
    }
    return all;
}();

/// Coefficient k + 1 of each state, from coefficient k of its rate.
inline void integrate(const Tape& tape, double* series, std::size_t k, double unit, double* row) {
    const double factor = unit * reciprocals[k + 1];
    double* state = series + first_state_slot * series_stride;
    for (const Item& item : tape.states()) {
        *row++ = state[k + 1] = factor * series[item.value * series_stride + k];
        state += series_stride;
    }
}

} // namespace

void Evaluator::begin_series(const Expansion& expansion) {
    if (!std::exchange(constants_have_series_, true)) {
        std::fill_n(series_, tape.constants_end * series_stride, 0);
    }
    evaluate_at(expansion.time, expansion.state, expansion.held, tape.slopes_end);
    for (Slot slot = 0; slot < tape.slopes_end; ++slot) {
        series_[slot * series_stride] = values_[slot];
    }
    series_[time_slot * series_stride + 1] = expansion.unit;
}

void Evaluator::expand_along(const Expansion& expansion, const double* rows,
                             std::size_t row_stride) {
    begin_series(expansion);
    for (std::size_t k = 1; k <= expansion.order; ++k) {
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            series_[(first_state_slot + i) * series_stride + k] = rows[(k - 1) * row_stride + i];
        }
        add_order(tape, series_, k, reciprocals[k]);
    }
}

void Evaluator::expand(const Expansion& expansion, double* rows, std::size_t row_stride) {
    begin_series(expansion);
    integrate(tape, series_, 0, expansion.unit, rows);
    for (std::size_t k = 1; k < expansion.order; ++k) {
        add_order(tape, series_, k, reciprocals[k]);
        integrate(tape, series_, k, expansion.unit, rows + k * row_stride);
    }
    for (std::size_t index = 0; index < sensitivities.size(); ++index) {
        expand_sensitivity(expansion, index, rows, row_stride);
    }
}

void Evaluator::expand_sensitivity(const Expansion& expansion, std::size_t index, double* rows,
                                   std::size_t row_stride) {
    const std::size_t first = (1 + index) * tape.state_count;
    std::fill_n(derivative_series_ + time_slot * series_stride, series_stride, 0);
    for (std::size_t i = 0; i < tape.state_count; ++i) {
        derivative_series_[(first_state_slot + i) * series_stride] = expansion.state[first + i];
    }
    for (std::size_t k = 0; k < expansion.order; ++k) {
        differentiate_slots<series_stride>(*this, {series_, derivative_series_},
                                           sensitivities[index], tape.rates_end, k);
        integrate(tape, derivative_series_, k, expansion.unit, rows + k * row_stride + first);
    }
}

} // namespace math_engine::model
