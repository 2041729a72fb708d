#include "certified/gradients.hpp"

namespace math_engine::certified {

/// Forward differentiation by some of the columns.
template <class L>
class Gradients::Pass {
  public:
    Pass(const Gradients& owner, std::size_t first_column)
        : owner_(owner), tape_(owner.problem_.tape),
          first_column_(first_column), columns_{std::min(owner.columns.count - first_column,
                                                         widest_pass),
                                                owner.columns.extents + first_column,
                                                owner.columns.least_error} {
        for (Slot slot = 0; slot < tape_.constants_begin(); ++slot) {
            seed(slot, slot - std::size_t{model::first_state_slot}, 1);
        }
        differentiate(tape_.constants_begin(), tape_.constants_end, 0);
    }

    void expand(std::size_t order) const {
        differentiate(tape_.constants_end, tape_.events_end, 0);
        for (std::size_t k = 1; k <= order; ++k) {
            const Factor step(owner_.series_.step(k));
            Slot state = model::first_state_slot;
            for (const model::Item& item : tape_.states()) {
                sum({times(step, item.value, k - 1)}, state++, k);
            }
            differentiate(tape_.constants_end, tape_.events_end, k);
        }
    }

    /// Its columns go into the whole gradient, whose bounds are the sums of all passes' own.
    void store(Slot slot, std::size_t k, Gradient whole) const {
        const Gradient part = at(tape_.events_end, 0);
        columns_.sum<L>({times(one_, slot, k)}, part);
        std::copy_n(part.mids(), columns_.count, whole.mids() + first_column_);
        for (std::size_t i = 0; i < Gradient::header; ++i) {
            const Bound before{first_column_ > 0 ? whole.numbers[i] : 0};
            whole.numbers[i] = (before + Bound{part.numbers[i]}).most;
        }
    }

  private:
    [[nodiscard]] Gradient at(Slot slot, std::size_t k) const {
        return {owner_.slots_ + (slot * owner_.term_count_ + k) * columns_.stride()};
    }

    [[nodiscard]] bool is_constant(Slot slot) const {
        return slot >= tape_.constants_begin() && slot < tape_.constants_end;
    }

    /// How many of a slot's gradients below order `end` can differ from 0. Only those are written.
    [[nodiscard]] std::size_t written(Slot slot, std::size_t end) const {
        return !owner_.inputs_.moves(slot) ? 0 : is_constant(slot) && end > 0 ? 1 : end;
    }

    [[nodiscard]] Products times(const Factor& factor, Slot moved, std::size_t k) const {
        return {&factor, at(moved, k), written(moved, k + 1) > k ? 1U : 0U};
    }

    /// Coefficient k of `factor` times the gradient of `moved`, with the terms of that below `end`.
    [[nodiscard]] Products convolved(Slot factor, Slot moved, std::size_t k,
                                     std::size_t end) const {
        const std::size_t first = is_constant(factor) ? k : 0;
        return {owner_.factors_ + factor * owner_.term_count_ + (k - first), at(moved, first),
                std::max(written(moved, end), first) - first};
    }

    void sum(std::initializer_list<Products> terms, Slot slot, std::size_t k) const {
        columns_.sum<L>(terms, at(slot, k));
    }

    void seed(Slot slot, std::size_t column, double size) const {
        const Gradient gradient = at(slot, 0);
        std::fill_n(gradient.numbers, columns_.stride(), 0);
        if (const std::size_t own = column - first_column_; own < columns_.count) {
            gradient.mids()[own] = size;
            gradient.size() = (Bound{size} * Bound{columns_.extents[own]}).most;
        }
    }

    /// Divides the slot's gradient by minus the value of `divisor`.
    void solve(Slot slot, Slot divisor, std::size_t k) const {
        const Factor factor(Coarse::exactly(-1) / owner_.series_[divisor][0]);
        sum({times(factor, slot, k)}, slot, k);
    }

    void differentiate(Slot begin, Slot end, std::size_t k) const {
        for (Slot slot = begin; slot < end; ++slot) {
            if (owner_.inputs_.moves(slot)) {
                differentiate(slot, k);
            }
        }
    }

    void differentiate(Slot y, std::size_t k) const {
        const auto& [operation, recurrence, a, b, c, d] = tape_.instructions[y];
        const std::size_t all = k + 1;
        switch (operation) {
        case Operation::input: {
            const Input& input = owner_.inputs_[b];
            return input.radius > 0 ? seed(y, tape_.state_count + input.variable, input.radius)
                                    : sum({times(one_, a, 0)}, y, 0);
        }
        case Operation::negate:
            return sum({times(minus_one_, a, k)}, y, k);
        case Operation::add:
            return sum({times(one_, a, k), times(one_, b, k)}, y, k);
        case Operation::subtract:
            return sum({times(one_, a, k), times(minus_one_, b, k)}, y, k);
        case Operation::square:
            sum({convolved(a, a, k, all)}, y, k);
            return sum({times(two_, y, k)}, y, k);
        case Operation::multiply:
            return sum({convolved(b, a, k, all), convolved(a, b, k, all)}, y, k);
        case Operation::divide:
            sum({times(minus_one_, a, k), convolved(y, b, k, all), convolved(b, y, k, k)}, y, k);
            return solve(y, b, k);
        case Operation::sqrt:
            sum({times(minus_half_, a, k), convolved(y, y, k, k)}, y, k);
            return solve(y, y, k);
        case Operation::power:
            return sum({convolved(c, a, k, all), convolved(d, b, k, all)}, y, k);
        default:
            // The others are slopes, whose gradients nothing reads, or are refused.
            return sum(
                {slope_count(operation) == 1 ? convolved(c, a, k, all) : times(unknown_, a, k)}, y,
                k);
        }
    }

    const Gradients& owner_;
    const Tape& tape_;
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
      slots_(memory.take((problem.tape.events_end + 1) * term_count_ *
                         Gradient::length(std::min(problem.column_count(), widest_pass)))) {}

void Gradients::of_initial_values() {
    const Tape& tape = problem_.tape;
    set_columns(nullptr, inputs_.variable_count);
    prepare_factors(tape.constants_begin(), tape.constants_end, 0);
    for (std::size_t first = 0; first < columns.count; first += widest_pass) {
        const Pass<Lanes<2>> pass(*this, first);
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            pass.store(tape.states()[i].initial, 0, at(i, 0));
        }
    }
}

void Gradients::of_series(const Fine* states, std::size_t order) {
    set_columns(states, inputs_.parameter_variable_count);
    prepare_factors(0, problem_.tape.constants_begin(), order);
    prepare_factors(problem_.tape.constants_end, problem_.tape.slopes_end, order);
    on_lanes(false, [&]<class L>() {
        for (std::size_t first = 0; first < columns.count; first += widest_pass) {
            const Pass<L> pass(*this, first);
            pass.expand(order);
            for (std::size_t i = 0; i < problem_.tracked_count(); ++i) {
                for (std::size_t k = 0; k <= order; ++k) {
                    pass.store(problem_.tracked_slot(i), k, at(i, k));
                }
            }
        }
        return true;
    });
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
    }
}

} // namespace math_engine::certified
