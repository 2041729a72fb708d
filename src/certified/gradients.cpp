#include "certified/gradients.hpp"

namespace math_engine::certified {

constexpr std::size_t cache_line = 64;

/// Forward differentiation by some of the columns, of which it takes at most `Widest`.
template <class L, std::size_t Widest>
class Gradients::Pass {
  public:
    Pass(const Gradients& owner, std::size_t first_column)
        : owner_(owner), tape_(owner.problem_.tape),
          slots_(place_in<double, cache_line>(owner.slots_)), first_column_(first_column),
          columns_{Widest == 4 ? 4 : std::min(owner.columns.count - first_column, Widest),
                   owner.columns.extents + first_column, owner.columns.least_error} {
        for (Slot slot = 0; slot < tape_.constants_begin(); ++slot) {
            seed(slot, slot - std::size_t{model::first_state_slot}, 1);
        }
        std::fill_n(at(tape_.events_end, 0).numbers, columns_.stride(), 0);
        differentiate(tape_.constants_begin(), tape_.constants_end, 0);
    }

    void expand(std::size_t order) const {
        differentiate(tape_.constants_end, tape_.events_end, 0);
        for (std::size_t k = 1; k <= order; ++k) {
            const Factor step(owner_.series_.step(k));
            Slot state = model::first_state_slot;
            for (const model::Item& item : tape_.states()) {
                sum(state++, k, times(step, item.value, k - 1));
            }
            differentiate(tape_.constants_end, k < order ? tape_.events_end : tracked_end(tape_),
                          k);
        }
    }

    /// Its columns go into the whole gradient, whose bounds are the sums of all passes' own.
    void store(Slot slot, std::size_t k, Gradient whole) const {
        const Gradient part = written(slot, k + 1) > k ? at(slot, k) : at(tape_.events_end, 0);
        for (std::size_t j = 0; j < columns_.count; j += 4) {
            Quad<L>::load(part.mids() + j).store(whole.mids() + first_column_ + j);
        }
        const auto add = [&](double& sum, double own) {
            sum = first_column_ > 0 ? (Bound{sum} + Bound{own}).most : own;
        };
        add(whole.size(), part.size());
        add(whole.radius(), part.radius());
    }

  private:
    [[nodiscard]] Gradient at(Slot slot, std::size_t k) const {
        const Place place = owner_.places_[slot];
        return {slots_ + (place.first + (place.keeps_orders ? k : 0)) * columns_.stride()};
    }

    /// How many of a slot's gradients below order `end` are written.
    [[nodiscard]] std::size_t written(Slot slot, std::size_t end) const {
        return std::min<std::size_t>(owner_.places_[slot].written, end);
    }

    [[nodiscard]] Products times(const Factor& factor, Slot moved, std::size_t k) const {
        return {&factor, at(moved, k), written(moved, k + 1) > k ? 1U : 0U};
    }

    /// Coefficient k of `factor` times the gradient of `moved`, with the terms of that below `end`.
    [[nodiscard]] Products convolved(Slot factor, Slot moved, std::size_t k,
                                     std::size_t end) const {
        const std::size_t first = tape_.is_constant(factor) ? k : 0;
        return {owner_.factors_ + factor * owner_.term_count_ + (k - first), at(moved, first),
                std::max(written(moved, end), first) - first};
    }

    void sum(Slot slot, std::size_t k, const auto&... terms) const {
        columns_.sum<L>(at(slot, k), terms...);
    }

    void seed(Slot slot, std::size_t column, double size) const {
        const Gradient gradient = at(slot, 0);
        std::fill_n(gradient.numbers, columns_.stride(), 0);
        if (const std::size_t own = column - first_column_; own < columns_.count) {
            gradient.mids()[own] = size;
            gradient.size() = (Bound{size} * Bound{columns_.extents[own]}).most;
        }
    }

    /// Multiplies a gradient that has just been written.
    void scale(const Factor& factor, Slot slot, std::size_t k) const {
        sum(slot, k, Products{&factor, at(slot, k), 1});
    }

    void differentiate(Slot begin, Slot end, std::size_t k) const {
        for (Slot slot = begin; slot < end; ++slot) {
            if (owner_.places_[slot].written > 0) {
                differentiate(slot, k);
            }
        }
    }

    /// `place_slots` lists the same convolutions, so that their past orders are kept.
    void differentiate(Slot y, std::size_t k) const {
        const auto& [operation, recurrence, a, b, c, d] = tape_.instructions[y];
        const std::size_t all = k + 1;
        switch (operation) {
        case Operation::input: {
            const Input& input = owner_.inputs_[b];
            return input.radius > 0 ? seed(y, tape_.state_count + input.variable, input.radius)
                                    : sum(y, 0, times(one_, a, 0));
        }
        case Operation::negate:
            return sum(y, k, times(minus_one_, a, k));
        case Operation::add:
            return sum(y, k, times(one_, a, k), times(one_, b, k));
        case Operation::subtract:
            return sum(y, k, times(one_, a, k), times(minus_one_, b, k));
        case Operation::square:
            sum(y, k, convolved(a, a, k, all));
            return scale(two_, y, k);
        case Operation::multiply:
            return sum(y, k, convolved(b, a, k, all), convolved(a, b, k, all));
        case Operation::divide:
            sum(y, k, times(minus_one_, a, k), convolved(y, b, k, all), convolved(b, y, k, k));
            return scale(owner_.inverses_[y], y, k);
        case Operation::sqrt:
            sum(y, k, times(minus_half_, a, k), convolved(y, y, k, k));
            return scale(owner_.inverses_[y], y, k);
        case Operation::power:
            return sum(y, k, convolved(c, a, k, all), convolved(d, b, k, all));
        default:
            // The others are slopes, whose gradients nothing reads, or are refused.
            return sum(y, k,
                       slope_count(operation) == 1 ? convolved(c, a, k, all)
                                                   : times(unknown_, a, k));
        }
    }

    const Gradients& owner_;
    const Tape& tape_;
    double* slots_;
    std::size_t first_column_;
    Columns columns_;
    Factor one_{Coarse::exactly(1)};
    Factor minus_one_{Coarse::exactly(-1)};
    Factor two_{Coarse::exactly(2)};
    Factor minus_half_{Coarse::exactly(-0.5)};
    Factor unknown_{Coarse::unknown()};
};

Gradients::Gradients(const Problem& problem, const Inputs& inputs, const Series<double>& series,
                     Allotment& memory)
    : problem_(problem), inputs_(inputs), series_(series),
      term_count_(problem.precision.last_followed_order + 1),
      extents_(memory.take(Gradient::padded(problem.column_count()))),
      gradients_(memory.take(problem.tracked_count() * term_count_ *
                             Gradient::length(problem.column_count()))),
      factors_(memory.take<Factor>(problem.tape.slopes_end * term_count_)),
      inverses_(memory.take<Factor>(problem.tape.slopes_end)),
      places_(memory.take<Place, 16>(problem.tape.events_end + 1)),
      slots_(memory.take((problem.tape.events_end + 1) * term_count_ *
                             Gradient::length(std::min(problem.column_count(), widest_pass)) +
                         cache_line / sizeof(double))) {}

/// The place after the last slot's holds a gradient of 0.
void Gradients::place_slots() {
    const Tape& tape = problem_.tape;
    for (Slot slot = 0; slot <= tape.events_end; ++slot) {
        const std::size_t written = slot == tape.events_end || !inputs_.moves(slot) ? 0
                                    : tape.is_constant(slot)                        ? 1
                                                                                    : term_count_;
        places_[slot] = {0, static_cast<std::uint16_t>(written), false};
    }
    for (std::size_t i = 0; i < problem_.tracked_count(); ++i) {
        places_[problem_.tracked_slot(i)].keeps_orders = true;
    }
    // As `differentiate` convolves them: a factor that is constant meets only the newest order.
    const auto convolve = [&](Slot factor, Slot moved) {
        places_[moved].keeps_orders = places_[moved].keeps_orders || !tape.is_constant(factor);
    };
    for (Slot y = tape.constants_end; y < tape.events_end; ++y) {
        const auto& [operation, recurrence, a, b, c, d] = tape.instructions[y];
        switch (operation) {
        case Operation::negate:
        case Operation::add:
        case Operation::subtract:
            break;
        case Operation::multiply:
            convolve(b, a);
            convolve(a, b);
            break;
        case Operation::divide:
            convolve(y, b);
            convolve(b, y);
            break;
        case Operation::sqrt:
            convolve(y, y);
            break;
        case Operation::power:
            convolve(y, b);
            [[fallthrough]];
        default:
            convolve(y, a);
        }
    }
    std::size_t next = 0;
    for (Place& place : std::span(places_, tape.events_end + 1)) {
        place.first = next;
        next += place.keeps_orders ? term_count_ : 1;
    }
}

void Gradients::of_initial_values() {
    const Tape& tape = problem_.tape;
    place_slots();
    set_columns(nullptr, inputs_.variable_count);
    prepare_factors(tape.constants_begin(), tape.constants_end, 0);
    for (std::size_t first = 0; first < columns.count; first += widest_pass) {
        const Pass<Lanes<2>, widest_pass> pass(*this, first);
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            pass.store(tape.states()[i].initial, 0, at(i, 0));
        }
    }
}

void Gradients::of_series(const Fine* states, std::size_t order) {
    set_columns(states, inputs_.parameter_variable_count);
    on_lanes(false, [&]<class L>() {
        prepare_factors(0, problem_.tape.constants_begin(), order);
        prepare_factors(problem_.tape.constants_end, problem_.tape.slopes_end, order);
        // Small models are common, and with one quad the loops cost more than the sums.
        columns.count == 4 ? expand<L, 4>(order) : expand<L, widest_pass>(order);
        return true;
    });
}

template <class L, std::size_t Widest>
void Gradients::expand(std::size_t order) const {
    for (std::size_t first = 0; first < columns.count; first += Widest) {
        const Pass<L, Widest> pass(*this, first);
        pass.expand(order);
        for (std::size_t i = 0; i < problem_.tracked_count(); ++i) {
            for (std::size_t k = 0; k <= order; ++k) {
                pass.store(problem_.tracked_slot(i), k, at(i, k));
            }
        }
    }
}

/// `states` is NULL where nothing depends on them.
void Gradients::set_columns(const Fine* states, std::size_t variable_count) {
    const std::size_t state_count = problem_.tape.state_count;
    const std::size_t count = Gradient::padded(state_count + variable_count);
    Bound sum{1};
    for (std::size_t j = 0; j < count; ++j) {
        extents_[j] = j < state_count ? (states != nullptr ? states[j].radius : 0)
                                      : (j < state_count + variable_count ? 1 : 0);
        sum = sum + Bound{extents_[j]};
    }
    columns = {count, extents_, (sum * Bound{least_radius}).most};
}

void Gradients::prepare_factors(Slot begin, Slot end, std::size_t order) {
    for (Slot slot = begin; slot < end; ++slot) {
        for (std::size_t k = 0; k <= order; ++k) {
            factors_[slot * term_count_ + k] = Factor(series_[slot][k]);
        }
        const auto& [operation, recurrence, a, b, c, d] = problem_.tape.instructions[slot];
        if (operation == Operation::divide || operation == Operation::sqrt) {
            const Coarse divisor = series_[operation == Operation::divide ? b : slot][0];
            inverses_[slot] = Factor(Coarse::exactly(-1) / divisor);
        }
    }
}

} // namespace math_engine::certified
