// A gang's way through a step in which one event crosses its surface, while the others stay clear.
#include "ensemble/model/taylor_gang.hpp"

#include <algorithm>

namespace math_engine::ensemble {

LaneSet TaylorGang::cross(LaneSet lanes) {
    const array::Outputs& outputs = members_.outputs;
    const LaneSet no_room = lanes_where(lanes & firing_, [&](std::size_t lane) {
        return outputs.event_records != nullptr &&
               lanes_[lane].member.checkpoint.run.events == outputs.event_capacity;
    });
    LaneSet crossed = 0;
    for (LaneSet rest = lanes != 0 ? lanes & ~no_room & make_dense() : 0; rest != 0;) {
        const std::size_t event = lanes_[std::countr_zero(rest)].event;
        const LaneSet alike =
            lanes_where(rest, [&](std::size_t lane) { return lanes_[lane].event == event; });
        rest &= ~alike;
        Instants instants{};
        const LaneSet located =
            (alike & firing_) != 0 ? locate(event, alike & firing_, instants) : 0;
        const bool stops = model_.events()[event].flags == MATH_ENGINE_MODEL_ITEM_STOPS;
        crossed |= stops ? stop(located, instants) : 0;
        crossed |= pass(event, (alike & ~firing_) | (stops ? 0 : located), instants);
    }
    return crossed;
}

LaneSet TaylorGang::stop(LaneSet lanes, const Instants& instants) {
    lanes = write_samples_along(lanes, instants.fraction);
    copy(arrays_.past, arrays_.origin, lanes, model_.state_count);
    for_each_lane(lanes, [&](std::size_t index) {
        Lane& lane = lanes_[index];
        const double fraction = instants.fraction[index];
        record(index, fraction);
        count_step(index, fraction);
        lane.member.checkpoint.run.stopped = lane.event + 1;
        samples_of(index).take_back(lane.step.time_at(fraction));
        arrive(index);
    });
    return lanes;
}

/// The event has only been recorded, or does not fire in this direction. The scan's further windows
/// must each end well off its surface, and none of them back on the side from which it came.
LaneSet TaylorGang::pass(std::size_t event, LaneSet lanes, const Instants& instants) {
    if (lanes == 0) {
        return 0;
    }
    Row end;
    std::copy_n(instants.end_of_tie, gang_width, end);
    LaneSet beyond = lanes & firing_;
    if (beyond != 0) {
        const Standing standing = stand_at(event, beyond, end);
        lanes &= ~beyond | (standing.finite & standing.beyond);
    }
    const LaneSet one_window = is_one_window();
    LaneSet open = lanes;
    for (int window = 0; open != 0 && window < most_windows; ++window) {
        for_each_lane(open, [&](std::size_t lane) {
            end[lane] = (one_window & only(lane)) != 0 ? 1 : end_of_window(lane, end[lane]);
        });
        const Standing standing = stand_at(event, open, end);
        lanes &= ~open | (standing.off_surfaces & (standing.beyond | ~beyond));
        beyond |= standing.beyond;
        open = lanes_where(open & lanes, [&](std::size_t lane) { return end[lane] < 1; });
    }

    Row whole;
    std::fill_n(whole, gang_width, 1);
    lanes = write_samples_along(lanes & ~open, whole);
    for_each_lane(lanes & firing_,
                  [&](std::size_t lane) { record(lane, instants.fraction[lane]); });
    return take_steps(lanes);
}

TaylorGang::Standing TaylorGang::stand_at(std::size_t event, LaneSet lanes, const Row& fraction) {
    Row time{};
    Row elapsed{};
    const LaneSet at_end = lanes_where(lanes, [&](std::size_t lane) {
        time[lane] = lanes_[lane].step.time_at(fraction[lane]);
        elapsed[lane] = fraction[lane] * lanes_[lane].step.length;
        return fraction[lane] == 1;
    });
    if (at_end != lanes) {
        interpolate(fraction, arrays_.before);
    }
    copy(arrays_.result, arrays_.before, at_end, model_.state_count);
    lanes &= tape_.evaluate_events(time, arrays_.before);
    const LaneSet alone = lanes & others_stay(event);
    const LaneSet beyond = alone & has_crossed(event);
    const Standing standing = stand(alone, arrays_.before, time, elapsed);
    return {standing.finite, standing.off_surfaces, beyond};
}

/// Of the state in `past`.
void TaylorGang::record(std::size_t index, double fraction) {
    Lane& lane = lanes_[index];
    const auto position = static_cast<std::size_t>(lane.member.checkpoint.run.events++);
    if (members_.outputs.event_records == nullptr) {
        return;
    }
    const array::Outputs own = members_.outputs_of(lane.member.index);
    const double start = tape_.formulas_in(index, 1)[model_.events()[lane.event].value].constant;
    own.event_records[position] = {lane.step.time_at(fraction),
                                   static_cast<std::uint32_t>(lane.event),
                                   ode::direction_in_time(-start, plan_.interval.direction)};
    if (own.event_states != nullptr) {
        copy_out(arrays_.past, index, own.event_states + position * plan_.shown_count);
    }
}

} // namespace math_engine::ensemble
