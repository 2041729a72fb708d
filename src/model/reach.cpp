// How far the series of a model's formulas hold. The states' own series cannot tell: they show
// nothing of a pulse that has yet to rise above their tolerance, or of an event's formula.
#include "model/system.hpp"
#include "numeric/elementary.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

using ode::Polynomial;

constexpr double shrinkage = 0.75;

/// A bound on how far it moves away from zero (1) or towards it (-1).
double movement(const Polynomial& p, double way, double x) {
    const double side = p.constant < 0 ? -way : way;
    double sum = 0;
    for (std::size_t k = p.terms.size(); k-- > 1;) {
        sum = (sum + max(side * p.terms[k], 0)) * x;
    }
    return sum;
}

bool stays_off_zero(const Polynomial& p, double x) {
    return !(movement(p, -1, x) > abs(p.constant));
}

/// Where it first changes its sign, or `x` if that is sooner.
double first_zero(const Polynomial& p, double x) {
    for (double left = stays_off_zero(p, x) ? x : 0; left < x;) {
        const double right = p.simple_until(left, x);
        if (ode::crosses(p.constant, p.at(right).value)) {
            return p.root(left, right);
        }
        left = right;
    }
    return x;
}

/// The series of exp(u) is negligible while u is far below 0, however fast u is rising. So u may
/// cover only a part of its way to 0 in a step.
double flank(double u) {
    return 4 + abs(u) / 2;
}

/// A power is the exponential of its exponent times the logarithm of its base.
bool power_stays_on_flank(const Polynomial& base, const Polynomial& exponent, double x) {
    constexpr double shown_by_series = 8;
    const double y = exponent.constant;
    const double logarithm = elementary::log(abs(base.constant));
    const double way = y < 0 ? -1 : 1;
    const double farthest = max(abs(base.constant) + way * movement(base, way, x), 0);
    const double by_base =
        abs(y) > shown_by_series ? y * (elementary::log(farthest) - logarithm) : 0;
    return !(by_base + exponent.variation(x) * abs(logarithm) > flank(y * logarithm));
}

/// An error of e in an event's polynomial moves its turning points by e, and so hides only dips of
/// e^2. The states' series are within about 2^(-3 order).
bool has_converged(const Polynomial& event, double x) {
    const double tolerance = power_of_two(-3 * static_cast<int>(event.terms.size()) / 2);
    const double tail = event.tail(x);
    const double size = abs(event.constant) + event.variation(x);
    // One that begins with its last terms has nothing to converge to.
    return !(tail > tolerance * size) || tail >= size;
}

bool may_pulse_at(const Instruction& instruction) {
    switch (instruction.operation) {
    case Operation::exp:
    case Operation::sinh:
    case Operation::cosh:
    case Operation::tanh:
    case Operation::power:
        return true;
    default:
        return instruction.operation == Operation::divide &&
               instruction.recurrence == Recurrence::quotient;
    }
}

template <class Rule>
void shrink_until(double& x, double least, const Rule& holds) {
    while (x > least && !holds()) {
        x *= shrinkage;
    }
}

} // namespace

bool System::may_pulse() const {
    return std::any_of(tape.instructions + tape.constants_end, tape.instructions + tape.slopes_end,
                       may_pulse_at);
}

// Every rule holds for NaN, since a branch that is not taken may be outside its domain.

void System::shrink_before_pulse(Slot slot, double& x, double least, std::size_t term_count) const {
    const Instruction& instruction = tape.instructions[slot];
    const Polynomial a = polynomial_of(instruction.a, term_count);
    const Polynomial b = polynomial_of(instruction.b, term_count);
    if (instruction.operation == Operation::power) {
        shrink_until(x, least, [&] { return power_stays_on_flank(a, b, x); });
    } else if (instruction.operation != Operation::divide) {
        shrink_until(x, least, [&] { return !(a.variation(x) > flank(a.constant)); });
    } else if (!stays_off_zero(b, x) && !ode::crosses(b.constant, b.at(x).value)) {
        // A divisor that comes near 0 makes a pulse. One that passes it makes a pole, which the
        // series show, or cancels.
        shrink_until(x, least, [&] { return stays_off_zero(b, x); });
    }
}

double System::reach_before_pulse(double wanted, double least, std::size_t term_count) const {
    for (Slot slot = tape.constants_end; slot < tape.slopes_end; ++slot) {
        if (may_pulse_at(tape.instructions[slot])) {
            shrink_before_pulse(slot, wanted, least, term_count);
        }
    }
    return wanted;
}

Reach System::reach(double wanted, double least, std::size_t term_count) const {
    Reach found{wanted, true};
    double& x = found.length;
    const auto converge = [&](Slot slot) {
        shrink_until(x, least, [&] { return has_converged(polynomial_of(slot, term_count), x); });
    };
    for (const Item& event : tape.events()) {
        converge(event.value);
    }
    for (Slot slot = tape.constants_end; slot < tape.slopes_end; ++slot) {
        const Instruction& instruction = tape.instructions[slot];
        if (is_held(instruction.operation)) {
            converge(instruction.a);
        } else if (may_pulse_at(instruction)) {
            shrink_before_pulse(slot, x, least, term_count);
        }
        // The analytic continuation of sqrt(u^2) is u and not |u|, so a root must not pass through
        // 0. Ever shorter series would never get past that point.
        if (instruction.operation == Operation::sqrt || instruction.operation == Operation::power) {
            const double zero = first_zero(polynomial_of(slot, term_count), x);
            if (zero < x / 2) {
                found.series_hold = false;
            } else if (zero < x) {
                x = shrinkage * zero;
            }
        }
    }
    return found;
}

} // namespace math_engine::model
