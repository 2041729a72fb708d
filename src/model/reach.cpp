// How far the series of a model's formulas hold. The states' own series cannot tell: they show
// nothing of a pulse that has yet to rise above their tolerance, or of an event's formula.
#include "model/system.hpp"

namespace math_engine::model {
namespace {

constexpr double shrinkage = 0.75;

/// The analytic continuation of sqrt(x^2) is x and not |x|, so a root must not pass through 0.
bool keeps_sign(ode::Polynomial root, double x) {
    const double side = root.constant > 0 ? 1 : -1;
    double fall = 0;
    for (std::size_t k = root.terms.size(); k-- > 1;) {
        fall = (fall + max(-side * root.terms[k], 0)) * x;
    }
    return abs(root.constant) > fall;
}

/// The series of exp(u) is negligible while u is far below 0, however fast u is rising. So u may
/// cover only a part of its way to 0 in a step.
bool stays_on_flank(ode::Polynomial exponent, double x) {
    return !(exponent.variation(x) > 4 + abs(exponent.constant) / 2);
}

/// An error of e in an event's polynomial moves its turning points by e, and so hides only dips of
/// e^2. The states' series are within about 2^(-3 order).
bool has_converged(ode::Polynomial event, double x) {
    const double tolerance = power_of_two(-3 * static_cast<int>(event.terms.size()) / 2);
    const double tail = event.tail(x);
    const double size = abs(event.constant) + event.variation(x);
    // One that begins with its last terms has nothing to converge to.
    return !(tail > tolerance * size) || tail >= size;
}

} // namespace

double System::reach(double wanted, std::size_t term_count) const {
    const auto polynomial = [&](Slot slot) {
        return ode::Polynomial{series(slot)[0], {series(slot), term_count}};
    };
    double x = wanted;
    const auto shrink_until = [&](auto holds, Slot slot, int most_tries) {
        // A branch that is not taken may be outside its domain.
        const ode::Polynomial terms = polynomial(slot);
        for (int tries = 0; all_finite(terms.constant) && !holds(terms, x); ++tries) {
            if (tries == most_tries) {
                x = 0;
                return;
            }
            x *= shrinkage;
        }
    };
    constexpr int patient = 200;
    for (std::size_t i = 0; i < tape.event_count; ++i) {
        shrink_until(has_converged, tape.events()[i].value, patient);
    }
    for (Slot slot = tape.constants_end; slot < tape.events_end; ++slot) {
        const Instruction& instruction = tape.instructions[slot];
        switch (instruction.operation) {
        case Operation::held_sign:
        case Operation::held_floor:
            shrink_until(has_converged, instruction.a, patient);
            break;
        case Operation::exp:
        case Operation::sinh:
        case Operation::cosh:
        case Operation::tanh:
            shrink_until(stays_on_flank, instruction.a, patient);
            break;
        case Operation::sqrt:
        case Operation::power:
            // Its zero is near. Ever shorter series would never get past it.
            shrink_until(keeps_sign, slot, 3);
            break;
        case Operation::asin:
        case Operation::acos:
            shrink_until(keeps_sign, tape.instructions[instruction.c].b, 3);
            break;
        default:
            break;
        }
    }
    return x;
}

} // namespace math_engine::model
