#include "model/system.hpp"

#include <algorithm>
#include <new>

namespace math_engine::model {
namespace {

using Event = math_engine_ode_event_f64_t;

} // namespace

System::System(const Problem& problem, Allotment& memory)
    : Evaluator(problem, memory), initial(memory.take(width() + hidden_count(tape))),
      events(memory.take<Event, 72>(event_count(tape))),
      handles_(memory.take<Handle, 16>(event_count(tape))),
      event_values_(memory.take(event_count(tape))), arguments_(memory.take(tape.switch_count)),
      fired_by_jump_(memory.take(tape.event_count)),
      all_delays_(memory.take(event_count(tape) * sensitivities.size())),
      slope_before_(memory.take(tape.state_count)), scratch_(memory.take(tape.state_count)) {}

Status System::begin(double time, double run_direction, const double* given) {
    run_direction_ = run_direction;
    evaluate_constants();
    if (given != nullptr) {
        std::copy_n(given, width(), initial);
    } else {
        write_initial(initial);
        MATH_ENGINE_TRY(check_initial(initial, width()));
    }
    if (tape.switch_count > 0) {
        std::fill_n(initial + width(), hidden_count(tape), 0);
        std::fill_n(arguments_, tape.switch_count, not_a_number);
        update_switches(time, initial);
    }

    for (std::size_t i = 0; i < event_count(tape); ++i) {
        Event& event = *new (events + i) Event(versioned<Event>());
        event.function = read_event;
        event.user_data = new (handles_ + i) Handle{this, i};
        event.direction = ode::direction_in_time(-1, run_direction);
        if (i < tape.event_count) {
            const Item& item = tape.events()[i];
            event.direction = item.direction;
            event.flags = item.flags == MATH_ENGINE_MODEL_ITEM_STOPS
                              ? std::uint32_t{MATH_ENGINE_ODE_EVENT_TERMINAL}
                              : 0;
            event.action = item.flags == MATH_ENGINE_MODEL_ITEM_ASSIGNS ? act : nullptr;
        }
    }
    return ok;
}

// A trial may go past a switch, where the side that is held can be outside its domain, as in
// sqrt(max(x, 0)). The formula as it stands then serves, in the rates and in the events.

Status System::rate(double time, const double* state, std::size_t count, void* system,
                    double* out_rate) {
    auto& self = *static_cast<System*>(system);
    const std::size_t width = self.width();
    if (!self.write_rates(time, state, state + width, out_rate)) [[unlikely]] {
        self.write_rates(time, state, nullptr, out_rate);
    }
    std::fill(out_rate + width, out_rate + count, 0);
    return ok;
}

Status System::evaluate_events(double time, const double* state) {
    const auto evaluate_with = [&](const double* held) {
        evaluate_at(time, state, held, tape.shared_end);
        evaluate(tape.rates_end, tape.events_end, held);
    };
    const auto read_own = [&] {
        double zero = 0;
        for (std::size_t i = 0; i < tape.event_count; ++i) {
            zero *= event_values_[i] = value(tape.events()[i].value);
        }
        return zero == 0;
    };
    evaluate_with(state + width());
    for (std::size_t i = tape.event_count; i < event_count(tape); ++i) {
        // An end that is infinite cannot be reached, nor can one of a branch outside its domain.
        const Surface<double> surface = surface_of(i, state);
        const double distance = surface.sign * (value(surface.slot) - surface.level);
        event_values_[i] = distance <= DBL_MAX ? max(distance, -DBL_MAX) : 1;
    }
    if (read_own()) [[likely]] {
        return ok;
    }
    evaluate_with(nullptr);
    MATH_ENGINE_REQUIRE(read_own(), NON_FINITE,
                        "the formula of an event must be finite along the solution, and with fixed "
                        "steps up to the end of the step in which it fires");
    return ok;
}

Status System::read_event(double /*time*/, const double* /*state*/, std::size_t /*count*/,
                          void* handle, double* out_value) {
    const auto [system, event] = *static_cast<const Handle*>(handle);
    *out_value = system->event_values_[event];
    return ok;
}

Status System::act(double time, double* state, std::size_t /*count*/, void* handle) {
    const auto [system, event] = *static_cast<const Handle*>(handle);
    system->assign(system->tape.events()[event], time, state);
    return ok;
}

ode::Polynomial<double> System::event_polynomial(std::size_t event, const double* state,
                                                 std::size_t term_count) const {
    ode::Polynomial<double> distance = surface_of(event, state).along(formulas(term_count));
    distance.count = all_finite(distance.constant) ? term_count : 0;
    return distance;
}

bool System::stays_clear(const double* state, std::size_t term_count, double x, double end_time,
                         const double* end_state) {
    static_cast<void>(evaluate_events(end_time, end_state)); // The step has passed that test.
    const Formulas<double> series = formulas(term_count);
    for (std::size_t i = 0; i < event_count(tape); ++i) {
        const Surface<double> surface = surface_of(i, state);
        if (!surface.stays_clear(series, x, series[surface.slot].tail(x), event_values_[i])) {
            return false;
        }
    }
    return true;
}

void System::assign(const Item& event, double time, double* state) {
    evaluate_at(time, state, nullptr, tape.slot_count);
    for (const Assignment& assignment : tape.assignments_of(event)) {
        state[assignment.state] = value(assignment.value);
    }
}

/// A switch whose argument has not moved stays as it is, since it may be on its surface.
void System::update_switches(double time, double* state) {
    double* const held = state + width();
    move_to(time, state);
    for (Slot slot = tape.constants_end; slot < tape.events_end; ++slot) {
        const Instruction& instruction = tape.instructions[slot];
        if (is_held(instruction.operation)) {
            const double argument = value(instruction.a);
            evaluate(slot, slot + 1, nullptr);
            if (std::exchange(arguments_[instruction.b], argument) != argument &&
                all_finite(value(slot))) {
                held[instruction.b] = value(slot);
            }
        }
        evaluate(slot, slot + 1, held);
    }
}

} // namespace math_engine::model
