// Runs the operations of a tape for their values. `T` is a double, or a gang of them.
#pragma once

#include "model/tape.hpp"
#include "numeric/choose.hpp"

namespace math_engine::model {

/// The operations that are too slow or too rare to gain from being inlined.
[[gnu::noinline]] double apply(Operation operation, double a, double b);

/// Comparisons and choices pass NaN on, lest they hide a formula that is outside its domain.
template <class T>
inline T unless_nan(const T& x, const T& value) {
    return select(is_number(x), value, x);
}

/// Slots from `begin` to `end`, given those that they read. `replacements` has one element for each
/// state and parameter, which is NaN where the text's value holds. `held` is the values at which
/// the switches are held; if it is NULL, each is as its formula has it.
template <class T>
inline void evaluate_slots(const Tape& tape, Slot begin, Slot end, const T* replacements,
                           const T* held, T* values) {
    T* result = values + begin;
    const Instruction* next = tape.instructions + begin;
    const Instruction* const last = tape.instructions + end;
    const auto a = [&]() -> const T& { return values[next->a]; };
    const auto b = [&]() -> const T& { return values[next->b]; };
    while (next != last) {
        const Operation operation = next->operation;
        const auto run = [&](const auto& rule) {
            do {
                *result++ = rule();
            } while (++next != last && next->operation == operation);
        };
        const auto function = [operation](double x, double y) { return apply(operation, x, y); };
        switch (operation) {
        case Operation::literal:
            run([&] { return T(next->literal()); });
            break;
        case Operation::input:
            run([&] {
                return select(is_number(replacements[next->b]), replacements[next->b], a());
            });
            break;
        case Operation::negate:
            run([&] { return -a(); });
            break;
        case Operation::square:
            run([&] { return a() * a(); });
            break;
        case Operation::sqrt:
            run([&] { return sqrt(a()); });
            break;
        case Operation::add:
            run([&] { return a() + b(); });
            break;
        case Operation::subtract:
            run([&] { return a() - b(); });
            break;
        case Operation::multiply:
            run([&] { return a() * b(); });
            break;
        case Operation::divide:
            run([&] { return a() / b(); });
            break;
        case Operation::select:
            run([&] { return unless_nan(a(), select(a() == 0.0, values[next->c], b())); });
            break;
        case Operation::held_sign:
        case Operation::held_floor:
            run([&] {
                return held != nullptr ? unless_nan(a(), held[next->b])
                                       : lane_by_lane(function, a(), a());
            });
            break;
        default:
            run([&] { return lane_by_lane(function, a(), b()); });
        }
    }
}

} // namespace math_engine::model
