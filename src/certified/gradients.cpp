#include "certified/gradients.hpp"

#include "numeric/lanes_dispatch.hpp"

namespace math_engine::certified {

/// Forward differentiation by as many columns at once as there are lanes.
template <class L>
class Gradients::Pass {
  public:
    using Change = Ball<L>;

    Pass(const Gradients& owner, std::size_t first_column)
        : owner_(owner), tape_(owner.problem_.tape), series_(owner.series_),
          changes_(reinterpret_cast<Change*>(owner.lanes_)), first_column_(first_column) {
        for (Slot slot = 0; slot < tape_.constants_end; ++slot) {
            std::fill_n(change(slot), owner.term_count_, Change::exactly(0));
        }
        for (std::size_t i = 0; i < tape_.state_count; ++i) {
            change(static_cast<Slot>(model::first_state_slot + i))[0] = seed(i, 1);
        }
        differentiate(tape_.constants_begin(), tape_.constants_end, 0);
    }

    void expand(std::size_t order) const {
        differentiate(tape_.constants_end, tape_.events_end, 0);
        for (std::size_t k = 1; k <= order; ++k) {
            Slot state = model::first_state_slot;
            for (const model::Item& item : tape_.states()) {
                change(state++)[k] = spread(series_.step(k - 1)) * change(item.value)[k - 1];
            }
            differentiate(tape_.constants_end, tape_.events_end, k);
        }
    }

    void store(Slot slot, std::size_t k, Coarse* gradient) const {
        const Change& found = change(slot)[k];
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            gradient[first_column_ + lane] = {found.mid.doubles[lane], found.radius.doubles[lane]};
        }
    }

  private:
    static Change spread(const Coarse& factor) { return {factor.mid, factor.radius}; }

    [[nodiscard]] Change* change(Slot slot) const { return changes_ + slot * owner_.term_count_; }

    [[nodiscard]] Change seed(std::size_t column, double size) const {
        double lanes[L::width]{};
        if (column - first_column_ < L::width) {
            lanes[column - first_column_] = size;
        }
        return {L::load(lanes), 0.0};
    }

    void differentiate(Slot begin, Slot end, std::size_t k) const {
        for (Slot slot = begin; slot < end; ++slot) {
            change(slot)[k] = owner_.inputs_.moves(slot) ? derivative(slot, k) : Change::exactly(0);
        }
    }

    /// Coefficient k of `factor` times the change in `moved`, with the terms of that below `end`.
    [[nodiscard]] Change term(Slot factor, Slot moved, std::size_t k, std::size_t end) const {
        const auto is_constant = [this](Slot slot) {
            return slot >= tape_.constants_begin() && slot < tape_.constants_end;
        };
        end = !owner_.inputs_.moves(moved) ? 0 : is_constant(moved) && end > 0 ? 1 : end;
        const Factor* const factors = owner_.factors_ + factor * owner_.term_count_;
        SumOfProducts<L> sum;
        for (std::size_t j = is_constant(factor) ? k : 0; j < end; ++j) {
            sum.add(factors[k - j], change(moved)[j]);
        }
        return sum.value();
    }

    /// Of y, where its change times `divisor` has this coefficient.
    [[nodiscard]] Change solved(Slot y, Slot divisor, const Change& product, std::size_t k) const {
        return (product - term(divisor, y, k, k)) *
               spread(Coarse::exactly(1) / series_[divisor][0]);
    }

    [[nodiscard]] Change derivative(Slot y, std::size_t k) const {
        const auto& [operation, recurrence, a, b, c, d] = tape_.instructions[y];
        const std::size_t all = k + 1;
        switch (operation) {
        case Operation::input: {
            const Input& input = owner_.inputs_[b];
            return input.radius > 0 ? seed(tape_.state_count + input.variable, input.radius)
                                    : change(a)[0];
        }
        case Operation::negate:
            return -change(a)[k];
        case Operation::add:
            return change(a)[k] + change(b)[k];
        case Operation::subtract:
            return change(a)[k] - change(b)[k];
        case Operation::square: {
            const Change half = term(a, a, k, all);
            return half + half;
        }
        case Operation::multiply:
            return term(b, a, k, all) + term(a, b, k, all);
        case Operation::divide:
            return solved(y, b, change(a)[k] - term(y, b, k, all), k);
        case Operation::sqrt:
            return solved(y, y, Change::exactly(0.5) * change(a)[k], k);
        case Operation::power:
            return term(c, a, k, all) + term(d, b, k, all);
        default:
            // The others are slopes, whose derivatives nothing reads, or are refused.
            return slope_count(operation) == 1 ? term(c, a, k, all) : Change::unknown();
        }
    }

    const Gradients& owner_;
    const Tape& tape_;
    const Series<double>& series_;
    Change* changes_;
    std::size_t first_column_;
};

Gradients::Gradients(const Problem& problem, const Inputs& inputs, const Series<double>& series,
                     Allotment& memory)
    : problem_(problem), inputs_(inputs), series_(series),
      term_count_(problem.precision.last_followed_order + 1),
      most_columns_(problem.tape.state_count + problem.uncertain_count + widest_lanes),
      gradients_(memory.take<Coarse>(problem.tracked_count() * term_count_ * most_columns_)),
      factors_(memory.take<Factor>(problem.tape.slopes_end * term_count_)),
      lanes_(memory.take(problem.tape.events_end * term_count_ * 2 * widest_lanes)) {}

void Gradients::prepare_factors(Slot begin, Slot end, std::size_t order) {
    for (Slot slot = begin; slot < end; ++slot) {
        for (std::size_t k = 0; k <= order; ++k) {
            factors_[slot * term_count_ + k] = Factor(series_[slot][k]);
        }
    }
}

void Gradients::of_initial_values() {
    const Tape& tape = problem_.tape;
    prepare_factors(tape.constants_begin(), tape.constants_end, term_count_ - 1);
    column_count = tape.state_count + inputs_.variable_count;
    for (std::size_t first = 0; first < column_count; first += 2) {
        const Pass<Lanes<2>> pass(*this, first);
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            pass.store(tape.states()[i].initial, 0, at(i, 0));
        }
    }
}

void Gradients::of_series(std::size_t order) {
    column_count = problem_.tape.state_count + inputs_.parameter_variable_count;
    prepare_factors(0, problem_.tape.constants_begin(), order);
    prepare_factors(problem_.tape.constants_end, problem_.tape.slopes_end, order);
    on_lanes(false, [&]<class L>() {
        for (std::size_t first = 0; first < column_count; first += L::width) {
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

} // namespace math_engine::certified
