// A gang's way to locate a stop that its step crosses, while it stays clear of the other events.
// These are the probes that the scan of ode/events/scan.hpp makes in such a step.
#include "ensemble/model/taylor_gang.hpp"

namespace math_engine::ensemble {

LaneSet TaylorGang::stop(LaneSet lanes) {
    const array::Outputs& outputs = members_.outputs;
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        return outputs.event_records == nullptr ||
               lanes_[lane].member.checkpoint.run.events < outputs.event_capacity;
    });
    LaneSet stopped = 0;
    for (LaneSet rest = lanes != 0 ? lanes & make_dense() : 0; rest != 0;) {
        const std::size_t event = lanes_[std::countr_zero(rest)].stop;
        const LaneSet alike =
            lanes_where(rest, [&](std::size_t lane) { return lanes_[lane].stop == event; });
        rest &= ~alike;
        stopped |= stop_at(event, alike);
    }
    return stopped;
}

LaneSet TaylorGang::stop_at(std::size_t event, LaneSet lanes) {
    const model::Slot slot = model_.events()[event].value;
    Spans spans;
    lanes = bisect(slot, find_windows(event, lanes, spans), spans);

    Row before{};
    Row fraction{};
    Row value{};
    Row end_of_tie{};
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        const ode::Step& step = lanes_[lane].step;
        before[lane] = spans[lane].left.fraction;
        fraction[lane] = spans[lane].right.fraction;
        value[lane] = spans[lane].right.value;
        end_of_tie[lane] =
            ode::end_of_tie(fraction[lane], step.start / step.length + fraction[lane]);
        return before[lane] > 0 && end_of_tie[lane] < 1; // A step's ends are not interpolated.
    });
    lanes = probe_alone(event, lanes, end_of_tie);
    interpolate(before, arrays_.before);
    interpolate(fraction, arrays_.past);
    lanes = write_samples_along(settle(slot, lanes, fraction, value), fraction);

    copy(arrays_.past, arrays_.origin, lanes, model_.state_count);
    for_each_lane(lanes, [&](std::size_t lane) {
        count_step(lane, fraction[lane]);
        record_stop(lane, fraction[lane], -spans[lane].left.value);
        arrive(lane);
    });
    return lanes;
}

/// At the times of these fractions, and the states in `stage`.
LaneSet TaylorGang::evaluate_events(LaneSet lanes, const Row& fraction) {
    Row time{};
    for_each_lane(
        lanes, [&](std::size_t lane) { time[lane] = lanes_[lane].step.time_at(fraction[lane]); });
    return lanes & tape_.evaluate_events(time, arrays_.stage);
}

/// Evaluates the events at these fractions, where none but `event` may have crossed.
LaneSet TaylorGang::probe_alone(std::size_t event, LaneSet lanes, const Row& fraction) {
    interpolate_watched(fraction);
    lanes = evaluate_events(lanes, fraction);
    return on_gang([&]<class G>() {
        for (std::size_t i = 0; i < model_.event_count; ++i) {
            const model::Slot slot = model_.events()[i].value;
            auto crossed = ode::crosses(formulas<G>()[slot].constant, G::load(tape_.value(slot)));
            lanes &= i == event ? every_lane : ~crossed.lanes();
        }
        return lanes;
    });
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

/// The first in which the event crosses.
LaneSet TaylorGang::find_windows(std::size_t event, LaneSet lanes, Spans& out) {
    const model::Slot slot = model_.events()[event].value;
    for_each_lane(lanes, [&](std::size_t lane) {
        out[lane] = {{0, tape_.formulas_in(lane, 1)[slot].constant}, {1, 0}};
    });
    Row end{};
    for (LaneSet open = lanes & ~is_one_window(); open != 0;) {
        open = lanes_where(open, [&](std::size_t lane) {
            const auto polynomial_of = [&](std::size_t i) {
                return tape_.formulas_in(lane, lanes_[lane].order)[model_.events()[i].value];
            };
            end[lane] = ode::end_of_simple_window(model_.event_count, polynomial_of,
                                                  out[lane].left.fraction, lengths_[lane]);
            return end[lane] < 1;
        });
        lanes &= ~open | probe_alone(event, open, end);
        open = lanes_where(open & lanes, [&](std::size_t lane) {
            return !out[lane].narrow_to({end[lane], tape_.value(slot)[lane]});
        });
    }
    return lanes;
}

/// Narrows each span to two neighbouring fractions.
LaneSet TaylorGang::bisect(model::Slot slot, LaneSet lanes, Spans& spans) {
    Row left{};
    Row right{};
    for_each_lane(lanes, [&](std::size_t lane) {
        left[lane] = spans[lane].left.fraction;
        right[lane] = spans[lane].right.fraction;
    });
    Row fraction;
    on_gang([&]<class G>() {
        G x = G::load(lengths_);
        (formulas<G>()[slot].root(G::load(left) * x, G::load(right) * x, G::Condition::of(~lanes)) /
         x)
            .store(fraction);
    });
    ode::ProbesNearRoot probes[gang_width];
    for_each_lane(lanes,
                  [&](std::size_t lane) { probes[lane] = ode::ProbesNearRoot(fraction[lane]); });

    for (LaneSet wide = lanes;;) {
        wide = lanes_where(wide, [&](std::size_t lane) {
            fraction[lane] = probes[lane].split(spans[lane]);
            return spans[lane].ulps() > 1;
        });
        if (wide == 0) {
            return lanes;
        }
        interpolate_watched(fraction);
        lanes &= ~wide | evaluate_events(wide, fraction);
        wide &= lanes;
        for_each_lane(wide, [&](std::size_t lane) {
            spans[lane].narrow_to({fraction[lane], tape_.value(slot)[lane]});
        });
    }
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
        lanes &= ~off | evaluate_events(off, fraction);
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
