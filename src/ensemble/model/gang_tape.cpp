#include "ensemble/model/gang_tape.hpp"

#include "model/values.hpp"

#include <algorithm>

namespace math_engine::ensemble {

using model::Slot;

GangTape::GangTape(const model::Tape& source, bool baseline_only, Allotment& memory)
    : tape(source), baseline_only_(baseline_only),
      replacements_(memory.take(tape.input_count() * gang_width)),
      values_(memory.take(tape.slot_count * gang_width)),
      series_(memory.take(tape.slopes_end * series_stride * gang_width)),
      watched_(memory.take<std::uint32_t>(tape.state_count)) {}

void GangTape::prepare(std::span<const model::Setting> shared) {
    std::fill_n(replacements_, tape.input_count() * gang_width, not_a_number);
    for (const model::Setting& setting : shared) {
        std::fill_n(replacements_ + setting.item * gang_width, gang_width, setting.value);
    }
    std::fill_n(values_, gang_width, 0);
    std::fill_n(series_, tape.constants_end * series_stride * gang_width, 0);
    find_watched_states();
}

void GangTape::find_watched_states() {
    std::fill_n(watched_, tape.state_count, 0);
    const auto watch = [&](Slot slot) {
        if (slot >= model::first_state_slot && slot < tape.constants_begin()) {
            watched_[slot - model::first_state_slot] = 1;
        }
    };
    for (const model::Item& event : tape.events()) {
        watch(event.value);
    }
    for (Slot slot = tape.constants_end; slot < tape.events_end; ++slot) {
        if (slot < tape.shared_end || slot >= tape.rates_end) {
            tape.instructions[slot].for_each_operand(watch);
        }
    }
    for (std::uint32_t state = 0; state < tape.state_count; ++state) {
        if (watched_[state] != 0) {
            watched_[watched_count_++] = state;
        }
    }
}

[[gnu::noinline]] void GangTape::evaluate(Slot begin, Slot end, const double* state) {
    on_gangs(baseline_only_, [&]<class G>() {
        model::evaluate_slots<G>(tape, begin, end, G::array(replacements_),
                                 G::array(state) + tape.state_count, G::array(values_));
    });
}

/// No switch is constant, so it reads nothing of the state that it is given.
void GangTape::evaluate_constants() {
    evaluate(tape.constants_begin(), tape.constants_end, values_);
}

void GangTape::move_to(const Row& time, const double* state, Slot end) {
    std::copy_n(time, gang_width, values_ + model::time_slot * gang_width);
    std::copy_n(state, tape.state_count * gang_width,
                values_ + model::first_state_slot * gang_width);
    evaluate(tape.constants_end, end, state);
}

LaneSet GangTape::write_rates(const Row& time, const double* state, double* out) {
    move_to(time, state, tape.rates_end);
    return on_gangs(baseline_only_, [&]<class G>() {
        G zero = 0.0;
        G* rates = G::array(out);
        for (const model::Item& item : tape.states()) {
            zero = zero * (*rates++ = G::load(value(item.value)));
        }
        return (zero == 0.0).lanes();
    });
}

LaneSet GangTape::evaluate_events(const Row& time, const double* state) {
    move_to(time, state, tape.shared_end);
    evaluate(tape.rates_end, tape.events_end, state);
    return on_gangs(baseline_only_, [&]<class G>() {
        G zero = 0.0;
        for (const model::Item& event : tape.events()) {
            zero = zero * G::load(value(event.value));
        }
        return (zero == 0.0).lanes();
    });
}

void GangTape::expand(const Row& time, const double* state, const Row& unit, std::size_t order,
                      double* rows) {
    move_to(time, state, tape.slopes_end);
    on_gangs(baseline_only_, [&]<class G>() {
        const model::Tape copy = tape; // Which no store can be suspected of changing.
        G h = G::load(unit);
        model::begin_series<series_stride>(copy, G::array(values_), h, G::array(series_));
        model::expand_solution<series_stride>(copy, G::array(series_), h, order, G::array(rows),
                                              copy.state_count);
    });
}

void GangTape::drop_terms(std::size_t power, LaneSet lanes) {
    on_gangs(baseline_only_, [&]<class G>() {
        auto dropped = G::Condition::of(lanes);
        const auto drop = [&](Slot begin, Slot end) {
            for (Slot slot = begin; slot < end; ++slot) {
                G(0).store(series_ + (slot * series_stride + power) * gang_width, dropped);
            }
        };
        drop(model::first_state_slot, tape.constants_begin());
        drop(tape.constants_end, tape.slopes_end);
    });
}

} // namespace math_engine::ensemble
