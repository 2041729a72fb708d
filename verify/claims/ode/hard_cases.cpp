// Small forms of faults with events and steps that users have reported in other libraries.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "verify/claims/ode/cases.hpp"

namespace verify::ode::hard_case_claims {
namespace {

constexpr std::uint32_t rising = MATH_ENGINE_EVENT_RISING;
constexpr std::uint32_t falling = MATH_ENGINE_EVENT_FALLING;

void close_pair(const Trial& trial) {
    Run run = trial.clock(-2);
    run.start = {run.start_time = 2};
    run.events = {at_level(1e-8, rising), at_level(3e-8, rising), at_level(1, falling)};
    if (trial.fires_at(run, {3e-8, 1e-8}, rounding)) {
        trial.holds(run.firings[0].index == 1 && run.firings[1].index == 0, "their indices");
    }
}

void backward_samples(const Trial& trial) {
    Run run = trial.run([](double t, State, std::span<double> out) { out[0] = -std::sin(t); },
                        {std::cos(3)}, 0, 1);
    run.start_time = 3;
    run.sample_times = {2, 1};
    if (trial.solves(run) && trial.holds(run.samples.size() == 2, "the count of samples")) {
        trial.near(run.samples[0][0], std::cos(2), 10 * trial.tolerance, "cos 2");
        trial.near(run.samples[1][0], std::cos(1), 10 * trial.tolerance, "cos 1");
    }
}

/// All the positions, then all the velocities.
void coast(double /*time*/, State y, std::span<double> out) {
    std::ranges::fill(std::ranges::copy(y.last(y.size() / 2), out.begin()).out, out.end(), 0);
}

void corner(const Trial& trial) {
    Run run = trial.run(coast, {1, 1, -1, -1}, 3);
    for (const std::size_t axis : {0U, 1U}) {
        run.events.push_back({[axis](double, State y) { return y[axis]; }, falling,
                              [axis](std::span<double> y) { y[2 + axis] *= -1; }});
    }
    if (trial.fires_at(run, {1, 1}, rounding)) {
        trial.near(run.reached.state[0], 2, rounding, "x");
        trial.near(run.reached.state[1], 2, rounding, "y");
    }
}

void dying_bounce(const Trial& trial) {
    for (const double restitution : {0.5, 0.0, 0.1, 0.9}) {
        for (const std::uint32_t direction :
             {MATH_ENGINE_EVENT_FALLING, MATH_ENGINE_EVENT_EITHER}) {
            const double rest = (1 + restitution) / (1 - restitution);
            Run run = trial.fall(5, 0, rest + 1);
            run.events = {bounce(restitution)};
            run.events[0].direction = direction;
            run.keeps_steps = true;
            trial.holds(run.solve() == MATH_ENGINE_STATUS_EVENTS_ACCUMULATE, "the status");
            trial.near(run.reached.time, rest, 1e-5, "the time of rest");
            trial.near(run.reached.state[0], 0, 1e-12, "the height");
            trial.holds(std::ranges::all_of(run.steps,
                                            [](const Moment& it) { return it.state[0] > -1e-12; }),
                        "every step ends above the floor");
        }
    }
}

void lasting_bounce(const Trial& trial) {
    Run run = trial.fall(5, 0, 10'000);
    run.events = {bounce(1)};
    std::vector<double> times(5'000);
    std::ranges::generate(times, [time = -1.0]() mutable { return time += 2; });
    trial.fires_at(run, times, 1e-6);
}

void on_the_floor(const Trial& trial) {
    for (const double velocity : {-5, 5}) {
        Run run = trial.fall(0, velocity, 4);
        run.events = {{.function = first_state, .direction = falling, .terminal = true}};
        const double time = velocity < 0 ? 0 : 1;
        if (trial.fires_at(run, {time}, rounding)) {
            trial.holds(run.result.flags == MATH_ENGINE_ODE_STOPPED &&
                            run.reached.time == run.firings[0].time,
                        "the stop");
        }
    }
}

Run burn(const Trial& trial) {
    return trial.run(
        [](double t, State, std::span<double> out) { out[0] = 6 <= t && t < 16 ? 30 : 0; }, {0},
        600);
}

void burn_with_breakpoints(const Trial& trial) {
    Run run = burn(trial);
    run.breakpoints = {6, 16};
    if (trial.solves(run)) {
        trial.near(run.reached.state[0], 300, 300 * rounding, "the speed");
    }
}

void burn_as_formula(const Trial& trial) {
    if (Run run = burn(trial); trial.solves(run)) {
        trial.near(run.reached.state[0], 300, 1e-4, "the speed");
    }
}

void pulse(const Trial& trial) {
    for (const double centre : {40.0, 7.0, 23.3, 61.7, 77.0, 93.0}) {
        Run run = trial.run(
            [centre](double t, State, std::span<double> out) {
                out[0] = 10 * std::exp(-(t - centre) * (t - centre));
            },
            {0}, 100);
        if (trial.solves(run)) {
            trial.near(run.reached.state[0], 10 / std::numbers::inv_sqrtpi, 1e-6, "the speed");
        }
    }
}

void neurons(const Trial& trial) {
    const auto charge = [](double, State v, std::span<double> out) {
        out[0] = 1.5 - v[0];
        out[1] = 1.5 - v[1];
    };
    Run run = trial.run(charge, {0, 0.002}, 150, 1);
    for (const std::size_t i : {0U, 1U}) {
        run.events.push_back({[i](double, State v) { return v[i] - 1; }, rising,
                              [i](std::span<double> v) { v[i] = 0; }});
    }
    std::vector<double> times;
    for (int reset = 1; reset <= 136; ++reset) {
        times.insert(times.end(),
                     {reset * std::log(3) + std::log(1.498 / 1.5), reset * std::log(3)});
    }
    if (trial.fires_at(run, times, 1e-5)) {
        trial.holds(std::ranges::count(run.firings, 0U, &Firing::index) == 136,
                    "the resets of each");
    }
}

void far_end(const Trial& trial) {
    const auto slope = [](double t, State, std::span<double> out) {
        out[0] = (t - 3) * (t - 3.01) + (2 * t - 6.01) * (t - 7);
    };
    for (const double end : {1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}) {
        Run run = trial.run(slope, {-3 * 3.01 * 7}, end);
        run.events = {{first_state}};
        std::vector<double> times{3, 3.01, 7};
        if (!trial.solver.method.adaptive) { // Fixed steps cannot go all the way.
            run.events.push_back(
                {.function = [](double t, State) { return t - 8; }, .terminal = true});
            times.push_back(8);
        }
        trial.fires_at(run, times, trial.tolerance);
    }
}

/// Neither rate shows a time scale at the start.
void flat_start(const Trial& trial) {
    for (const double end : {1e9, 1e18, 1e300}) {
        Run quartic = trial.run(
            [](double t, State, std::span<double> out) { out[0] = 4 * t * t * t; }, {0}, end);
        quartic.events = {at_level(1, rising)};
        quartic.events[0].terminal = true;
        trial.fires_at(quartic, {1}, 10 * trial.tolerance);

        Run bump =
            trial.run([](double t, State, std::span<double> out) { out[0] = t * t * std::exp(-t); },
                      {0}, end);
        bump.events = {{.function = [](double t, State) { return t - 60; }, .terminal = true}};
        if (trial.solves(bump)) {
            trial.near(bump.reached.state[0], 2, 100 * trial.tolerance, "the integral");
        }
    }
}

void posts(const Trial& trial) {
    // The first post within 0.1 of the line is that at x = 251.
    const double pace = std::hypot(10, 0.004);
    const double across = (0.2 * 10 - 250.5 * 0.004) / pace;
    const double hit =
        ((250.5 * 10 + 0.2 * 0.004) / pace - std::sqrt(0.01 - across * across)) / pace;
    for (const double longest_step : {0.0, 0.5, 0.9, 2.0, 5.0}) {
        Run run = trial.run(coast, {0.5, 0.2, 10, -0.004}, 50);
        run.options.longest_step = longest_step;
        run.events = {
            {.function = [](double,
                            State y) { return std::hypot(y[0] - std::rint(y[0]), y[1]) - 0.1; },
             .direction = falling,
             .terminal = true}};
        trial.fires_at(run, {hit}, 1e-9);
    }
}

void seen_dip(const Trial& trial) {
    double earliest = HUGE_VAL;
    const auto dipping = [&](double t, State) {
        const bool dips = t > 1 && std::fmod(t, 0x1p-10) < 0x1p-13;
        earliest = dips ? std::min(earliest, t) : earliest;
        return dips ? -1 : 1;
    };
    for (const double end : {10.0, 1e3, 1e6}) {
        Run run = trial.clock(end);
        run.events = {{.function = dipping, .direction = falling, .terminal = true}};
        earliest = HUGE_VAL;
        trial.holds(run.solve() != MATH_ENGINE_STATUS_OK ||
                        run.reached.time <= earliest * (1 + 0x1p-50),
                    "the stop");
    }
}

void far_walls(const Trial& trial) {
    constexpr double speed = 7001.3;
    for (int k = 0; k < 20; ++k) {
        const double width = 3e7 + 1000 * k;
        const double crossing = width / speed;
        Run run = trial.run(coast, {0, speed}, 4.5 * crossing, 1e5);
        run.events = {at_level(0), at_level(width)};
        for (Event& wall : run.events) {
            wall.action = [](std::span<double> y) { y[1] = -y[1]; };
            wall.surface_tolerance = k % 2 == 0 ? 1e-9 : 0;
        }
        trial.fires_at(run, {crossing, 2 * crossing, 3 * crossing, 4 * crossing},
                       crossing * rounding);

        // The same, where the caller stops at each wall and starts again.
        for (Event& wall : run.events) {
            wall.terminal = true;
            wall.surface_tolerance = 1e-9;
        }
        for (int hit = 1; hit <= 4 && trial.fires_at(run, {hit * crossing}, crossing * rounding);
             ++hit) {
            run.start_time = run.reached.time;
            run.start = run.reached.state;
        }
    }
}

void sample_at_stop(const Trial& trial) {
    for (int i = 0; i < 50; ++i) {
        Run run = trial.clock(20);
        run.start_time = 10 + i / 17.0;
        run.events = {{.function = [](double t, State) { return 13 - t; }, .terminal = true}};
        run.sample_times = {13, 13.001};
        if (trial.fires_at(run, {13}, rounding)) {
            trial.holds(run.samples.size() == 1 && run.result.sample_count == 1,
                        "the count of samples");
        }
    }
}

constexpr Case hard_cases[]{
    {"close_pair",
     "Going back in time, events 2e-8 apart both fire, in that order. Their direction is that of "
     "increasing time.",
     close_pair},
    {"backward_samples", "From t = 3 back to 0, samples of cos t are within 10 tolerances.",
     backward_samples},
    {"corner", "A point that meets two walls at once is reflected by both.", corner},
    {"dying_bounce",
     "A ball that bounces ever lower ends on the floor at its time of rest, with "
     "EVENTS_ACCUMULATE.",
     dying_bounce},
    {"lasting_bounce", "An elastic ball makes 5,000 bounces, each within 1e-6 s of its time.",
     lasting_bounce},
    {"on_the_floor",
     "A falling stop fires at once for a ball that is on the floor and moves down, and on landing "
     "for one that moves up.",
     on_the_floor},
    {"burn_with_breakpoints",
     "A burn of 10 s in 600 s, between breakpoints, gives its speed to rounding.",
     burn_with_breakpoints},
    {"burn_as_formula",
     "With the default steps and no breakpoints, a burn of 10 s in 600 s gives its speed within "
     "1e-4 m/s.",
     burn_as_formula, adaptive},
    {"pulse", "With the default steps, a smooth pulse after a coast is not stepped over.", pulse},
    {"neurons", "Two states that are reset 0.0013 s apart are each reset all 136 times.", neurons},
    {"far_end",
     "The roots 3, 3.01 and 7 of a cubic are found to the tolerance, with the end anywhere from "
     "1e3 to 1e9.",
     far_end},
    {"flat_start", "A rate that starts flat is followed, with the end anywhere up to 1e300.",
     flat_start, adaptive},
    {"posts", "A path that misses 250 posts stops at the next, whatever the longest step.", posts},
    {"seen_dip",
     "A run never goes past a dip that a call of its terminal event's function has shown.",
     seen_dip},
    {"far_walls",
     "Between walls 3e7 m apart, each hit fires once, also when the run is started again at each.",
     far_walls},
    {"sample_at_stop",
     "A sample at the time of a terminal event is written, and a later one is not.",
     sample_at_stop},
};

void add_studies(std::vector<Study>& studies) {
    add_cases(studies, "hard_cases", hard_cases);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::hard_case_claims
