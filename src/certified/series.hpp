// The first Taylor coefficients of every slot, for all solutions that start in given balls. They
// are in the variable x = (t - t0) / unit.
#pragma once

#include "certified/convolution.hpp"
#include "certified/inputs.hpp"
#include "numeric/lanes_dispatch.hpp"

#include <algorithm>

namespace math_engine::certified {

/// The slots whose last order is wanted. The states and events can do without that of the rates.
enum class Last : bool { of_tracked, of_all };

/// Where the operations end that the last order of the states and events needs.
inline Slot tracked_end(const Tape& tape) {
    return tape.event_count > 0 ? tape.events_end : tape.constants_end;
}

template <class T>
class Series {
  public:
    using Term = Ball<T>;

    Series(const Tape& tape, std::size_t count, Allotment& memory)
        : term_count(count), tape_(tape), terms_(memory.take<Term>(tape.slopes_end * count)),
          inverses_(memory.take<Term>(tape.slopes_end)), steps_(memory.take<Term>(count)) {}

    const std::size_t term_count;

    const Term* operator[](Slot slot) const { return terms_ + slot * term_count; }

    /// What coefficient k - 1 of a rate is multiplied by to give the next one of its state.
    [[nodiscard]] Term step(std::size_t k) const { return steps_[k]; }

    /// Comes before all else.
    void set_constants(const Fine* values) {
        std::fill_n(terms_, tape_.constants_end * term_count, Term::exactly(0));
        set_values(values, tape_.constants_begin(), tape_.constants_end);
    }

    /// From the values of the slots, up to an order below `term_count`.
    void expand(const Fine* values, double unit, std::size_t order, Last last) {
        set_values(values, 0, tape_.constants_begin());
        set_values(values, tape_.constants_end, tape_.slopes_end);
        at(model::time_slot)[1] = Term::exactly(unit);
        set_steps(unit, order);
        invert_divisors();
        const Slot last_end = last == Last::of_all ? tape_.slopes_end : tracked_end(tape_);
        on_lanes(false, [&]<class L>() {
            for (std::size_t k = 1; k <= order; ++k) {
                add_order<L>(k, k < order ? tape_.slopes_end : last_end);
            }
            return true;
        });
    }

  private:
    template <class L>
    void add_order(std::size_t k, Slot end) {
        const Term factor = step(k);
        Slot state = model::first_state_slot;
        for (const model::Item& item : tape_.states()) {
            at(state++)[k] = factor * at(item.value)[k - 1];
        }
        for (Slot slot = tape_.constants_end; slot < end; ++slot) {
            at(slot)[k] = coefficient<L>(slot, k);
        }
    }

    /// The unit is a power of two, far from underflow, and mostly that of the step before.
    void set_steps(double unit, std::size_t order) {
        step_count_ = unit == unit_ ? step_count_ : 0;
        unit_ = unit;
        while (step_count_ < order) {
            const std::size_t k = ++step_count_;
            steps_[k] = std::bit_floor(k) == k ? Term::exactly(unit / static_cast<double>(k))
                                               : Term::exactly(unit) / whole(k);
        }
    }

    /// Each coefficient of a quotient or a root ends with a division by this.
    [[nodiscard]] Term divisor(Slot slot) const {
        const Instruction& instruction = tape_.instructions[slot];
        return instruction.recurrence == Recurrence::root ? twice(at(slot)[0])
                                                          : at(instruction.b)[0];
    }

    void invert_divisors() {
        for (Slot slot = tape_.constants_end; slot < tape_.slopes_end; ++slot) {
            const Recurrence recurrence = tape_.instructions[slot].recurrence;
            if (recurrence == Recurrence::quotient || recurrence == Recurrence::root ||
                recurrence == Recurrence::divide_by_constant) {
                inverses_[slot] = whole(1) / divisor(slot);
            }
        }
    }

    /// A product is much faster, but the inverse of a huge number drowns in the least radius.
    [[nodiscard]] Term divided(const Term& x, Slot slot) const {
        if (inverses_[slot].size() > 0x1p200 * least_radius) [[likely]] {
            return x * inverses_[slot];
        }
        return x / divisor(slot);
    }

    static Term whole(std::size_t k) { return Term::exactly(static_cast<double>(k)); }

    [[nodiscard]] Term* at(Slot slot) const { return terms_ + slot * term_count; }

    void set_values(const Fine* values, Slot begin, Slot end) {
        for (Slot slot = begin; slot < end; ++slot) {
            at(slot)[0] = convert<T>(values[slot]);
        }
    }

    /// Coefficient k of a^2, without the products of a[j] for j below `first`.
    template <class L>
    static Term square(const Term* a, std::size_t k, std::size_t first) {
        const Term pairs = twice(convolution<L>(a, a, k, first, (k + 1) / 2));
        return k % 2 == 0 ? pairs + a[k / 2] * a[k / 2] : pairs;
    }

    /// Of y, where y' = slope u'.
    static Term chain(const Term* u, const Term* slope, std::size_t k) {
        Term sum = Term::exactly(0);
        for (std::size_t j = 1; j <= k; ++j) {
            sum = sum + whole(j) * u[j] * slope[k - j];
        }
        return sum / whole(k);
    }

    template <class L>
    [[nodiscard]] Term coefficient(Slot slot, std::size_t k) const {
        const Instruction& instruction = tape_.instructions[slot];
        const Term* const y = at(slot);
        const Term* const a = at(instruction.a);
        const Term* const b = at(instruction.b);
        switch (instruction.recurrence) {
        case Recurrence::negate:
            return -a[k];
        case Recurrence::add:
            return a[k] + b[k];
        case Recurrence::subtract:
            return a[k] - b[k];
        case Recurrence::scale:
            return a[0] * b[k];
        case Recurrence::divide_by_constant:
            return divided(a[k], slot);
        case Recurrence::square:
            return square<L>(a, k, 0);
        case Recurrence::negated_square:
            return -square<L>(b, k, 0);
        case Recurrence::product:
            return convolution<L>(a, b, k, 0, k + 1);
        case Recurrence::quotient:
            return divided(a[k] - convolution<L>(y, b, k, 0, k), slot);
        case Recurrence::root:
            return divided(a[k] - square<L>(y, k, 1), slot);
        case Recurrence::chain:
            return chain(a, at(instruction.c), k);
        case Recurrence::chain_of_two:
            return chain(a, at(instruction.c), k) + chain(b, at(instruction.d), k);
        default: // A copy, since models with switches are refused.
            return at(instruction.c)[k];
        }
    }

    const Tape& tape_;
    Term* terms_;
    Term* inverses_; ///< Of each slot's divisor, if it has one.
    Term* steps_;
    std::size_t step_count_ = 0;
    double unit_ = 0;
};

} // namespace math_engine::certified
