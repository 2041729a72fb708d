// Events at the edge of what the search can resolve, and event functions that fail there.
#include <bit>
#include <cmath>

#include "verify/claims/ode/cases.hpp"

namespace verify::ode::hard_event_claims {
namespace {

constexpr std::uint32_t rising = MATH_ENGINE_EVENT_RISING;

/// A dip far too narrow to be found, but that another event fires inside it.
void shown_dip(const Trial& trial) {
    bool shown = false;
    Run run = trial.clock(2);
    run.events = {{[&](double, State y) {
                      const bool inside = std::abs(y[0] - 1.1) < 1e-9;
                      shown = shown || inside;
                      return inside ? -1.0 : 1.0;
                  }},
                  at_level(1.1),
                  at_level(3)};
    if (trial.solves(run) && shown) {
        trial.fires_at(run, {1.1 - 1e-9, 1.1, 1.1 + 1e-9}, rounding);
    }
}

/// Spoils the first event's function at each of its last calls, and at each call that is off the
/// path x = `start` + t. Those are rare, so a sweep of an ordinary run does not meet them.
void fail_at_rare_calls(const Trial& trial, Run& run) {
    const auto function = run.events[0].function;
    std::vector<bool> off_path;
    run.events[0].function = [&](double t, State y) {
        off_path.push_back(std::abs(y[0] - (run.start[0] + t)) > 1e-13 * (1 + t));
        return function(t, y);
    };
    trial.solves(run);
    int left = 12;
    for (std::size_t n = 0; n < off_path.size(); ++n) {
        if (n + 24 >= off_path.size() || (off_path[n] && left-- > 0)) {
            std::size_t calls = 0;
            run.events[0].function = [&](double t, State y) {
                return calls++ == n ? NAN : function(t, y);
            };
            trial.holds(run.solve() == MATH_ENGINE_STATUS_NON_FINITE && calls == n + 1,
                        "a NaN from the function");
        }
    }
}

/// Neighbouring times are then 4e-9 apart, and a state near 0 can be far finer.
void long_approach(const Trial& trial) {
    for (const double level : {0.0, 1e-3}) {
        Run run =
            trial.run([](double, State, std::span<double> out) { out[0] = 1; }, {-3e7}, 4e7, 4e9);
        run.events = {at_level(level)};
        run.events[0].terminal = true;
        if (trial.fires_at(run, {3e7 + level}, 3e7 * rounding)) {
            trial.holds(run.reached.state[0] >= level, "it is short of the surface");
            trial.near(run.reached.state[0], level, 3e7 * rounding, "the state");
            fail_at_rare_calls(trial, run);
        }
    }
}

void rough(const Trial& trial) {
    Run run = trial.clock(2);
    run.events = {{.function =
                       [](double, State y) {
                           const std::uint64_t hash = mix(std::bit_cast<std::uint64_t>(y[0]));
                           return y[0] - 1.1 + 0x1p-92 * static_cast<double>(hash);
                       },
                   .terminal = true,
                   .surface_tolerance = 0x1p-27}};
    if (trial.fires_at(run, {1.1}, 0x1p-27)) {
        fail_at_rare_calls(trial, run);
    }
}

/// Each tooth is half as long as the one before, so they end at time 2.
void sawtooth(const Trial& trial) {
    Run run = trial.clock(3, 1);
    run.start = {-1, 1};
    run.events = {at_level(0, rising)};
    run.events[0].action = [](std::span<double> y) { y[0] = -(y[1] /= 2); };
    trial.holds(run.solve() == MATH_ENGINE_STATUS_EVENTS_ACCUMULATE, "the status");
    trial.near(run.reached.time, 2, 1e-12, "the time");
}

void on_a_breakpoint(const Trial& trial) {
    Run run = trial.clock(2, 1);
    run.breakpoints = {1};
    run.events = {
        {[](double t, State) { return t - 1; }, rising, [](std::span<double> y) { y[1] += 1; }}};
    if (trial.fires_at(run, {1}, rounding)) {
        trial.holds(run.reached.state[1] == 1, "the action");
    }
}

/// At time 1 an action moves the first event's function by a rounding.
void nudged(const Trial& trial) {
    for (const double nudge : {-0x1p-52, 0x1p-52}) {
        Run run = trial.clock(2, 1);
        run.events = {{[](double, State y) { return y[0] + y[1] - 1.5; }}, at_level(1)};
        run.events[1].action = [=](std::span<double> y) { y[1] = 2 * nudge; };
        trial.fires_at(run, {1, 1.5}, rounding);
    }
}

constexpr Case cases[] = {
    {"shown_dip", "A dip that any call has shown is found, however narrow.", shown_dip},
    {"long_approach",
     "After an approach of 3e7, the state at an event is on the surface or just past it. A NaN "
     "from the function while it is located is NON_FINITE.",
     long_approach},
    {"rough",
     "A function whose noise jumps at every double fires once, within its surface tolerance. A NaN "
     "from it while it is located is NON_FINITE.",
     rough},
    {"sawtooth", "Resets that come twice as fast each time end the run with EVENTS_ACCUMULATE.",
     sawtooth},
    {"on_a_breakpoint", "An action that falls on a breakpoint runs once.", on_a_breakpoint},
    {"nudged", "An event still fires after an action has moved its function by a rounding.",
     nudged},
};

const Registration registration([](std::vector<Study>& studies) {
    add_cases(studies, "hard_events", cases);
});

} // namespace
} // namespace verify::ode::hard_event_claims
