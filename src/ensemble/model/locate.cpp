// A gang's way to locate the instant at which an event fires. These are the probes that the scan of
// ode/events/scan.hpp makes in such a step.
#include "ensemble/model/taylor_gang.hpp"

namespace math_engine::ensemble {

/// Leaves the states of those instants in `past`.
LaneSet TaylorGang::locate(std::size_t event, LaneSet lanes, Instants& out) {
    const model::Slot slot = model_.events()[event].value;
    Spans spans;
    lanes = bisect(slot, find_windows(event, lanes, spans), spans);

    Row before{};
    Row value{};
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        const ode::Step& step = lanes_[lane].step;
        const auto [left, right] = spans[lane];
        before[lane] = left.fraction;
        value[lane] = right.value;
        out.fraction[lane] = right.fraction;
        out.end_of_tie[lane] =
            ode::end_of_tie(right.fraction, step.start / step.length + right.fraction);
        return left.fraction > 0 && out.end_of_tie[lane] < 1; // A step's ends are not interpolated.
    });
    lanes = probe_alone(event, lanes, out.end_of_tie);
    interpolate(before, arrays_.before);
    interpolate(out.fraction, arrays_.past);
    return settle(slot, lanes, out.fraction, value);
}

/// At the times of these fractions, and the states in `stage`.
LaneSet TaylorGang::evaluate_events(LaneSet lanes, const Row& fraction) {
    Row time{};
    for_each_lane(
        lanes, [&](std::size_t lane) { time[lane] = lanes_[lane].step.time_at(fraction[lane]); });
    return lanes & tape_.evaluate_events(time, arrays_.stage);
}

/// From the step's start to where the events were last evaluated.
LaneSet TaylorGang::has_crossed(std::size_t event) {
    const model::Slot slot = model_.events()[event].value;
    return on_gang([&]<class G>() {
        return ode::crosses(formulas<G>()[slot].constant, G::load(tape_.value(slot))).lanes();
    });
}

LaneSet TaylorGang::others_stay(std::size_t event) {
    LaneSet lanes = every_lane;
    for (std::size_t other = 0; other < model_.event_count; ++other) {
        lanes &= other == event ? every_lane : ~has_crossed(other);
    }
    return lanes;
}

/// Evaluates the events at these fractions, where none but `event` may have crossed.
LaneSet TaylorGang::probe_alone(std::size_t event, LaneSet lanes, const Row& fraction) {
    interpolate_watched(fraction);
    lanes = evaluate_events(lanes, fraction);
    return lanes & others_stay(event);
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

double TaylorGang::end_of_window(std::size_t lane, double start) const {
    const auto polynomial_of = [&](std::size_t event) {
        return tape_.formulas_in(lane, lanes_[lane].order)[model_.events()[event].value];
    };
    return ode::end_of_simple_window(model_.event_count, polynomial_of, start, lengths_[lane]);
}

/// The first in which the event crosses.
LaneSet TaylorGang::find_windows(std::size_t event, LaneSet lanes, Spans& out) {
    const model::Slot slot = model_.events()[event].value;
    for_each_lane(lanes, [&](std::size_t lane) {
        out[lane] = {{0, tape_.formulas_in(lane, 1)[slot].constant}, {1, 0}};
    });
    Row end{};
    LaneSet open = lanes & ~is_one_window();
    for (int window = 0; open != 0 && window < most_windows; ++window) {
        open = lanes_where(open, [&](std::size_t lane) {
            end[lane] = end_of_window(lane, out[lane].left.fraction);
            return end[lane] < 1;
        });
        lanes &= ~open | probe_alone(event, open, end);
        open = lanes_where(open & lanes, [&](std::size_t lane) {
            return !out[lane].narrow_to({end[lane], tape_.value(slot)[lane]});
        });
    }
    return lanes & ~open;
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

} // namespace math_engine::ensemble
