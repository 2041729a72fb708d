// The first Taylor coefficients of every slot, for all solutions that start in given balls. They
// are in the variable x = (t - t0) / unit.
#pragma once

#include "certified/convolution.hpp"
#include "certified/inputs.hpp"
#include "numeric/lanes_dispatch.hpp"

#include <algorithm>

namespace math_engine::certified {

template <class T>
class Series {
  public:
    using Term = Ball<T>;

    Series(const Tape& tape, std::size_t count, Allotment& memory)
        : term_count(count), tape_(tape), terms_(memory.take<Term>(tape.slopes_end * count)),
          steps_(memory.take<Term>(count)) {}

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
    void expand(const Fine* values, double unit, std::size_t order) {
        set_values(values, 0, tape_.constants_begin());
        set_values(values, tape_.constants_end, tape_.slopes_end);
        at(model::time_slot)[1] = Term::exactly(unit);
        on_lanes(false, [&]<class L>() {
            for (std::size_t k = 1; k <= order; ++k) {
                add_order<L>(k, unit);
            }
            return true;
        });
    }

  private:
    template <class L>
    void add_order(std::size_t k, double unit) {
        const Term step = steps_[k] = Term::exactly(unit) / whole(k);
        Slot state = model::first_state_slot;
        for (const model::Item& item : tape_.states()) {
            at(state++)[k] = step * at(item.value)[k - 1];
        }
        for (Slot slot = tape_.constants_end; slot < tape_.slopes_end; ++slot) {
            at(slot)[k] = coefficient<L>(slot, k);
        }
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
        const Term pairs = convolution<L>(a, a, k, first, (k + 1) / 2);
        return k % 2 == 0 ? pairs + pairs + a[k / 2] * a[k / 2] : pairs + pairs;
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
            return a[k] / b[0];
        case Recurrence::square:
            return square<L>(a, k, 0);
        case Recurrence::negated_square:
            return -square<L>(b, k, 0);
        case Recurrence::product:
            return convolution<L>(a, b, k, 0, k + 1);
        case Recurrence::quotient:
            return (a[k] - convolution<L>(y, b, k, 0, k)) / b[0];
        case Recurrence::root:
            return (a[k] - square<L>(y, k, 1)) / (y[0] + y[0]);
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
    Term* steps_;
};

} // namespace math_engine::certified
