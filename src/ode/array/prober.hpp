// Calls the event functions along a step, as ode/events/probe.hpp asks.
#pragma once

#include "ode/array/stepper.hpp"

namespace math_engine::ode::array {

inline bool is_terminal(const Event& event) {
    return (event.flags & MATH_ENGINE_ODE_EVENT_TERMINAL) != 0;
}

/// How far to move a state, so as to see what its rounding does to an event. It is `elapsed` into a
/// step that began at `origin` with `slope`.
inline double rounding_move_of(double state, double origin, double slope, double elapsed) {
    // A short number that does not change, such as a mode, has not been rounded.
    const bool exact = slope == 0 && state == origin && bits_of(state) << 32 == 0;
    const double terms = max(max(abs(state), abs(origin)), elapsed * abs(slope));
    return exact ? 0 : rounding_move * min(terms, DBL_MAX);
}

/// All states move at once, since a call for each would take time as the square of their number.
/// Moves could then cancel, so there is a call for each bit of an index, with that bit as the sign.
inline double rounding_sign(std::size_t index, std::size_t bit) {
    return (index & bit) != 0 ? -1 : 1;
}

class Prober : public EventCalls {
  public:
    Prober(const Stepper& stepper, const Plan& plan, Workspace& workspace);

    const Trial& step;

    [[nodiscard]] bool is_switch(std::size_t index) const { return index >= first_switch_; }

    [[nodiscard]] std::size_t other_end_of_switch(std::size_t index) const {
        return first_switch_ + ((index - first_switch_) ^ 1);
    }

    [[nodiscard]] Trigger trigger(std::size_t index) const {
        const Event& event = events_[index];
        return {event.direction, event.surface_tolerance, true,
                event.action != nullptr || is_terminal(event) || is_switch(index)};
    }

    /// The elapsed time of the whole run, as a multiple of the step's length.
    [[nodiscard]] double in_steps(double fraction) const {
        return (stepper_.earlier_segments + step.start) / step.length + fraction;
    }

    static constexpr double least_windows() { return 9; }
    /// The first step is mostly chosen from the rate, so its length is a time scale to start from.
    static constexpr bool trusts_first_step = true;

    static constexpr bool may_have_polynomials = true;
    [[nodiscard]] bool has_polynomials() const { return step.unit != 0; }
    [[nodiscard]] double simple_until(double fraction) const;
    [[nodiscard]] double root(std::size_t index, double left, double right) const;

    Status move_to(double fraction);
    Status evaluate(std::size_t index, double& out_value);

    /// How far the value moves when the time and the state each move by 2 to 4 ulps.
    Status rounding_at(std::size_t index, const Probe& probe, double& out);

    /// A state at the time of the accepted one, and its slope.
    struct Tangent {
        const double* state;
        const double* slope;
    };

    /// 1 or -1 as the function rises or falls along the tangent, by more than `rounding` within
    /// `reach` of time; else 0.
    Status heading_along(Tangent tangent, std::size_t index, double rounding, double reach,
                         double& out);

    /// Room for a state and a slope, while no step is being searched.
    [[nodiscard]] double* spare_state() const { return probed_; }
    Status tangent_at_spare_state(Tangent& out) const {
        out = {probed_, before_};
        return stepper_.evaluate(step.start, probed_, before_);
    }

    Status bracket(double before, double past);
    bool move_to_middle();
    void keep_middle(bool is_past) { std::swap(is_past ? past_ : before_, probed_); }
    [[nodiscard]] const double* event_state() const { return past_; }

    /// Shows the functions the event's state, and copies it for the actions to change.
    double* begin_actions();
    [[nodiscard]] const double* state_after_actions() const { return probed_; }

  private:
    Status evaluate(std::size_t index, double time, const double* state, double& out_value);
    Status call_function(std::size_t index, double time, const double* state, double& out_value);
    void show(const double* state) {
        shown_ = state;
        system_is_shown_ = false;
    }
    Status rise_along(Tangent tangent, std::size_t index, double reach, double& out);
    Status copy_state_at(double fraction, double* out);

    const Stepper& stepper_;
    std::span<const Event> events_;
    model::System* system_;
    std::size_t first_switch_;
    Segment interval_;
    double* probed_ = nullptr;
    double* before_ = nullptr;
    double* past_ = nullptr;

    /// What an event function is shown.
    double time_ = 0;
    const double* shown_ = nullptr;
    /// A model evaluates all its events at once, and last did so there.
    bool system_is_shown_ = false;
};

} // namespace math_engine::ode::array
