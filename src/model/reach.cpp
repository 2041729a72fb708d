#include "model/reach.hpp"

#include "numeric/elementary.hpp"
#include "ode/events/probe.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

using Polynomial = ode::Polynomial<double>;

constexpr double shrinkage = 0.75;

/// Where it first changes its sign, or `x` if that is sooner.
double first_zero(const Polynomial& p, double x) {
    for (double left = stays_off_zero(p, x) ? x : 0; left < x;) {
        const double right = simple_until(p, left, x);
        if (ode::crosses(p.constant, p.at(right).value)) {
            return p.root(left, right, false);
        }
        left = right;
    }
    return x;
}

/// A power is the exponential of its exponent times the logarithm of its base.
bool power_stays_on_flank(const Polynomial& base, const Polynomial& exponent, double x) {
    const double y = exponent.constant;
    const double logarithm = elementary::log(abs(base.constant));
    const double way = y < 0 ? -1 : 1;
    const double farthest = max(abs(base.constant) + way * base.movement(way, x), 0);
    const double by_base =
        abs(y) > exponent_shown_by_series ? y * (elementary::log(farthest) - logarithm) : 0;
    return !(by_base + exponent.variation(x) * abs(logarithm) > flank(y * logarithm));
}

/// It then has nothing to converge to.
bool begins_with_its_tail(const Polynomial& p) {
    std::size_t lowest = 0;
    while (lowest + 2 < p.count && p.term(lowest) == 0) {
        ++lowest;
    }
    return lowest + 2 == p.count;
}

template <class Rule>
void shrink_until(double& x, double least, const Rule& holds) {
    while (x > least && !holds()) {
        x *= shrinkage;
    }
}

void shrink_before_pulse(const Instruction& instruction, const Formulas<double>& formulas,
                         double& x, double least) {
    const Polynomial a = formulas[instruction.a];
    const Polynomial b = formulas[instruction.b];
    if (instruction.operation == Operation::power) {
        shrink_until(x, least, [&] { return power_stays_on_flank(a, b, x); });
    } else if (instruction.operation != Operation::divide) {
        shrink_until(x, least, [&] { return stays_on_flank(a, x); });
    } else if (!stays_off_zero(b, x) && !ode::crosses(b.constant, b.at(x).value)) {
        // A divisor that comes near 0 makes a pulse. One that passes it makes a pole, which the
        // series show, or cancels.
        shrink_until(x, least, [&] { return stays_off_zero(b, x); });
    }
}

} // namespace

bool may_pulse(const Tape& tape) {
    return std::any_of(tape.instructions + tape.constants_end, tape.instructions + tape.slopes_end,
                       [](const Instruction& each) { return may_pulse(each); });
}

double reach_before_pulse(const Tape& tape, const Formulas<double>& formulas, double wanted,
                          double least) {
    for (Slot slot = tape.constants_end; slot < tape.slopes_end; ++slot) {
        if (may_pulse(tape.instructions[slot])) {
            shrink_before_pulse(tape.instructions[slot], formulas, wanted, least);
        }
    }
    return wanted;
}

Reach reach(const Tape& tape, const Formulas<double>& formulas, double wanted, double least) {
    Reach found{wanted, true};
    double& x = found.length;
    const double tolerance = convergence_tolerance(formulas.term_count);
    const auto converge = [&](const Polynomial& event) {
        if (!all_finite(event.constant) || begins_with_its_tail(event)) {
            return;
        }
        if (!all_finite(event.variation(1))) {
            found.series_hold = false; // No step is short enough for terms that have overflowed.
            return;
        }
        shrink_until(x, least, [&] { return has_converged(event, x, event.tail(x), tolerance); });
    };
    for (const Item& event : tape.events()) {
        converge(formulas[event.value]);
    }
    for (Slot slot = tape.constants_end; slot < tape.slopes_end; ++slot) {
        const Instruction& instruction = tape.instructions[slot];
        if (is_held(instruction.operation)) {
            converge(formulas[instruction.a]);
        } else if (may_pulse(instruction)) {
            shrink_before_pulse(instruction, formulas, x, least);
        }
        // Ever shorter series would never get past the zero of a root.
        if (is_root(instruction)) {
            const double zero = first_zero(formulas[slot], x);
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
