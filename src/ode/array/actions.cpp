#include "ode/array/actions.hpp"

namespace math_engine::ode::array {
namespace {

/// The side on which an event that starts on its surface fires by leaving it; or 0.
std::int32_t guarded_side(const Trigger& trigger, double run_direction) {
    if (!trigger.cuts_step || trigger.direction == MATH_ENGINE_EVENT_EITHER) {
        return 0;
    }
    return direction_in_time(1, run_direction) == trigger.direction ? 1 : -1;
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
        MATH_ENGINE_TRY(prober_.evaluate(i, tracks_[i].next_value));
    }
    for (std::size_t i = 0; i < events_.size(); ++i) {
        const Event& event = events_[i];
        if (tracks_[i].heading != 0 && event.action != nullptr) {
            MATH_ENGINE_TRY(check_callback_status<"problem.events.action">(
                step.rate.budget.traps.call(event.action, step.time_at(firing.fraction), state,
                                            step.rate.count, event.user_data)));
            MATH_ENGINE_REQUIRE(is_finite(state, step.rate.count), NON_FINITE,
                                "problem.events.action must leave the state finite");
        }
    }
    return ok;
}

void Actions::commit(double elapsed) {
    for (std::size_t i = 0; i < events_.size(); ++i) {
        History& history = histories_[i];
        history.value = tracks_[i].next_value;
        history.heading = tracks_[i].heading;
        if (history.heading != 0) {
            history.last_fired = elapsed;
        }
    }
}

Status Actions::set_watches(double reach) {
    prober_.asks_cancel = false;
    for (std::size_t i = 0; i < events_.size(); ++i) {
        MATH_ENGINE_TRY(find_watch(i, reach));
    }
    for (std::size_t i = 0; i < events_.size(); ++i) {
        tracks_[i].watch = tracks_[i].next_watch;
        histories_[i].turned_back = histories_[i].heading != 0 && tracks_[i].watch.guard != 0;
    }
    return ok;
}

/// Sets the track's `next_watch`.
Status Actions::find_watch(std::size_t index, double reach) {
    const Trigger trigger = prober_.trigger(index);
    const History& history = histories_[index];
    const Watch& old = tracks_[index].watch;
    Watch& watch = tracks_[index].next_watch = {};

    double value = 0;
    MATH_ENGINE_TRY(prober_.move_to(0));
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
        return ok; // The scan arms it at once.
    }
    if (!fired) {
        // However near zero an armed one is, it has yet to get there. One that has just passed
        // through its surface has no guard, and must not fire again for leaving it.
        if (unmoved && (old.armed == 0 || !crosses(history.value, value))) {
            watch = old;
        } else {
            watch.guard = guarded_side(trigger, prober_.step.segment.direction);
        }
        return ok;
    }

    double heading = 0;
    MATH_ENGINE_TRY(prober_.heading_at_start(index, rounding, reach, heading));
    // It may be a little off the surface on the side that it is about to leave. To cross from
    // there is part of the same event.
    watch.offset = heading * value <= 0 ? value : 0;
    if (events_[index].action != nullptr && heading != history.heading) {
        watch.guard = history.heading > 0 ? 1 : -1;
    }
    return ok;
}

} // namespace math_engine::ode::array
