#include "certified/tails.hpp"

namespace math_engine::certified {
namespace {

/// In four sums that run side by side.
Bound total(const Bound* terms, std::size_t count) {
    Bound sums[4];
    std::size_t k = 0;
    for (; k + 4 <= count; k += 4) {
        for (std::size_t i = 0; i < 4; ++i) {
            sums[i] = sums[i] + terms[k + i];
        }
    }
    for (; k < count; ++k) {
        sums[0] = sums[0] + terms[k];
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

} // namespace

Tails::Tails(const Tape& tape, const Series<double>& series, Allotment& memory)
    : tape_(tape), series_(series), terms_(memory.take<Bound>(tape.slopes_end * series.term_count)),
      slots_(memory.take<Sums>(tape.slopes_end)) {}

bool Tails::bound(double disc, double unit) {
    on_lanes(false, [&]<class>() { // For the compiler to vectorise.
        measure(disc);
        return true;
    });
    const std::size_t count = series_.term_count;
    // Coefficient k of a state is that before it of its rate, times the unit over k.
    const Bound integration = (Bound{disc} * Bound{unit}).over(static_cast<double>(count));
    const auto state_tail = [&](std::size_t i) {
        const Slot rate = tape_.states()[i].value;
        return integration * (terms(rate)[count - 1] + slots_[rate].tail);
    };
    bool holds = true;
    bool is_bounded = true;
    const auto check = [&](Slot slot, Bound found) {
        Bound& assumed = slots_[slot].assumed;
        if (!(found.most <= assumed.most)) {
            holds = false;
            assumed.most = 2 * found.most;
        }
        is_bounded = is_bounded && assumed.most <= DBL_MAX;
    };
    for (std::size_t i = 0; i < tape_.state_count; ++i) {
        check(static_cast<Slot>(model::first_state_slot + i), state_tail(i));
    }

    // News of a tail travels one state further in each round.
    for (std::size_t round = 0; round < 8 + tape_.state_count && is_bounded; ++round) {
        for (Slot state = model::first_state_slot; state < tape_.constants_begin(); ++state) {
            slots_[state].tail = slots_[state].assumed;
        }
        for (Slot slot = tape_.constants_end; slot < tape_.slopes_end; ++slot) {
            slots_[slot].tail = tail_of(slot);
        }
        holds = true;
        for (Slot slot = tape_.constants_end; slot < tape_.slopes_end; ++slot) {
            const Instruction& instruction = tape_.instructions[slot];
            const Recurrence recurrence = instruction.recurrence;
            if (recurrence == Recurrence::chain || recurrence == Recurrence::chain_of_two) {
                check(instruction.c, slots_[instruction.c].tail);
            }
            if (recurrence == Recurrence::chain_of_two) {
                check(instruction.d, slots_[instruction.d].tail);
            }
        }
        for (std::size_t i = 0; i < tape_.state_count; ++i) {
            check(static_cast<Slot>(model::first_state_slot + i), state_tail(i));
        }
        if (holds) {
            return is_bounded;
        }
    }
    return false;
}

void Tails::measure(double disc) {
    const std::size_t count = series_.term_count;
    Bound powers[Precision::most_terms] = {{1}};
    for (std::size_t k = 1; k < count; ++k) {
        powers[k] = powers[k - 1] * Bound{disc};
    }
    for (Slot slot = 0; slot < tape_.slopes_end; ++slot) {
        const bool is_constant = tape_.is_constant(slot);
        const Coarse* const coefficients = series_[slot];
        Bound* const sizes = terms(slot);
        Bound variation;
        if (is_constant) {
            std::fill_n(sizes, count, Bound{});
        } else {
            for (std::size_t k = 1; k < count; ++k) {
                sizes[k] = Bound{coefficients[k].most()} * powers[k];
            }
            variation = total(sizes + 1, count - 1);
        }
        sizes[0] = {coefficients[0].most()};
        slots_[slot] = {sizes[0] + variation, variation, {}, {}, {}};
    }
    for (Slot slot = tape_.constants_end; slot < tape_.slopes_end; ++slot) {
        slots_[slot].spill = spill_of(slot);
    }
}

/// The products of a known term of each whose orders add up to N or more.
Bound Tails::spill(Slot a, Slot b) const {
    const std::size_t count = series_.term_count;
    Bound highest;
    Bound sum;
    for (std::size_t j = 1; j < count; ++j) {
        highest = highest + terms(b)[count - j];
        sum = sum + terms(a)[j] * highest;
    }
    return sum;
}

Bound Tails::spill_of(Slot y) const {
    const auto& [operation, recurrence, a, b, c, d] = tape_.instructions[y];
    switch (recurrence) {
    case Recurrence::square:
        return spill(a, a);
    case Recurrence::negated_square:
        return spill(b, b);
    case Recurrence::product:
        return spill(a, b);
    case Recurrence::quotient:
        return spill(y, b);
    case Recurrence::root:
        return spill(y, y);
    case Recurrence::chain:
        return spill(a, c);
    case Recurrence::chain_of_two:
        return spill(a, c) + spill(b, d);
    default:
        return {};
    }
}

/// Without the spill, as is the next.
Bound Tails::product_tail(Slot a, Slot b) const {
    return slots_[a].size * slots_[b].tail + slots_[a].tail * (slots_[b].size + slots_[b].tail);
}

/// Term j of u has the weight j/k in coefficient k. That is at most 1, and at most j/N in a tail.
Bound Tails::chain_tail(Slot u, Slot slope) const {
    Bound weighted;
    for (std::size_t j = 1; j < series_.term_count; ++j) {
        weighted = weighted + Bound{static_cast<double>(j)} * terms(u)[j];
    }
    const Sums& w = slots_[slope];
    return weighted.over(static_cast<double>(series_.term_count)) * w.assumed +
           slots_[u].tail * (w.size + w.assumed);
}

Bound Tails::tail_of(Slot slot) const {
    const Instruction& instruction = tape_.instructions[slot];
    const Sums& y = slots_[slot];
    const Sums& a = slots_[instruction.a];
    const Sums& b = slots_[instruction.b];
    switch (instruction.recurrence) {
    case Recurrence::negate:
        return a.tail;
    case Recurrence::add:
    case Recurrence::subtract:
        return a.tail + b.tail;
    case Recurrence::scale:
        return a.size * b.tail;
    case Recurrence::divide_by_constant:
        return a.tail.over(series_[instruction.b][0].least());
    case Recurrence::square:
        return y.spill + product_tail(instruction.a, instruction.a);
    case Recurrence::negated_square:
        return y.spill + product_tail(instruction.b, instruction.b);
    case Recurrence::product:
        return y.spill + product_tail(instruction.a, instruction.b);
    case Recurrence::quotient:
        // That there is room also keeps the divisor from 0.
        return (a.tail + y.spill + y.size * b.tail)
            .over((b.variation + b.tail).taken_from(series_[instruction.b][0].least()));
    case Recurrence::root: {
        // It needs 2 room r >= a's tail + spill + r^2. Below the room, the root stays positive.
        const double room = y.variation.taken_from(series_[slot][0].least());
        const Bound tail = (a.tail + y.spill).over(room);
        return tail.most < room ? tail : Bound{not_a_number};
    }
    case Recurrence::chain:
        return y.spill + chain_tail(instruction.a, instruction.c);
    case Recurrence::chain_of_two:
        return y.spill + chain_tail(instruction.a, instruction.c) +
               chain_tail(instruction.b, instruction.d);
    default:
        return slots_[instruction.c].tail;
    }
}

} // namespace math_engine::certified
