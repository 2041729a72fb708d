// What the search for events asks of a state space, and what it knows of each event.
//
// A prober calls the event functions along an accepted step. It has
//   trigger(i)                   when event i fires;
//   move_to(s), evaluate(i)      the state at a fraction s, and a function's value there;
//   rounding_at(i, probe)        how far a few ulps of the time and the state move that value;
//   in_steps(s), least_windows(), trusts_first_step   the scales of the search;
//   has_polynomials()            whether the functions are known polynomials along this step;
//   simple_until(s), root(i, a, b)   if so, where each has at most one zero, and where that is;
//   bracket(), move_to_middle(), keep_middle()   a bisection of states, whose end is the event's.
#pragma once

#include <math_engine/math_engine_ode.h>

#include "dynamics/budget.hpp"

namespace math_engine::ode {

/// A fraction past the end of the step.
inline constexpr double never = 2;

/// An event function's value at a fraction of the step.
struct Probe {
    double fraction;
    double value;
};

/// Whether the function reaches zero, or passes it, from the one value to the other.
template <class T>
inline auto crosses(const T& before, const T& after) {
    return (before > 0.0 && after <= 0.0) || (before < 0.0 && after >= 0.0);
}

/// The direction in time of a function that heads up (1) or down (-1) as the run goes on.
inline std::uint32_t direction_in_time(double heading, double run_direction) {
    return (heading < 0) == (run_direction < 0) ? MATH_ENGINE_EVENT_RISING
                                                : MATH_ENGINE_EVENT_FALLING;
}

template <Text Name>
inline Status check_direction(std::uint32_t direction) {
    MATH_ENGINE_REQUIRE(direction >= MATH_ENGINE_EVENT_RISING &&
                            direction <= MATH_ENGINE_EVENT_EITHER,
                        INVALID_ARGUMENT, message<Name + " must be RISING, FALLING or EITHER">);
    return ok;
}

struct Trigger {
    std::uint32_t direction;
    double surface_tolerance;
    bool adds_rounding; ///< To the surface tolerance.
    bool cuts_step;     ///< It is terminal, or has an action.

    [[nodiscard]] bool watches(double heading, double run_direction) const {
        return (direction & direction_in_time(heading, run_direction)) != 0;
    }
};

/// What the search carries from window to window. It may be sealed, so it has no padding.
struct Watch {
    /// The steepest that the function has lately been, for each unit of time.
    double steepness;
    /// Until it is armed, its surface reaches from zero to twice this.
    double offset;
    /// Until it is armed, the side (1 or -1) on which leaving the surface counts as firing; or 0.
    std::int32_t guard;
    /// It has left the surface that it was on, and can fire.
    std::uint32_t armed;
};

/// Of an event that is off its surface, and has not lately been searched.
inline constexpr Watch clear_watch{.steepness = 0, .offset = 0, .guard = 0, .armed = 1};

/// One event in the window that is being searched.
struct Track {
    Watch watch;      ///< At the window's start, as is `value`.
    Watch next_watch; ///< At its end, as is `next_value`.
    double value;
    double next_value;
    std::int32_t heading; ///< 1 or -1 if it fires at the instant that was found, else 0.
    bool by_guard;        ///< It does so by leaving its surface.
};

/// A move this much larger than 2 to 4 ulps, scaled back, measures a slope and not a jump or noise.
inline constexpr double rounding_magnification = 0x1p10;
inline constexpr double rounding_move = rounding_magnification * 0x1p-51;

template <class T>
inline T rounding_effect(const T& value, const T& moved_value) {
    return abs(moved_value / rounding_magnification - value / rounding_magnification);
}

/// Calls event functions, and asks cancel between the calls.
class EventCalls {
  public:
    explicit EventCalls(const Budget& budget) : budget_(budget) {}

    bool asks_cancel = true;

  protected:
    template <Text Name, class Function, class... Arguments>
    Status call(double& out_value, Function function, Arguments... arguments) {
        constexpr std::uint64_t calls_between_cancels = 1024;
        if (calls_since_cancel_ >= calls_between_cancels && asks_cancel) {
            calls_since_cancel_ = 0;
            MATH_ENGINE_TRY(budget_.check_cancel());
        }
        ++calls_since_cancel_;
        out_value = unwritten;
        MATH_ENGINE_TRY(
            check_callback_status<Name>(budget_.traps.call(function, arguments..., &out_value)));
        return check_finite<Text("the value of ") + Name.letters>(out_value);
    }

  private:
    const Budget& budget_;
    std::uint64_t calls_since_cancel_ = 0;
};

} // namespace math_engine::ode
