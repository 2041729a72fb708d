// What the header promises of steps: their lengths, their tolerances and what they show.
#include <algorithm>
#include <cmath>

#include "verify/claims/ode/cases.hpp"

namespace verify::ode::step_rule_claims {
namespace {

void oscillate(double /*time*/, State y, std::span<double> out) {
    out[0] = y[1];
    out[1] = -y[0];
}

/// Makes a run list the times at which its rate is evaluated.
void log_times(Run& run, std::vector<double>& times) {
    run.rate = [&times, rate = run.rate](double t, State y, std::span<double> out) {
        times.push_back(t);
        rate(t, y, out);
    };
}

double longest_step_of(const Run& run) {
    double longest = 0;
    double time = run.start_time;
    for (const Moment& step : run.steps) {
        longest = std::max(longest, step.time - time);
        time = step.time;
    }
    return longest;
}

/// One state of 19 decays, and the others stand still, so only that one's tolerances matter.
void own_tolerances(const Trial& trial) {
    constexpr std::size_t count = 19;
    constexpr double loose = 1e-2;
    for (std::size_t moving = 0; moving < count; ++moving) {
        const auto decay = [moving](double t, State y, std::span<double> out) {
            std::ranges::fill(out, 0);
            out[moving] = -2 * t * y[moving];
        };
        for (const auto array : {&math_engine_ode_options_f64_t::absolute_tolerances,
                                 &math_engine_ode_options_f64_t::relative_tolerances}) {
            Run run = trial.run(decay, std::vector<double>(count, 1), 2);
            run.context.absolute_tolerance = run.context.relative_tolerance = 1e-15;
            run.options.first_step = 0.125;
            run.options.longest_step = 2;
            std::vector<double> tolerances(count, loose);
            tolerances[moving] = trial.tolerance;
            run.options.*array = tolerances.data();
            trial.solves(run);
            trial.near(run.reached.state[moving], std::exp(-4), 10 * trial.tolerance,
                       "its own is tight");
            const std::uint64_t steps = run.result.accepted_step_count;

            tolerances.assign(count, trial.tolerance);
            tolerances[moving] = loose;
            trial.solves(run);
            // At order 13, the limit on their growth sets most of so few steps.
            const std::uint64_t fewer = run.result.accepted_step_count;
            trial.holds(run.result.method_order == 13 ? fewer < steps : 2 * fewer <= steps,
                        "its own is loose");
        }
    }
}

void first_step(const Trial& trial) {
    for (const double length : {1e-9, 1e-3, 0.01}) {
        Run run = trial.run(oscillate, {0, 1}, 10);
        run.options.first_step = length;
        run.keeps_steps = true;
        if (trial.solves(run)) {
            trial.near(run.steps.at(0).time, length, length * rounding, "a short one");
        }
    }
    Run run = trial.run(oscillate, {0, 1}, 100);
    run.options.first_step = 3;
    run.options.longest_step = 100;
    std::vector<double> times;
    log_times(run, times);
    if (trial.solves(run)) {
        times.resize(is_explicit(trial.solver.method) ? trial.solver.method.evaluations : 12);
        trial.near(std::ranges::max(times), 3, rounding, "a long one");
        trial.holds(run.result.rejected_step_count > 0, "a long one is rejected");
    }
}

void longest_step(const Trial& trial) {
    for (const auto& [option, context] :
         {std::pair{0.3, 0.0}, {0.0, 0.3}, {0.3, 0.01}, {0.3, 5.0}}) {
        Run run = trial.fall(0, 0, 3.1);
        run.options.longest_step = option;
        run.options.first_step = context == 0 ? 1 : 0;
        run.context.maximum_step_seconds = context;
        run.keeps_steps = true;
        if (trial.solves(run)) {
            trial.findings.within(trial.claim, longest_step_of(run), 0.3 + rounding);
            trial.holds(longest_step_of(run) > 0.2, "no shorter limit applies");
        }
    }
}

void default_limits(const Trial& trial) {
    for (const double end : {1e-3, 1.0, 600.0, 1e9}) {
        for (const double first : {0.0, end * 1e-7}) {
            Run run = trial.clock(end);
            run.options.first_step = first;
            run.keeps_steps = true;
            std::vector<double> times;
            log_times(run, times);
            if (!trial.solves(run)) {
                continue;
            }
            std::ranges::sort(times);
            for (std::size_t i = 1; i < times.size(); ++i) {
                const double limit = std::min(end / 50, run.steps.at(0).time + times[i - 1] / 8);
                trial.findings.within(trial.claim, times[i] - times[i - 1], limit * (1 + rounding));
            }
        }
    }
}

void fixed_steps(const Trial& trial) {
    Run run = trial.clock(101);
    run.start_time = 1;
    run.options.fixed_step = 0.1;
    run.breakpoints = {1.25};
    run.keeps_steps = true;
    std::vector<double> ends{1.1, 1.2};
    for (int i = 0; i < 998; ++i) {
        ends.push_back(1.25 + i * 0.1);
    }
    ends.push_back(101);
    if (trial.solves(run) && trial.holds(run.steps.size() == ends.size(), "the count of steps")) {
        for (std::size_t i = 0; i < ends.size(); ++i) {
            trial.near(run.steps[i].time, ends[i], 4 * unit_roundoff * ends[i],
                       "the end of a step");
        }
    }
}

/// The rate is the number of breakpoints passed, by < in one state and by <= in the other.
void breakpoints(const Trial& trial) {
    const std::vector<double> jumps{-1, 0.1, 0.7, 0.7, 0.7 + 1e-12, 1, 2.9, 5};
    const auto staircase = [&](double t, State, std::span<double> out) {
        out[0] = static_cast<double>(std::ranges::lower_bound(jumps, t) - jumps.begin());
        out[1] = static_cast<double>(std::ranges::upper_bound(jumps, t) - jumps.begin());
    };
    Run run = trial.run(staircase, {0, 0}, 3);
    run.breakpoints = jumps;
    run.keeps_steps = run.estimates_error = true;
    if (!trial.solves(run)) {
        return;
    }
    double area = 0;
    for (const double jump : jumps) {
        area += std::clamp(3 - jump, 0.0, 3.0);
        trial.holds(std::ranges::count(run.steps, jump, &Moment::time) ==
                        (0 < jump && jump < 3 ? 1 : 0),
                    "a step ends at each");
    }
    for (const std::size_t i : {0U, 1U}) {
        trial.near(run.reached.state[i], area, area * rounding, "the integral");
        trial.near(run.global_error[i], 0, area * rounding, "the rerun's");
    }
    trial.holds(run.result.rejected_step_count == 0, "no step meets a jump");
}

void evaluations(const Trial& trial) {
    const Method& method = trial.solver.method;
    for (const double first : {0.0, 0.01}) {
        Run run = trial.fall(5, 0, 2);
        run.options.first_step = first;
        run.breakpoints = {0.45};
        run.events = {bounce(1)};
        std::vector<double> times;
        log_times(run, times);
        if (trial.solves(run)) {
            trial.holds(run.result.evaluation_count == times.size(), "evaluation_count");
        }
        run.events.clear();
        run.breakpoints.clear();
        if (trial.solves(run)) {
            trial.holds(run.result.evaluation_count ==
                            (method.adaptive && first == 0 ? 2 : 1) +
                                method.evaluations * run.result.accepted_step_count,
                        "the evaluations of a step");
        }
    }
}

/// An oscillator that is reflected at one level, with another level recorded.
Run rattle(const Trial& trial) {
    Run run = trial.run(oscillate, {0, 1}, 20, 16);
    run.events = {at_level(0.3), at_level(0.8, MATH_ENGINE_EVENT_RISING)};
    run.events[1].action = [](std::span<double> y) { y[1] = -y[1]; };
    run.breakpoints = {7.5};
    run.keeps_steps = true;
    return run;
}

void on_step(const Trial& trial) {
    Run run = rattle(trial);
    if (trial.solves(run) &&
        trial.holds(run.steps.size() == run.result.accepted_step_count, "once for each")) {
        trial.holds(std::ranges::adjacent_find(run.steps, std::greater_equal(), &Moment::time) ==
                        run.steps.end(),
                    "in order");
        trial.holds(run.steps.back().time == 20 && run.steps.back().state == run.reached.state,
                    "the last");
    }
}

bool same_moments(const std::vector<Moment>& a, const std::vector<Moment>& b) {
    return std::ranges::equal(a, b, [](const Moment& x, const Moment& y) {
        return x.time == y.time && x.state == y.state;
    });
}

void same_steps(const Trial& trial) {
    Run run = rattle(trial);
    run.sample_times = {0, 0.1, 7.5, 13, 20};
    run.keeps_dense = run.estimates_error = true;
    Run bare = rattle(trial);
    bare.events.erase(bare.events.begin());
    trial.holds(trial.solves(run) && trial.solves(bare) && same_moments(run.steps, bare.steps),
                "the steps");
}

void samples_are_dense(const Trial& trial) {
    Run kept = rattle(trial);
    kept.keeps_dense = true;
    Run sampled = rattle(trial);
    trial.solves(kept);
    for (int i = 0; i <= 300; ++i) {
        sampled.sample_times.push_back(i / 15.0);
    }
    for (const Moment& step : kept.steps) {
        sampled.sample_times.insert(sampled.sample_times.end(),
                                    {std::nextafter(step.time, 0), step.time});
    }
    std::ranges::sort(sampled.sample_times);
    if (trial.solves(sampled) && trial.holds(sampled.samples.size() == sampled.sample_times.size(),
                                             "the count of samples")) {
        const auto same = [](double a, double b) { return same_bits(a, b); };
        for (std::size_t i = 0; i < sampled.samples.size(); ++i) {
            trial.holds(std::ranges::equal(sampled.samples[i],
                                           kept.dense_at(sampled.sample_times[i]), same),
                        "a sample");
        }
    }
}

constexpr Case step_rules[]{
    {"own_tolerances",
     "Each state is held to its own absolute and relative tolerance, and to no other's.",
     own_tolerances, adaptive},
    {"first_step", "The first trial has the length given.", first_step, adaptive},
    {"longest_step",
     "No step is longer than longest_step, or than the context's limit if that is 0.", longest_step,
     adaptive},
    {"default_limits",
     "By default the rate is evaluated every 1/50 of the interval, and every first step plus 1/8 "
     "of the elapsed time.",
     default_limits, adaptive},
    {"fixed_steps",
     "Fixed steps end at their multiples from the start or the last breakpoint, with no drift.",
     fixed_steps, [](const Method& method) { return !method.adaptive; }},
    {"breakpoints",
     "A step ends at each breakpoint, and sees only its own side of a jump there, by < or by <=.",
     breakpoints},
    {"evaluations", "A step takes the stated evaluations, and the result counts them all.",
     evaluations, is_explicit},
    {"on_step", "on_step is shown each accepted step once, in order, up to the final state.",
     on_step},
    {"same_steps",
     "Samples, dense output, recorded events and the global error change no step by a bit.",
     same_steps},
    {"samples_are_dense", "The dense output gives what a sample at that time does, bit for bit.",
     samples_are_dense},
};

void add_studies(std::vector<Study>& studies) {
    add_cases(studies, "step_rules", step_rules);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::step_rule_claims
