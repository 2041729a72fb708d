// Turns balls of the time and the states into the rows that a caller sees.
#pragma once

#include "certified/inputs.hpp"

namespace math_engine::certified {

using Enclosure = math_engine_enclosure_f64_t;

class Rows {
  public:
    Rows(const Problem& problem, const Inputs& inputs, Allotment& memory)
        : tape_(problem.tape), inputs_(inputs), values_(memory.take<Fine>(tape_.slot_count)) {}

    /// Moves to the initial values, and evaluates the events there.
    void start(const Fine& time) {
        inputs_.evaluate(values_, tape_.constants_begin(), tape_.constants_end, Over::range);
        for (std::size_t i = 0; i < tape_.state_count; ++i) {
            states()[i] = values_[tape_.states()[i].initial];
        }
        values_[model::time_slot] = time;
        inputs_.evaluate(values_, tape_.constants_end, tape_.events_end, Over::range);
    }

    [[nodiscard]] Fine* states() const { return values_ + model::first_state_slot; }
    [[nodiscard]] const Fine& value(Slot slot) const { return values_[slot]; }

    [[nodiscard]] bool knows_states() const {
        bool knows = true;
        for (const Fine& state : std::span(states(), tape_.state_count)) {
            knows = knows && is_known(state);
        }
        return knows;
    }

    /// Of the present `states`.
    void write(const Fine& time, Enclosure* row) {
        values_[model::time_slot] = time;
        for (Slot slot = 0; slot < tape_.constants_begin(); ++slot) {
            *row++ = enclosure_of(values_[slot]);
        }
        if (tape_.output_count > 0) {
            inputs_.evaluate(values_, tape_.constants_end, tape_.slot_count, Over::range);
        }
        for (const model::Item& output : tape_.outputs()) {
            *row++ = enclosure_of(values_[output.value]);
        }
    }

  private:
    static Enclosure enclosure_of(const Fine& ball) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        return is_known(ball)
                   ? Enclosure{ball.mid.hi, coarse(ball).radius, ball.mid.lo, ball.radius}
                   : Enclosure{0, infinity, 0, infinity};
    }

    const Tape& tape_;
    const Inputs& inputs_;
    Fine* values_;
};

} // namespace math_engine::certified
