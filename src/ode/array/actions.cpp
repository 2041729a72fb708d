#include "ode/array/actions.hpp"

#include "model/system.hpp"

#include <algorithm>

namespace math_engine::ode::array {
namespace {

/// The side on which an event that starts on its surface fires by leaving it; or 0.
std::int32_t guarded_side(const Trigger& trigger, double run_direction) {
    if (!trigger.cuts_step || trigger.direction == MATH_ENGINE_EVENT_EITHER) {
        return 0;
    }
    return trigger.watches(1, run_direction) ? 1 : -1;
}

} // namespace

Status Actions::run(const Firing& firing, double elapsed) {
    const Trial& step = prober_.step;
    for (std::size_t i = 0; i < events_.size(); ++i) {
        const History& history = histories_[i];
        const bool fell_through = tracks_[i].by_guard && history.turned_back != 0;
        const bool too_soon = elapsed - history.last_fired <= 0x1p-47 * elapsed;
        MATH_ENGINE_REQUIRE(
            tracks_[i].heading == 0 || events_[i].action == nullptr || !(fell_through || too_soon),
            EVENTS_ACCUMULATE,
            "events come ever closer together, or one passes through the surface from which its "
            "action had turned it back; let the action change a mode, such as to resting contact");
    }

    // There are few calls here, and a run that is cancelled among them could never get past them.
    prober_.asks_cancel = false;
    double* const state = prober_.begin_actions();
    for (std::size_t i = 0; i < events_.size(); ++i) {
        Track& track = tracks_[i];
        Watch& watch = track.next_watch;
        const double scanned = track.next_value;
        MATH_ENGINE_TRY(prober_.evaluate(i, track.next_value));
        // Rounding can put a function past zero in this state, though no probe found it so. The
        // next scan would miss that crossing or see it undone, so the side that it leaves on
        // decides.
        if (track.heading == 0 && firing.fraction == 0 && track.watch.armed == 0 &&
            crosses(scanned, track.next_value)) {
            watch = track.watch; // The run has not moved, so it is on its surface as before.
        } else if (track.heading == 0 && watch.armed != 0 && crosses(scanned, track.next_value)) {
            const bool is_watched = prober_.trigger(i).watches(-scanned, step.segment.direction);
            watch.armed = 0;
            watch.guard = (scanned < 0) == is_watched ? 1 : -1;
            histories_[i].turned_back = 0;
        }
        // The scan ended a little after this state, and to be back here is not to leave the
        // surface.
        const double back = track.next_value - scanned;
        if (watch.guard * back > abs(watch.offset)) {
            watch.offset = back;
        }
    }
    if (system_ != nullptr) {
        return system_->pass_instant(step.time_at(firing.fraction), state, tracks_);
    }
    for (std::size_t i = 0; i < events_.size(); ++i) {
        if (tracks_[i].heading != 0 && events_[i].action != nullptr) {
            MATH_ENGINE_TRY(act(events_[i], step.time_at(firing.fraction), state));
        }
    }
    return ok;
}

Status Actions::act(const Event& event, double time, double* state) const {
    const Rate& rate = prober_.step.rate;
    MATH_ENGINE_TRY(check_callback_status<"problem.events.action">(
        rate.budget.traps.call(event.action, time, state, rate.count, event.user_data)));
    MATH_ENGINE_REQUIRE(is_finite(state, rate.count), NON_FINITE,
                        "problem.events.action must leave the state finite");
    return ok;
}

void Actions::commit(double elapsed) {
    std::copy_n(prober_.event_state(), before_actions_.size(), before_actions_.data());
    bool has_later_action = false;
    for (std::size_t i = events_.size(); i-- > 0;) {
        History& history = histories_[i];
        history.value = tracks_[i].next_value;
        history.heading = tracks_[i].heading;
        if (history.heading != 0) {
            history.last_fired = elapsed;
            history.own_heading = has_later_action ? not_a_number : history.heading;
            has_later_action = has_later_action || events_[i].action != nullptr;
        }
    }
}

Status Actions::set_watches(double elapsed, double reach) {
    prober_.asks_cancel = false;
    MATH_ENGINE_TRY(prober_.move_to(0));
    for (std::size_t i = 0; i < events_.size(); ++i) {
        MATH_ENGINE_TRY(prober_.is_switch(i) ? find_switch_watch(i)
                                             : find_watch(i, elapsed, reach));
    }
    for (std::size_t i = 0; i < events_.size(); ++i) {
        tracks_[i].watch = tracks_[i].next_watch;
        histories_[i].turned_back = histories_[i].heading != 0 && tracks_[i].watch.guard != 0;
    }
    return ok;
}

/// Sets the track's `next_watch`.
Status Actions::find_watch(std::size_t index, double elapsed, double reach) {
    const Trigger trigger = prober_.trigger(index);
    const History& history = histories_[index];
    const Watch& old = tracks_[index].watch;
    Watch& watch = tracks_[index].next_watch = {};

    double value = 0;
    MATH_ENGINE_TRY(prober_.evaluate(index, value));
    const bool fired = history.heading != 0;
    if (!fired && old.armed != 0 && value == history.value) {
        watch = old;
        return ok;
    }

    double rounding = 0;
    MATH_ENGINE_TRY(prober_.rounding_at(index, {0, value}, rounding));
    const double surface = trigger.surface_tolerance + rounding;
    const bool unmoved = abs(value - history.value) <= surface;
    if (!unmoved && abs(value) > surface) {
        // A series may spare the step its scan, which otherwise arms it at once.
        watch.armed = system_ != nullptr ? 1 : 0;
        return ok;
    }
    if (!fired) {
        // However near zero an armed one is, it has yet to get there. One that has just passed
        // through its surface has no guard, and must not fire again for leaving it. One that its
        // action has held still, as in static friction, is now as if it had started there.
        const bool was_held = history.turned_back != 0 && old.guard != 0 &&
                              elapsed - history.last_fired > reach && history.value == old.offset;
        if (unmoved && !was_held && (old.armed == 0 || !crosses(history.value, value))) {
            watch = old;
        } else {
            watch.guard = guarded_side(trigger, prober_.step.segment.direction);
        }
        return ok;
    }

    // After a late start, or in a short step, it must have time to show the pace that it came at.
    reach = max(reach, min(0x1p8 * rounding / max(old.steepness, DBL_MIN), elapsed / 16));
    const Trial& step = prober_.step;
    double heading = 0;
    MATH_ENGINE_TRY(
        prober_.heading_along({step.origin, step.slopes[0]}, index, rounding, reach, heading));
    // It may be a little off the surface on the side that it is about to leave. To cross from
    // there is part of the same event.
    watch.offset = heading * value <= 0 ? value : 0;
    if (events_[index].action == nullptr) {
        return ok;
    }
    MATH_ENGINE_TRY(heading == history.heading ? find_own_heading(index, rounding, reach) : ok);
    if (heading != history.heading || history.own_heading != history.heading) {
        watch.guard = history.heading > 0 ? 1 : -1;
    }
    return ok;
}

/// A switch's function is positive while the switch is held rightly. However it comes to be
/// negative, it must fire.
Status Actions::find_switch_watch(std::size_t index) {
    Track& track = tracks_[index];
    double value = 0;
    MATH_ENGINE_TRY(prober_.evaluate(index, value));
    const History& own = histories_[index];
    const History& other = histories_[prober_.other_end_of_switch(index)];
    if (own.heading == 0 && value == own.value && (track.watch.armed == 0 || value > 0)) {
        track.next_watch = track.watch;
        track.next_watch.guard = track.watch.armed != 0 ? 0 : -1;
        return ok;
    }
    const auto has_just_crossed = [&](const History& end) {
        return end.heading != 0 && abs(value) <= abs(end.value);
    };
    const bool is_on_surface = value < 0 || has_just_crossed(own) || has_just_crossed(other);
    track.next_watch = {
        .steepness = 0, .offset = is_on_surface ? value : 0, .guard = -1, .armed = 0};
    return ok;
}

/// In the corner of a wedge, the second wall's action sends a ball back into the first wall. The
/// answer is kept, so that a run that is resumed among many ties makes progress.
Status Actions::find_own_heading(std::size_t index, double rounding, double reach) {
    History& history = histories_[index];
    if (all_finite(history.own_heading)) {
        return ok;
    }
    std::copy(before_actions_.begin(), before_actions_.end(), prober_.spare_state());
    MATH_ENGINE_TRY(act(events_[index], prober_.step.time_at(0), prober_.spare_state()));
    Prober::Tangent tangent{};
    MATH_ENGINE_TRY(prober_.tangent_at_spare_state(tangent));
    double heading = history.heading;
    if (is_finite(tangent.slope, before_actions_.size())) {
        MATH_ENGINE_TRY(prober_.heading_along(tangent, index, rounding, reach, heading));
    }
    history.own_heading = heading;
    return ok;
}

} // namespace math_engine::ode::array
