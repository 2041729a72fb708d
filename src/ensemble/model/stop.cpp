// A gang's way to locate a stop that its step crosses once. Such a step is one window of the scan
// (ode/events/scan.hpp), and these are the probes that the scan makes in it.
#include "ensemble/model/taylor_gang.hpp"
#include "ode/events/bisection.hpp"

#include <algorithm>

namespace math_engine::ensemble {

LaneSet TaylorGang::stop(LaneSet lanes) {
    const array::Outputs& outputs = members_.outputs;
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        return outputs.event_records == nullptr ||
               lanes_[lane].member.checkpoint.run.events < outputs.event_capacity;
    });
    LaneSet stopped = 0;
    for (LaneSet rest = lanes != 0 ? lanes & is_one_window() : 0; rest != 0;) {
        const std::size_t event = lanes_[std::countr_zero(rest)].stop;
        const LaneSet alike =
            lanes_where(rest, [&](std::size_t lane) { return lanes_[lane].stop == event; });
        rest &= ~alike;
        stopped |= stop_at(event, alike);
    }
    return stopped;
}

/// The lanes in which ode::simple_until reaches the step's end for every event, or most of them.
LaneSet TaylorGang::is_one_window() {
    return on_gang([&]<class G>() {
        G x = G::load(lengths_);
        LaneSet lanes = every_lane;
        for (const model::Item& event : model_.events()) {
            ode::Polynomial<G> p = formulas<G>()[event.value];
            G variation = p.variation(x);
            lanes &= (abs(p.constant) > variation + p.doubt(variation, tail_of(event.value, x)) ||
                      (abs(p.term(1)) > 0.0 && p.is_led_by(1, x)))
                         .lanes();
        }
        return lanes;
    });
}

LaneSet TaylorGang::stop_at(std::size_t event, LaneSet lanes) {
    const model::Slot slot = model_.events()[event].value;
    Row fraction{};
    Row value{};
    lanes = bisect(slot, lanes, fraction, value);
    lanes = has_no_tie(event, lanes, fraction);
    lanes = write_samples_along(settle(slot, lanes, fraction, value), fraction);
    copy(arrays_.past, arrays_.origin, lanes, model_.state_count);
    for_each_lane(lanes, [&](std::size_t lane) {
        count_step(lane, fraction[lane]);
        record_stop(lane, fraction[lane], tape_.formulas_in(lane, 1)[slot].constant < 0 ? 1 : -1);
        arrive(lane);
    });
    return lanes;
}

/// Evaluates the events at the states in `stage`, which are those at these fractions.
LaneSet TaylorGang::probe(LaneSet lanes, const Row& fraction) {
    Row time{};
    for_each_lane(
        lanes, [&](std::size_t lane) { time[lane] = lanes_[lane].step.time_at(fraction[lane]); });
    return lanes & tape_.evaluate_events(time, arrays_.stage);
}

/// Finds two neighbouring fractions with the surface between them, and leaves their states in
/// `before` and `past`. It gives the later one, and the function's value there.
LaneSet TaylorGang::bisect(model::Slot slot, LaneSet lanes, Row& out_fraction, Row& out_value) {
    Row root;
    on_gang([&]<class G>() {
        G x = G::load(lengths_);
        (formulas<G>()[slot].root(0.0, x, G::Condition::of(~lanes)) / x).store(root);
    });
    ode::Span spans[gang_width];
    ode::ProbesNearRoot probes[gang_width];
    for_each_lane(lanes, [&](std::size_t lane) {
        spans[lane] = {{0, tape_.formulas_in(lane, 1)[slot].constant}, {1, 0}};
        probes[lane] = ode::ProbesNearRoot(root[lane]);
    });

    Row fraction{};
    for (LaneSet wide = lanes; wide != 0;) {
        for_each_lane(wide,
                      [&](std::size_t lane) { fraction[lane] = probes[lane].split(spans[lane]); });
        lanes &= ~wide | probe(wide & interpolate(fraction), fraction);
        wide &= lanes;
        const LaneSet are_past = lanes_where(wide, [&](std::size_t lane) {
            ode::Span& span = spans[lane];
            const ode::Probe found{fraction[lane], tape_.value(slot)[lane]};
            const bool is_past = ode::crosses(span.left.value, found.value);
            (is_past ? span.right : span.left) = found;
            return is_past;
        });
        copy(arrays_.stage, arrays_.past, are_past, model_.state_count);
        copy(arrays_.stage, arrays_.before, wide & ~are_past, model_.state_count);
        wide = lanes_where(wide, [&](std::size_t lane) { return spans[lane].ulps() > 1; });
    }
    return lanes_where(lanes, [&](std::size_t lane) {
        const auto [left, right] = spans[lane];
        out_fraction[lane] = right.fraction;
        out_value[lane] = right.value;
        return left.fraction > 0 && right.fraction < 1; // The step's ends have not been probed.
    });
}

/// No other event has crossed by the end of the stop's instant.
LaneSet TaylorGang::has_no_tie(std::size_t event, LaneSet lanes, const Row& fraction) {
    Row end{};
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        const ode::Step& step = lanes_[lane].step;
        end[lane] = ode::end_of_tie(fraction[lane], step.start / step.length + fraction[lane]);
        return end[lane] < 1;
    });
    lanes = probe(lanes & interpolate(end), end);
    return on_gang([&]<class G>() {
        for (std::size_t i = 0; i < model_.event_count; ++i) {
            const model::Slot slot = model_.events()[i].value;
            auto crossed = ode::crosses(formulas<G>()[slot].constant, G::load(tape_.value(slot)));
            lanes &= i == event ? every_lane : ~crossed.lanes();
        }
        return lanes;
    });
}

/// As Scan::settle, which draws `past` towards `before`.
LaneSet TaylorGang::settle(model::Slot slot, LaneSet lanes, const Row& fraction, Row& value) {
    LaneSet off = lanes;
    for (int bit = 0; bit < DBL_MANT_DIG; ++bit) {
        off &= on_gang([&]<class G>() {
            LaneSet is_before = every_lane;
            LaneSet is_past = every_lane;
            for (std::size_t i = 0; i < arrays_.padded; i += gang_width) {
                G before = G::load(arrays_.before + i);
                G past = G::load(arrays_.past + i);
                G middle = ode::middle_of(before, past);
                middle.store(arrays_.stage + i);
                is_before &= (middle == before).lanes();
                is_past &= (middle == past).lanes();
            }
            return (abs(G::load(value)) > 0.0).lanes() & ~is_before & ~is_past;
        });
        if (off == 0) {
            break;
        }
        lanes &= ~off | probe(off, fraction);
        off &= lanes;
        const LaneSet are_past = lanes_where(off, [&](std::size_t lane) {
            const double found = tape_.value(slot)[lane];
            const bool is_past = ode::crosses(-value[lane], found);
            value[lane] = is_past ? found : value[lane];
            return is_past;
        });
        copy(arrays_.stage, arrays_.past, are_past, model_.state_count);
        copy(arrays_.stage, arrays_.before, off & ~are_past, model_.state_count);
    }
    return lanes;
}

void TaylorGang::record_stop(std::size_t index, double fraction, double heading) {
    Lane& lane = lanes_[index];
    array::Checkpoint& checkpoint = lane.member.checkpoint;
    array::SolverState& run = checkpoint.run;
    const double time = lane.step.time_at(fraction);
    if (members_.outputs.event_records != nullptr) {
        const array::Outputs own = members_.outputs_of(lane.member.index);
        const auto position = static_cast<std::size_t>(run.events);
        own.event_records[position] = {time, static_cast<std::uint32_t>(lane.stop),
                                       ode::direction_in_time(heading, plan_.interval.direction)};
        if (own.event_states != nullptr) {
            copy_out(arrays_.origin, index, own.event_states + position * plan_.shown_count);
        }
    }
    ++run.events;
    run.stopped = lane.stop + 1;
    samples_of(index).take_back(time);
}

} // namespace math_engine::ensemble
