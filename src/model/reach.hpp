// How far the series of a model's formulas hold. The states' own series cannot tell: they show
// nothing of a pulse that has yet to rise above their tolerance, or of an event's formula.
//
// No rule shortens a step for a value that is NaN, since a branch that is not taken may be outside
// its domain.
#pragma once

#include "model/tape.hpp"
#include "ode/events/polynomial.hpp"

namespace math_engine::model {

/// The series of the slots up to the slopes.
template <class T>
struct Formulas {
    const T* series;
    std::size_t slot_stride;
    std::size_t term_stride;
    std::size_t term_count;

    ode::Polynomial<T> operator[](Slot slot) const {
        const T* const terms = series + slot * slot_stride;
        return {terms[0], terms, term_count, term_stride};
    }
};

template <class T>
inline auto stays_off_zero(const ode::Polynomial<T>& p, const T& x) {
    return !(p.movement(-1, x) > abs(p.constant));
}

/// The series of exp(u) is negligible while u is far below 0, however fast u is rising. So u may
/// cover only a part of its way to 0 in a step.
template <class T>
inline T flank(const T& u) {
    return 4.0 + 0.5 * abs(u);
}

template <class T>
inline auto stays_on_flank(const ode::Polynomial<T>& u, const T& x) {
    return !(u.variation(x) > flank(u.constant));
}

/// A power with a constant exponent up to this makes no pulse that its series would hide.
inline constexpr double exponent_shown_by_series = 8;

/// An error of e in an event's polynomial moves its turning points by e, and so hides only dips of
/// e^2. The states' series are within about 2^(-3 order).
inline double convergence_tolerance(std::size_t term_count) {
    return power_of_two(-3 * static_cast<int>(term_count) / 2);
}

template <class T>
inline auto has_converged(const ode::Polynomial<T>& event, const T& x, const T& tail,
                          const T& tolerance) {
    T size = abs(event.constant) + event.variation(x);
    return tail <= tolerance * size && size <= DBL_MAX;
}

inline bool may_pulse(const Instruction& instruction) {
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

/// The analytic continuation of sqrt(u^2) is u and not |u|, so a root must not pass through 0.
inline bool is_root(const Instruction& instruction) {
    return instruction.operation == Operation::sqrt || instruction.operation == Operation::power;
}

/// Whether a formula is of a kind that can make a pulse.
bool may_pulse(const Tape& tape);

struct Reach {
    double length;    ///< A step that hides nothing that the formulas do.
    bool series_hold; ///< Over that step.
};

/// In the series' units: up to `wanted`, and not much below `least`.
Reach reach(const Tape& tape, const Formulas<double>& formulas, double wanted, double least);

/// As `reach`, but only so far that it hides no pulse.
double reach_before_pulse(const Tape& tape, const Formulas<double>& formulas, double wanted,
                          double least);

} // namespace math_engine::model
