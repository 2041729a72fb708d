// What a model does at an instant that cuts a step: switches change, then globals assign.
//
// An event's time moves with a parameter, by a delay d. Where the rate jumps there from f to g, a
// sensitivity therefore jumps by (f - g) d.
#include "model/system.hpp"

#include <algorithm>

namespace math_engine::model {

Status System::pass_instant(double time, double* state, std::span<ode::Track> tracks) {
    const std::span<const Item> own = tape.events();
    const auto fired = [&](std::size_t i, std::uint32_t flags) {
        return tracks[i].heading != 0 && own[i].flags == flags;
    };
    const auto first_stop = [&] {
        std::size_t i = 0;
        while (i < own.size() && !fired(i, MATH_ENGINE_MODEL_ITEM_STOPS)) {
            ++i;
        }
        return i;
    };
    // A change can bend the surface of another event, so all delays are found before any change.
    // All else that happens at a stop happens at its time.
    const std::size_t stop = first_stop();
    const auto delays_of = [&](std::size_t i) {
        return all_delays_ + (stop < own.size() ? stop : i) * sensitivities.size();
    };
    for (std::size_t i = 0; i < tracks.size() && !sensitivities.empty(); ++i) {
        if (stop < own.size() ? i == stop : tracks[i].heading != 0) {
            delays_ = delays_of(i);
            find_delays(surface_of(i, state).slot, time, state);
        }
    }

    evaluate_at(time, state, state + width(), tape.events_end);
    for (std::size_t index = 0; index < tape.switch_count; ++index) {
        arguments_[index] = value(tape.switch_at(index).a);
    }
    bool chatters = false;
    for (std::size_t i = own.size(); i < tracks.size(); ++i) {
        if (tracks[i].heading != 0) {
            delays_ = delays_of(i);
            jump(time, state, [&] { cross_switch(i, tracks, time, state); });
            chatters = chatters || tracks[i].by_guard;
        }
    }
    MATH_ENGINE_TRY(fire_jumps(time, state, tracks));
    double* const delays_of_jump = delays_;

    for (std::size_t i = 0; i < own.size(); ++i) {
        if (fired(i, MATH_ENGINE_MODEL_ITEM_ASSIGNS)) {
            delays_ = fired_by_jump_[i] != 0 ? delays_of_jump : delays_of(i);
            jump(time, state, [&] {
                assign_sensitivities(own[i], time, state);
                assign(own[i], time, state);
                update_switches(time, state);
            });
        }
    }
    if (first_stop() < own.size()) {
        delays_ = delays_of_jump;
        jump(time, state, nullptr);
    }

    MATH_ENGINE_REQUIRE(is_finite(state, tape.state_count), NON_FINITE,
                        "a global must assign finite values");
    MATH_ENGINE_REQUIRE(is_finite(state, width()), NON_FINITE,
                        "a sensitivity does not exist, because an event or a switch is only "
                        "touched and not crossed");
    if (tape.switch_count > 0) {
        // Each switch may need a few tries to find the side on which it leaves its surface.
        double& chatter = state[width() + tape.switch_count];
        chatter = chatters ? chatter + 1 : 0;
        MATH_ENGINE_REQUIRE(chatter <= 16 + 4 * static_cast<double>(tape.switch_count),
                            EVENTS_ACCUMULATE,
                            "the solution slides along a switch, which pushes it back from both "
                            "sides; smooth the switch, as tanh(x/small) does sign(x)");
    }
    return ok;
}

/// A switch that fires by its guard has turned back without leaving its surface. It then tries its
/// value on the surface, before that on the other side.
void System::cross_switch(std::size_t event, std::span<ode::Track> tracks, double time,
                          double* state) {
    const bool by_guard = tracks[event].by_guard;
    const std::size_t index = (event - tape.event_count) / 2;
    const Surface<double> surface = surface_of(event, state);
    const bool is_floor = tape.switch_at(index).operation == Operation::held_floor;
    const auto hold = [&](double value) {
        release_readers(index, tracks, time, state);
        state[width() + index] = value;
        update_switches(time, state);
    };
    const double held = state[width() + index];
    const double on_surface = is_floor ? surface.level : 0;
    const double beyond = is_floor ? held - surface.sign : -surface.sign;
    hold(by_guard && held != on_surface ? on_surface : beyond);
    if (!by_guard && speed_of(surface.slot, time, state) == 0) {
        hold(on_surface); // It has come to rest there.
    }
}

/// A switch that reads a changing one was seen to cross on a branch that no longer holds. It does
/// not fire, and the next update holds it anew. NaN marks the readers, since every operation passes
/// it on.
void System::release_readers(std::size_t index, std::span<ode::Track> tracks, double time,
                             double* state) {
    state[width() + index] = not_a_number;
    evaluate_at(time, state, state + width(), tape.events_end);
    for (std::size_t reader = index + 1; reader < tape.switch_count; ++reader) {
        if (std::isnan(value(tape.switch_at(reader).a))) {
            arguments_[reader] = not_a_number;
            for (ode::Track& end : tracks.subspan(tape.event_count + 2 * reader, 2)) {
                end.heading = 0;
            }
        }
    }
}

/// Of the model's own events, those that the switches have carried across zero.
Status System::fire_jumps(double time, const double* state, std::span<ode::Track> tracks) {
    MATH_ENGINE_TRY(evaluate_events(time, state));
    for (std::size_t i = 0; i < tape.event_count; ++i) {
        ode::Track& track = tracks[i];
        const std::int32_t heading = track.next_value < 0 ? 1 : -1;
        const bool fires =
            track.heading == 0 && track.next_watch.armed != 0 &&
            ode::crosses(track.next_value, event_values_[i]) &&
            (events[i].direction & ode::direction_in_time(heading, run_direction_)) != 0;
        fired_by_jump_[i] = fires ? 1 : 0;
        if (fires) {
            track.heading = heading;
            track.by_guard = false;
        }
    }
    return ok;
}

void System::evaluate_slope(double time, const double* state, double* out) {
    for (const double* held : {state + width(), static_cast<const double*>(nullptr)}) {
        evaluate_at(time, state, held, tape.slopes_end);
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            out[i] = value(tape.states()[i].value);
        }
        if (is_finite(out, tape.state_count)) {
            return;
        }
    }
}

double System::speed_of(Slot slot, double time, const double* state) {
    evaluate_slope(time, state, scratch_);
    differentiate({1, scratch_, no_item}, tape.events_end);
    return derivative(slot);
}

/// For the instant at which this slot keeps its value.
void System::find_delays(Slot slot, double time, const double* state) {
    const double speed = speed_of(slot, time, state);
    for (std::size_t k = 0; k < sensitivities.size(); ++k) {
        differentiate({0, state + (1 + k) * tape.state_count, sensitivities[k]}, tape.events_end);
        delays_[k] = derivative(slot) != 0 ? -derivative(slot) / speed : 0;
    }
}

/// An assignment reads the state at the event's own time, which is the delay later.
void System::assign_sensitivities(const Item& event, double time, double* state) {
    for (std::size_t k = 0; k < sensitivities.size(); ++k) {
        double* const sensitivity = state + (1 + k) * tape.state_count;
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            scratch_[i] = sensitivity[i] + slope_before_[i] * delays_[k];
        }
        if (k == 0) {
            evaluate_at(time, state, nullptr, tape.slot_count);
        }
        differentiate({delays_[k], scratch_, sensitivities[k]}, tape.slot_count);
        for (const auto [i, slot] : tape.assignments_of(event)) {
            sensitivity[i] = derivative(slot) - slope_before_[i] * delays_[k];
        }
    }
}

/// Makes the change, and the jumps that it causes. With none it is a stop, after which the rate is
/// 0.
template <class Change>
void System::jump(double time, double* state, const Change& change) {
    constexpr bool stops = std::is_null_pointer_v<Change>;
    if (!sensitivities.empty()) {
        evaluate_slope(time, state, slope_before_);
    }
    if constexpr (!stops) {
        change();
    }
    if (sensitivities.empty()) {
        return;
    }
    if constexpr (stops) {
        std::fill_n(scratch_, tape.state_count, 0);
    } else {
        evaluate_slope(time, state, scratch_);
    }
    for (std::size_t k = 0; k < sensitivities.size(); ++k) {
        double* const sensitivity = state + (1 + k) * tape.state_count;
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            // A kink that is only touched has an infinite delay, and no effect.
            const double fall = slope_before_[i] - scratch_[i];
            sensitivity[i] += fall != 0 ? fall * delays_[k] : 0;
        }
    }
}

} // namespace math_engine::model
