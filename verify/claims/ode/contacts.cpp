// Bodies that touch: many at once, in a corner, on a curve, or held by friction.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numbers>

#include "verify/claims/ode/cases.hpp"

namespace verify::ode::contact_claims {
namespace {

constexpr std::uint32_t rising = MATH_ENGINE_EVENT_RISING;
constexpr std::uint32_t falling = MATH_ENGINE_EVENT_FALLING;
constexpr std::uint32_t either = MATH_ENGINE_EVENT_EITHER;

/// Six pairs of balls, 0.3 wide, whose gaps close at time 1 amid the rounding of their positions.
/// A pair's states are its two positions and its two velocities.
Run pairs(const Trial& trial, double speed) {
    const auto rate = [](double, State y, std::span<double> out) {
        for (std::size_t i = 0; i < y.size(); ++i) {
            out[i] = i % 4 < 2 ? y[i + 2] : 0;
        }
    };
    Run run = trial.run(rate, {}, 2);
    for (std::size_t i = 0; i < 24; i += 4) {
        const double x = 1.37 * static_cast<double>(i);
        run.start.insert(run.start.end(), {x, x + 0.32, speed + 0.02, speed});
        run.events.push_back({[i](double, State y) { return y[i + 1] - y[i] - 0.3; }, falling,
                              [i](std::span<double> y) { std::swap(y[i + 2], y[i + 3]); }});
    }
    return run;
}

void together(const Trial& trial) {
    for (const double speed : {0.7, 1.6, 2.6, 4.4}) {
        for (const std::uint32_t direction : {falling, either, rising}) {
            Run run = pairs(trial, speed);
            run.events[0].direction = run.events[2].direction = run.events[4].direction = direction;
            trial.fires_at(run, std::vector<double>(direction == rising ? 3 : 6, 1), 1e-10);
        }
    }
}

/// A position and a velocity in a vertical plane, under a gravity of 10.
Run thrown(const Trial& trial, std::vector<double> start) {
    const auto rate = [](double, State y, std::span<double> out) {
        out[0] = y[2];
        out[1] = y[3];
        out[2] = 0;
        out[3] = -10;
    };
    return trial.run(rate, std::move(start), 10);
}

void reflect(std::span<double> y, double nx, double ny, double restitution) {
    const double impulse = (1 + restitution) * (nx * y[2] + ny * y[3]) / (nx * nx + ny * ny);
    y[2] -= impulse * nx;
    y[3] -= impulse * ny;
}

void ends_on_surface(const Trial& trial, Run& run) {
    trial.holds(run.solve() == MATH_ENGINE_STATUS_EVENTS_ACCUMULATE, "the status");
    trial.near(run.events[0].function(0, run.reached.state), 0, rounding, "the height");
}

void wedge(const Trial& trial) {
    Run run = thrown(trial, {0, 5, 0, 0});
    for (const double slope : {-2, 2}) {
        run.events.push_back({[=](double, State y) { return y[1] + slope * y[0]; }, falling,
                              [=](std::span<double> y) { reflect(y, slope, 1, 0.5); }});
    }
    ends_on_surface(trial, run);
}

void curved_floor(const Trial& trial) {
    for (const double speed : {0.3, 0.9, 1.4, 2.2}) {
        Run bowl = thrown(trial, {0.1, 0, speed, 0});
        bowl.events = {{[](double, State y) { return 1 - std::hypot(y[0], y[1]); }, falling,
                        [](std::span<double> y) { reflect(y, y[0], y[1], 0.25); }}};
        ends_on_surface(trial, bowl);

        Run waves = thrown(trial, {0.1, 1, speed, 0});
        waves.events = {{[](double, State y) { return y[1] - 0.3 * std::sin(3 * y[0]); }, falling,
                         [](std::span<double> y) { reflect(y, -0.9 * std::cos(3 * y[0]), 1, 0); }}};
        ends_on_surface(trial, waves);
    }
}

/// A force of 1.1 sin t on a block with a friction of 1. The states are its velocity, and the way
/// that it slides, or 0.
void stick_slip(const Trial& trial) {
    const auto rate = [](double t, State y, std::span<double> out) {
        out[0] = y[1] == 0 ? 0 : 1.1 * std::sin(t) - y[1];
        out[1] = 0;
    };
    Run run = trial.run(rate, {0, 0}, 9, 4);
    run.events = {{first_state, either, [](std::span<double> y) { y[0] = y[1] = 0; }}};
    for (const double way : {-1, 1}) {
        run.events.push_back({[=](double t, State) { return way * 1.1 * std::sin(t) - 1; }, rising,
                              [=](std::span<double> y) { y[1] = way; }});
    }
    const double slips = std::asin(1 / 1.1);
    double sticks = 2.5; // Where the integral of the force less the friction is 0 again.
    for (int i = 0; i < 8; ++i) {
        sticks -= (1.1 * (std::cos(slips) - std::cos(sticks)) - (sticks - slips)) /
                  (1.1 * std::sin(sticks) - 1);
    }
    constexpr double pi = std::numbers::pi;
    trial.fires_at(run, {slips, sticks, slips + pi, sticks + pi, slips + 2 * pi, sticks + 2 * pi},
                   1e-6);
}

/// In a step, each function changes by only some thousands of its roundings.
void barely_moving(const Trial& trial) {
    const auto count = [](std::span<double> y) { y[1] += 1; };
    Run late = trial.clock(1e9 + 0.05, 1);
    late.start_time = 1e9;
    late.options.longest_step = late.options.fixed_step = 5e-4;
    late.events = {{[](double t, State) { return std::sin(250 * (t - 1e9)); }, either, count}};
    constexpr double half_turn = std::numbers::pi / 250;
    trial.fires_at(late, {1e9 + half_turn, 1e9 + 2 * half_turn, 1e9 + 3 * half_turn}, 3e-7);

    Run far = trial.clock(0.05, 1);
    far.start[0] = 1e9;
    far.options = late.options;
    far.events = {{[](double, State y) { return y[0] - 1e9 - 0.03; }, rising, count}};
    trial.fires_at(far, {0.03}, 1e-5);
}

/// The second state leaves the largest double at the event, so just before it would overflow.
void at_the_top(const Trial& trial) {
    bool finite = true;
    const auto rate = [](double, State y, std::span<double> out) {
        out[0] = 1;
        out[1] = -0x1p1020 * y[2];
        out[2] = 0;
    };
    Run run = trial.run(rate, {0, DBL_MAX, 0}, 2);
    const auto held = [&](double, State y) {
        finite = finite && std::isfinite(y[1]);
        return std::min(y[0] - 1, 0.0) * (1 - y[2]);
    };
    run.events = {{held, rising, [](std::span<double> y) { y[2] = 1; }}};
    // A method's stages may overflow too, and then it fails.
    const bool failed = run.solve() != MATH_ENGINE_STATUS_OK;
    trial.holds(run.firings.size() == 1 && (!failed || trial.solver.method.adaptive), "the event");
    trial.holds(finite, "every state that the function saw is finite");
}

constexpr Case cases[] = {
    {"together",
     "Of functions that reach zero together, amid their rounding errors, each fires once if it "
     "crosses in its direction, and else not at all.",
     together},
    {"wedge",
     "A ball that one wall of a wedge sends back into the other at the same instant ends the run "
     "with EVENTS_ACCUMULATE, in the corner.",
     wedge},
    {"curved_floor",
     "A ball that stops bouncing on a curved floor ends the run with EVENTS_ACCUMULATE, on the "
     "floor.",
     curved_floor},
    {"stick_slip",
     "A velocity that one action holds at zero does not fire when another action lets it go.",
     stick_slip},
    {"barely_moving",
     "An action that only counts does not stop its function, in short steps at a time or a state "
     "of 1e9.",
     barely_moving},
    {"at_the_top", "After an action at the largest double, an event sees only finite states.",
     at_the_top},
};

const Registration registration([](std::vector<Study>& studies) {
    add_cases(studies, "contacts", cases);
});

} // namespace
} // namespace verify::ode::contact_claims
