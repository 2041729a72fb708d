// Forward differentiation of a tape, one Taylor coefficient at a time. Coefficient 0 alone is the
// derivative of the values.
#pragma once

#include "model/evaluator.hpp"

namespace math_engine::model {

struct Coefficients {
    const double* values;
    double* derivatives;
};

/// The first `count` terms of coefficient k of `factor` times `change`. What does not change moves
/// nothing, even where its factor is infinite, as that of a square root at 0 is.
inline double moved_by(const double* change, const double* factor, std::size_t k,
                       std::size_t count) {
    double sum = 0;
    for (std::size_t j = 0; j < count; ++j) {
        sum += change[j] != 0 ? change[j] * factor[k - j] : 0;
    }
    return sum;
}

/// Coefficient k of each slot up to `end`, given the lower ones and those of the variables. Slots
/// are `Stride` apart.
template <std::size_t Stride>
void differentiate_slots(const Evaluator& evaluator, Coefficients arrays, std::size_t item,
                         Slot end, std::size_t k) {
    const Tape& tape = evaluator.tape;
    const auto value = [&](Slot slot) { return arrays.values + slot * Stride; };
    const auto change = [&](Slot slot) { return arrays.derivatives + slot * Stride; };
    const auto term = [&](Slot factor, Slot moved) {
        return moved_by(change(moved), value(factor), k, k + 1);
    };
    // Of y, where y times `divisor` has this coefficient.
    const auto solved = [&](Slot y, Slot divisor, double product) {
        const double rest = product - moved_by(change(y), value(divisor), k, k);
        return rest != 0 ? rest / value(divisor)[0] : 0;
    };
    const auto derivative = [&](Slot y) -> double {
        const auto& [operation, recurrence, a, b, c, d] = tape.instructions[y];
        if (k > 0 && recurrence == Recurrence::none) {
            return 0;
        }
        switch (operation) {
        case Operation::input:
            return b == item ? 1 : std::isnan(evaluator.replacements()[b]) ? change(a)[0] : 0;
        case Operation::negate:
            return -change(a)[k];
        case Operation::add:
            return change(a)[k] + change(b)[k];
        case Operation::subtract:
            return change(a)[k] - change(b)[k];
        case Operation::square:
            return 2 * term(a, a);
        case Operation::multiply:
            return term(b, a) + term(a, b);
        case Operation::divide:
            return solved(y, b, change(a)[k] - term(y, b));
        case Operation::sqrt:
            return solved(y, y, change(a)[k] / 2);
        case Operation::select:
            return change(value(a)[0] != 0 ? b : c)[k];
        default:
            // The others are piecewise constant, or slopes, whose derivatives nothing reads.
            const int slopes = slope_count(operation);
            return slopes == 0 ? 0 : slopes == 1 ? term(c, a) : term(c, a) + term(d, b);
        }
    };
    for (Slot slot = tape.constants_begin(); slot < end; ++slot) {
        change(slot)[k] = derivative(slot);
    }
}

} // namespace math_engine::model
