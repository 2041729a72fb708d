// Stiff problems with exact answers, each of which defeats some shortcut of an implicit method.
#include "verify/claims/stiff/runs.hpp"

namespace verify::ode::stiff::hard_case_claims {
namespace {

auto constant(double value) {
    return [value](double) { return value; };
}

/// At 200 samples and the end. It also holds the run to a cost that no explicit method could meet.
void follows_cosine(const Trial& trial, Run run, std::string_view what,
                    std::uint64_t budget = 100'000) {
    for (int k = 0; k <= 200; ++k) {
        run.sample_times.push_back(run.end_time * (k / 200.0));
    }
    run.context.max_evaluations = budget;
    if (trial.solves(run)) {
        for (std::size_t k = 0; k < run.samples.size(); ++k) {
            trial.near(run.samples[k][0], std::cos(run.sample_times[k]), 4 * trial.tolerance, what);
        }
    }
}

void between_steps(const Trial& trial) {
    for (const double stiffness : {1e3, 1e6, 1e12, 1e30}) {
        for (const double first_step : {0.0, 20.0}) {
            Run run = follower(trial, constant(stiffness), 20);
            run.options.first_step = first_step;
            run.options.longest_step = 20;
            follows_cosine(trial, run, "a sample");
        }
    }
}

/// The first state then stops following, and a second one keeps the iteration busy.
void switched_off(const Trial& trial) {
    for (const double stiffness : {1e4, 1e7, 1e10, 1e14, 1e18}) {
        const auto rate = [=](double t, State y, std::span<double> out) {
            out[0] = t < 1 ? -stiffness * (y[0] - 1) : (t - 1) * (t - 1) * (t - 1);
            out[1] = 30 * std::cos(30 * t) - y[1] + std::sin(30 * t);
        };
        if (Run run = trial.run(rate, {1, 0}, 2); trial.solves(run)) {
            trial.near(run.reached.state[0], 1.25, 100 * trial.tolerance, "the end");
        }
    }
}

/// After t = 1 the stiffness is 1. A second state shares the first one's mode, or has its own.
void weakened(const Trial& trial) {
    const auto forced = [](double t) { return (std::cos(t) + std::sin(t)) / 2; };
    for (const double before : {1e6, 1e12, 1e18}) {
        const auto stiffness = [=](double t) { return t < 1 ? before : 1; };
        const auto alone = [=](double t, State y, std::span<double> out) {
            out[0] = -stiffness(t) * (y[0] - std::cos(t));
            out[1] = -1e20 * (y[1] - std::sin(t));
        };
        // The sum is 1/(1 + t), and the difference is the state above.
        const auto coupled = [=](double t, State y, std::span<double> out) {
            const double fast = -stiffness(t) * (y[0] - y[1] - std::cos(t));
            const double slow = -(y[0] + y[1]) * (y[0] + y[1]);
            out[0] = (slow + fast) / 2;
            out[1] = (slow - fast) / 2;
        };
        const double at_drop = std::cos(1) + std::sin(1) / before;
        const double end = forced(3) + (at_drop - forced(1)) * std::exp(-2);
        if (Run run = trial.run(alone, {1, 0}, 3); trial.solves(run)) {
            trial.near(run.reached.state[0], end, 100 * trial.tolerance, "one state");
        }
        // Past 1e15, the slow term is lost in the rounding of the fast one.
        if (Run run = trial.run(coupled, {1, 0}, 3); before < 1e15 && trial.solves(run)) {
            trial.near(run.reached.state[0] - run.reached.state[1], end, 100 * trial.tolerance,
                       "a difference of two");
        }
    }
}

void poor_jacobian(const Trial& trial) {
    for (const double factor :
         std::initializer_list<double>{0.0, -1.0, 0.7, 2.0, 30.0, NAN, HUGE_VAL}) {
        Run run = follower(trial, constant(100), 2);
        run.jacobian = [=](double, State, const SetElement& set) { set(0, 0, -100 * factor); };
        follows_cosine(trial, run, "a sample", 1'000'000);
    }
    for (const double absurd : {-1e12, 1e12, -1e16, -1e30}) {
        Run run = follower(trial, constant(1), 2);
        run.jacobian = [=](double, State, const SetElement& set) { set(0, 0, absurd); };
        run.context.max_evaluations = 10'000;
        trial.holds(run.solve() != MATH_ENGINE_STATUS_OK ||
                        std::abs(run.reached.state[0] - std::cos(2)) <= 100 * trial.tolerance,
                    "an absurd one gives no wrong answer");
    }
}

/// Two states that exchange so fast that the step's own term is lost beside theirs.
void singular(const Trial& trial) {
    constexpr double speed = 0x1p70;
    Run run = trial.run(
        [](double, State y, std::span<double> out) {
            out[0] = speed * (y[1] - y[0]);
            out[1] = -out[0];
        },
        {1, 1}, 0x1p-10);
    run.options.first_step = run.options.longest_step = 0x1p-10;
    if (trial.solves(run)) {
        trial.holds(run.result.rejected_step_count > 0, "the first trial is rejected");
        trial.near(run.reached.state[0], 1, trial.tolerance, "the end");
    }
}

/// y' = -1000 y^3 from 10, in a first trial over which the Jacobian falls a millionfold.
void divergent(const Trial& trial) {
    Run run = trial.run(
        [](double, State y, std::span<double> out) { out[0] = -1000 * y[0] * y[0] * y[0]; }, {10},
        5);
    run.options.first_step = run.options.longest_step = 5;
    if (trial.solves(run)) {
        trial.holds(run.result.rejected_step_count > 0, "the first trial is rejected");
        trial.near(run.reached.state[0], 1 / std::sqrt(0.01 + 2000 * 5), 4 * trial.tolerance,
                   "the end");
    }
}

/// The mode picks a target by comparison, and multiplies a large factor.
void modes(const Trial& trial) {
    Run run = trial.run(
        [](double t, State y, std::span<double> out) {
            out[0] = 0;
            out[1] = -1e7 * (y[1] - 1e3 * y[0] * std::sin(t) - (y[0] == 0 ? 1 : 2));
        },
        {0, 1}, 3);
    run.events = {{.function = [](double t, State) { return t - 1; },
                   .action = [](std::span<double> y) { y[0] = 3; }}};
    run.keeps_steps = true;
    if (trial.solves(run)) {
        trial.holds(
            std::ranges::all_of(
                run.steps, [](const Moment& it) { return it.state[0] == 0 || it.state[0] == 3; }),
            "the mode");
        const double end = 2 + 3e3 * (std::sin(3) - std::cos(3) / 1e7) / (1 + 1e-14);
        trial.near(run.reached.state[1], end, 4 * end * trial.tolerance, "the end");
    }
}

/// On the dense output the state is a little off its course, and would fall back through the level.
/// A second event is only recorded, earlier in the same steps.
void actions(const Trial& trial) {
    for (const double stiffness : {1e4, 1e8, 1e12}) {
        Run run = follower(trial, constant(stiffness), 30);
        run.events = {at_level(0.5), at_level(0.51)};
        run.events[0].action = [](std::span<double>) {};
        std::vector<double> times;
        for (int turn = 0; turn < 5; ++turn) {
            for (const double phase :
                 {std::acos(0.51), std::acos(0.5), -std::acos(0.5), -std::acos(0.51)}) {
                times.push_back(2 * std::numbers::pi * (phase > 0 ? turn : turn + 1) + phase);
            }
        }
        std::erase_if(times, [](double time) { return time > 30; });
        trial.fires_at(run, times, 4 * trial.tolerance);
    }
}

void steady_state(const Trial& trial) {
    for (const double level : {0.0, 0.1}) {
        Run run = trial.run(
            [=](double, State y, std::span<double> out) {
                out[0] = -1e3 * (y[0] - level);
                out[1] = y[0] - y[1];
            },
            {1, 2}, 1e290);
        run.context.max_evaluations = 100'000;
        if (trial.solves(run)) {
            trial.near(run.reached.state[1], level, trial.tolerance, "the end");
        }
    }
}

/// y = t^2 from 0, where the rate's derivative is infinite and below which it has no value.
void edge_of_domain(const Trial& trial) {
    Run run = trial.run([](double t, State y,
                           std::span<double> out) { out[0] = 2 * t + 1e3 * (t - std::sqrt(y[0])); },
                        {0}, 2);
    if (trial.solves(run)) {
        trial.near(run.reached.state[0], 4, 20 * trial.tolerance, "the end");
    }
}

void below_rounding(const Trial& trial) {
    Run run = follower(trial, constant(1e6), 1);
    run.context.absolute_tolerance = 1e-300;
    run.context.relative_tolerance = 0;
    run.context.max_evaluations = 100'000;
    if (trial.solves(run)) {
        trial.near(run.reached.state[0], std::cos(1), 0x1p-48, "the end");
    }
}

void coarse_rate(const Trial& trial) {
    Run coarse = trial.run(
        [](double t, State y, std::span<double> out) {
            out[0] = -1e4 * ((y[0] + 4096) - (std::cos(t) + 4096)) - std::sin(t);
        },
        {1}, 5);
    follows_cosine(trial, coarse, "a rate that loses 12 bits");
}

void small_intermediate(const Trial& trial) {
    for (const double tolerance : {1e-3, 3e-4, 1e-4, 1e-5, 3e-6, 1e-6, 1e-7}) {
        Run run = trial.run(
            [](double, State y, std::span<double> out) {
                out[0] = 1e4 * y[1] * y[2] - 0.04 * y[0];
                out[2] = 3e7 * y[1] * y[1];
                out[1] = -out[0] - out[2];
            },
            {1e4, 0, 0}, 1e8);
        run.context.absolute_tolerance = run.context.relative_tolerance = tolerance;
        run.context.max_evaluations = 8'000;
        if (trial.solves(run)) {
            const auto& y = run.reached.state;
            trial.near(y[0] + y[1] + y[2], 1e4, 1e4 * tolerance, "the total");
        }
    }
}

constexpr Case cases[]{
    {"between_steps",
     "Samples of a state that follows cos t are within 4 tolerances, with a stiffness from 1e3 to "
     "1e30 and no limit on the step.",
     between_steps},
    {"switched_off",
     "A stiff term that is switched off without a breakpoint does not leave its state frozen.",
     switched_off},
    {"weakened", "A stiffness of up to 1e18 that drops to 1 at once leaves the result accurate.",
     weakened},
    {"poor_jacobian",
     "A Jacobian that is wrong, of the wrong sign or not finite costs steps, and not accuracy.",
     poor_jacobian},
    {"divergent", "A step in which Newton's iteration cannot converge is taken again, shorter.",
     divergent},
    {"modes", "A mode that is kept in a state stays exact.", modes},
    {"steady_state", "A run settles, and reaches t = 1e290 in under 100,000 evaluations.",
     steady_state},
    {"edge_of_domain",
     "A run leaves the edge of its rate's domain, where the Jacobian is infinite.", edge_of_domain},
    {"coarse_rate", "A rate that loses 12 bits does not keep the iteration from ending.",
     coarse_rate},
};

constexpr Case cases_of_radau[]{
    {"below_rounding", "A tolerance below rounding is met to 2^-48.", below_rounding},
    {"small_intermediate",
     "Robertson's reaction from a total of 1e4 takes under 8,000 evaluations at each tolerance "
     "from 1e-3 to 1e-7, though its second state is near or below them.",
     small_intermediate},
    {"singular", "A step whose matrix is singular is taken again, shorter.", singular},
    {"actions",
     "An event with an action fires once at each crossing of a stiff state, and a recorded one "
     "beside it does too.",
     actions},
};

void add_studies(std::vector<Study>& studies) {
    add_cases(studies, "stiff_cases", cases, implicit_methods, Tier::engine);
    add_cases(studies, "recovery", cases_of_radau, radau_alone, Tier::engine);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::stiff::hard_case_claims
