// What the header promises of events: ties, actions, surfaces and the global error across them.
#include <algorithm>
#include <cmath>

#include "verify/claims/ode/cases.hpp"

namespace verify::ode::event_rule_claims {
namespace {

constexpr std::uint32_t rising = MATH_ENGINE_EVENT_RISING;
constexpr std::uint32_t falling = MATH_ENGINE_EVENT_FALLING;

/// Three surfaces that differ by rounding, the last first. Each action appends a digit to a state.
Run tie(const Trial& trial) {
    Run run = trial.clock(2, 1);
    for (const double digit : {1, 2, 3}) {
        run.events.push_back(
            {[digit](double, State y) { return digit * (y[0] - (1.1 - digit * 0x1p-52)); }, rising,
             [digit](std::span<double> y) { y[1] = 10 * y[1] + digit; }});
    }
    return run;
}

void ties(const Trial& trial) {
    Run run = tie(trial);
    if (trial.fires_at(run, {1.1, 1.1, 1.1}, rounding)) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            const Firing& firing = run.firings[i];
            trial.holds(firing.index == i && firing.time == run.firings[0].time, "the records");
            trial.holds(firing.state[1] == 0, "the state before the actions");
        }
        trial.holds(run.reached.state[1] == 123, "the order of the actions");
    }
}

void terminal_tie(const Trial& trial) {
    Run run = tie(trial);
    run.events[1].terminal = run.events[2].terminal = true;
    if (trial.fires_at(run, {1.1, 1.1, 1.1}, rounding)) {
        trial.holds(run.result.flags == MATH_ENGINE_ODE_STOPPED && run.result.stop_index == 1,
                    "stop_index");
        trial.holds(run.reached.time == run.firings[0].time && run.reached.state[1] == 123,
                    "the final state");
    }
}

void directions(const Trial& trial) {
    Run run = trial.fall(0, 10, 3);
    run.events = {at_level(3.75, falling), at_level(3.75, rising), at_level(4.8)};
    if (trial.fires_at(run, {0.5, 0.8, 1.2, 1.5}, rounding)) {
        trial.holds(std::ranges::equal(run.firings, std::array{1U, 2U, 2U, 0U}, {}, &Firing::index),
                    "the indices");
        trial.holds(std::ranges::equal(run.firings, std::array{rising, rising, falling, falling},
                                       {}, &Firing::direction),
                    "the directions");
    }
}

void after_action(const Trial& trial) {
    Run run = trial.fall(4, 0, 2);
    run.events = {bounce(0.75)};
    run.keeps_steps = run.keeps_dense = true;
    if (!trial.fires_at(run, {std::sqrt(0.8)}, rounding)) {
        return;
    }
    const Firing firing = run.firings[0];
    const std::vector<double> after{firing.state[0], -0.75 * firing.state[1]};
    const auto cut = std::ranges::find(run.steps, firing.time, &Moment::time);
    trial.holds(cut != run.steps.end() && cut->state == after, "on_step");
    trial.holds(run.dense_at(firing.time) == after, "the dense output");
    trial.holds(run.dense_at(std::nextafter(firing.time, 0))[1] < 0,
                "the dense output just before");
    run.sample_times = {firing.time};
    trial.holds(trial.solves(run) && run.samples == std::vector<std::vector<double>>{after},
                "a sample");
}

void moved_across(const Trial& trial) {
    Run run = trial.clock(4);
    run.events = {at_level(1), at_level(2), at_level(5)};
    run.events[0].action = [](std::span<double> y) { y[0] += 2; };
    trial.fires_at(run, {1, 3}, rounding);
}

/// The function leaves its surface upwards at time 0, or where an action has put it at time 1.
void leaving(const Trial& trial) {
    for (const double time : {0, 1}) {
        for (const std::uint32_t direction : {rising, falling, rising | falling}) {
            for (const int kind : {0, 1, 2}) {
                Run run = trial.clock(2, 1);
                run.start[0] = 5 * time;
                run.events = {at_level(0, direction), at_level(6)};
                run.events[1].action = [](std::span<double> y) { y[0] = 0; };
                run.events[0].terminal = kind == 1;
                if (kind == 2) {
                    run.events[0].action = [](std::span<double> y) { y[0] = 1; };
                }
                const bool fires = kind != 0 && direction == rising;
                trial.fires_at(run,
                               std::vector<double>((time > 0 ? 1U : 0U) + (fires ? 1U : 0U), time),
                               rounding);
            }
        }
    }
}

void noisy(const Trial& trial) {
    Run run = trial.clock(2);
    run.events = {
        {.function = [](double, State y) { return y[0] - 1.1 + 1e-7 * std::sin(1e8 * y[0]); },
         .surface_tolerance = 1e-6}};
    trial.fires_at(run, {1.1}, 2e-7);
}

void turned_back(const Trial& trial) {
    Run run = trial.fall(5, 0, 4);
    run.events = {bounce(0)};
    trial.holds(run.solve() == MATH_ENGINE_STATUS_EVENTS_ACCUMULATE, "a ball that is stopped");

    // An action that only slows it lets it through.
    run.events = {bounce(-0.5)};
    if (trial.fires_at(run, {1}, rounding)) {
        trial.near(run.reached.state[0], -60, 60 * rounding, "a ball that is slowed");
    }
}

/// v' = 1.5 - v reaches 1 after each log 3.
void global_error(const Trial& trial) {
    const Trial coarse{trial.solver, 1e4 * trial.tolerance, trial.claim, trial.findings};
    Run run =
        coarse.run([](double, State v, std::span<double> out) { out[0] = 1.5 - v[0]; }, {0}, 20, 4);
    run.options.longest_step = 20;
    run.estimates_error = true;
    run.events = {
        {[](double, State v) { return v[0] - 1; }, rising, [](std::span<double> v) { v[0] = 0; }}};
    if (trial.solves(run)) {
        const double error =
            std::abs(run.reached.state[0] - 1.5 * (1 - std::exp(18 * std::log(3) - 20)));
        trial.near(run.global_error[0], error, error / 3 + rounding, "after 18 resets");
        trial.holds(run.result.event_count == 18, "the rerun's events are not counted");
    }
    run.events[0].terminal = true;
    if (trial.solves(run)) {
        const double error = std::abs(run.reached.time - std::log(3));
        trial.near(run.result.end_time_error, error, error / 3 + rounding, "end_time_error");
    }
}

constexpr Case event_rules[]{
    {"ties",
     "Events within rounding of one another share an instant. All are recorded, and then their "
     "actions run, in the order of their indices.",
     ties},
    {"terminal_tie",
     "A tie of terminal events ends the run after all its actions, and names the lowest.",
     terminal_tie},
    {"directions", "An event fires only in its direction, and its record gives the direction.",
     directions},
    {"after_action",
     "At the time of an action, on_step, a sample and the dense output give the state after it.",
     after_action},
    {"moved_across", "A function that an action moves across zero does not fire.", moved_across},
    {"leaving",
     "A function fires on leaving its surface only if it has that one direction, and is terminal "
     "or has an action.",
     leaving},
    {"noisy", "A function whose noise is within its surface tolerance fires once.", noisy},
    {"turned_back",
     "Passing through a surface is EVENTS_ACCUMULATE after an action that stops the function, and "
     "not after one that slows it.",
     turned_back},
    {"global_error",
     "Across actions, the global error is estimated within a third, and so is the error in the "
     "time of a terminal event.",
     global_error},
};

void add_studies(std::vector<Study>& studies) {
    add_cases(studies, "event_rules", event_rules);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::event_rule_claims
