// A model as the general solver sees it: a rate, events, and what happens when they fire.
//
// The solver's state is the problem's, then the value at which each switch is held, then a count of
// chatter. Its events are the model's, then two for each switch: the distances of its argument from
// the lower and the upper end of the range in which the held value is right.
#pragma once

#include "model/evaluator.hpp"
#include "ode/events/probe.hpp"

namespace math_engine::model {

/// An event is `sign` times the distance of a slot above a level.
template <class T>
struct Surface {
    Slot slot;
    T level;
    double sign;

    /// `held` is the values at which the switches are held.
    static Surface of(const Tape& tape, std::size_t event, const T* held) {
        if (event < tape.event_count) {
            return {tape.events()[event].value, 0.0, 1};
        }
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const std::size_t index = (event - tape.event_count) / 2;
        const double sign = (event - tape.event_count) % 2 == 0 ? 1 : -1;
        const Instruction& instruction = tape.switch_at(index);
        return {instruction.a,
                instruction.operation == Operation::held_floor
                    ? (sign > 0 ? held[index] : held[index] + 1.0)
                    : select(held[index] == -sign, T(-sign * infinity), T(0)),
                sign};
    }

    /// The distance along a step.
    [[nodiscard]] ode::Polynomial<T> along(const Formulas<T>& formulas) const {
        ode::Polynomial<T> distance = formulas[slot];
        distance.constant = distance.constant - level;
        return distance;
    }

    /// Whether the event is well off this surface for x units of time, at whose end it has
    /// `end_value`. `tail` is that of the slot's series.
    [[nodiscard]] auto stays_clear(const Formulas<T>& formulas, const T& x, const T& tail,
                                   const T& end_value) const {
        ode::Polynomial<T> distance = along(formulas);
        return !ode::crosses(sign * distance.constant, end_value) && is_number(end_value) &&
               distance.stays_clear(x, distance.doubt(distance.variation(x), tail));
    }
};

class System : public Evaluator {
  public:
    System(const Problem& problem, Allotment& memory);

    static std::size_t hidden_count(const Tape& tape) {
        return tape.switch_count > 0 ? tape.switch_count + 1 : 0;
    }
    static std::size_t event_count(const Tape& tape) {
        return tape.event_count + 2 * std::size_t{tape.switch_count};
    }

    /// Makes `initial` and `events`. `given` may be NULL.
    Status begin(double time, double run_direction, const double* given);

    double* const initial;
    math_engine_ode_event_f64_t* const events;

    /// A `math_engine_ode_rate_f64_fn`, whose user data is the system.
    static Status rate(double time, const double* state, std::size_t count, void* system,
                       double* out_rate);

    /// The rates of the states alone. It leaves all slots up to the slopes evaluated there.
    void evaluate_slope(double time, const double* state, double* out);

    /// The functions of `events` return what this last found.
    Status evaluate_events(double time, const double* state);

    /// Along the last expansion, which was at `state`. It has no terms if the event cannot fire.
    [[nodiscard]] ode::Polynomial<double> event_polynomial(std::size_t event, const double* state,
                                                           std::size_t term_count) const;

    /// Whether every event is well off its surface all through a step of x units of that expansion.
    bool stays_clear(const double* state, std::size_t term_count, double x, double end_time,
                     const double* end_state);

    /// Changes the state for the events that fired. A switch may make more of them fire.
    Status pass_instant(double time, double* state, std::span<ode::Track> tracks);

  private:
    struct Handle {
        System* system;
        std::size_t event;
    };

    static Status read_event(double time, const double* state, std::size_t count, void* handle,
                             double* out_value);
    static Status act(double time, double* state, std::size_t count, void* handle);

    [[nodiscard]] Surface<double> surface_of(std::size_t event, const double* state) const {
        return Surface<double>::of(tape, event, state + width());
    }
    void assign(const Item& event, double time, double* state);
    void update_switches(double time, double* state);

    void cross_switch(std::size_t event, std::span<ode::Track> tracks, double time, double* state);
    void release_readers(std::size_t index, std::span<ode::Track> tracks, double time,
                         double* state);
    Status fire_jumps(double time, const double* state, std::span<ode::Track> tracks);
    double speed_of(Slot slot, double time, const double* state);
    void find_delays(Slot slot, double time, const double* state);
    void assign_sensitivities(const Item& event, double time, double* state);
    template <class Change>
    void jump(double time, double* state, const Change& change);

    Handle* handles_;
    double* event_values_;
    double* arguments_; ///< Of the switches, when they were last updated.
    // For the instant that is being passed.
    double* fired_by_jump_;
    double* all_delays_; ///< For each event, the derivative of its time for each sensitivity.
    double* delays_ = all_delays_; ///< Those of the change that is being made.
    double* slope_before_;
    double* scratch_;
    double run_direction_ = 1;
};

} // namespace math_engine::model
