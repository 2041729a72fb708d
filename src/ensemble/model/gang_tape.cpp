#include "ensemble/model/gang_tape.hpp"

#include "model/values.hpp"
#include "numeric/lanes_dispatch.hpp"

#include <algorithm>

namespace math_engine::ensemble {

using model::Slot;

GangTape::GangTape(const model::Tape& source, bool baseline_only, Allotment& memory)
    : tape(source), baseline_only_(baseline_only),
      replacements_(memory.take(tape.input_count() * gang_width)),
      values_(memory.take(tape.slot_count * gang_width)),
      series_(memory.take(tape.slopes_end * series_stride * gang_width)) {}

void GangTape::prepare(std::span<const model::Setting> shared) {
    std::fill_n(replacements_, tape.input_count() * gang_width, not_a_number);
    for (const model::Setting& setting : shared) {
        std::fill_n(replacements_ + setting.item * gang_width, gang_width, setting.value);
    }
    std::fill_n(values_, gang_width, 0);
    std::fill_n(series_, tape.constants_end * series_stride * gang_width, 0);
}

[[gnu::noinline]] void GangTape::evaluate(Slot begin, Slot end, const double* state) {
    on_lanes(baseline_only_, [&]<class L>() {
        using G = Gang<L>;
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
    return on_lanes(baseline_only_, [&]<class L>() {
        Gang<L> zero = 0.0;
        Gang<L>* rates = Gang<L>::array(out);
        for (const model::Item& item : tape.states()) {
            zero = zero * (*rates++ = Gang<L>::load(value(item.value)));
        }
        return (zero == 0.0).lanes();
    });
}

LaneSet GangTape::evaluate_events(const Row& time, const double* state) {
    move_to(time, state, tape.shared_end);
    evaluate(tape.rates_end, tape.events_end, state);
    return on_lanes(baseline_only_, [&]<class L>() {
        Gang<L> zero = 0.0;
        for (const model::Item& event : tape.events()) {
            zero = zero * Gang<L>::load(value(event.value));
        }
        return (zero == 0.0).lanes();
    });
}

void GangTape::expand(const Row& time, const double* state, const Row& unit, std::size_t order,
                      double* rows) {
    move_to(time, state, tape.slopes_end);
    on_lanes(baseline_only_, [&]<class L>() {
        using G = Gang<L>;
        model::begin_series<series_stride>(tape, G::array(values_), G::load(unit),
                                           G::array(series_));
        model::expand_solution<series_stride>(tape, G::array(series_), G::load(unit), order,
                                              G::array(rows), tape.state_count);
    });
}

void GangTape::drop_terms(std::size_t power, LaneSet lanes) {
    on_lanes(baseline_only_, [&]<class L>() {
        auto dropped = GangMask<L>::of(lanes);
        const auto drop = [&](Slot begin, Slot end) {
            for (Slot slot = begin; slot < end; ++slot) {
                Gang<L>(0).store(series_ + (slot * series_stride + power) * gang_width, dropped);
            }
        };
        drop(model::first_state_slot, tape.constants_begin());
        drop(tape.constants_end, tape.slopes_end);
    });
}

} // namespace math_engine::ensemble
