// The general solver with every output and kind of event, resumed as need be. Its callbacks enter
// all that they are shown, so the hash holds every trial and every probe.
#include "verify/workload/workload.hpp"

#include <algorithm>

namespace verify::workload {
namespace {

using Status = math_engine_status_t;

constexpr std::size_t most_states = 11;
using OdeState = std::array<double, most_states>;

/// A ring of stiffening springs, each a position and a velocity, whose drive jumps at `kick`.
struct Chain {
    Ledger& ledger;
    double start, duration, stiffness, kick, restitution;
    int calls_left = 6000;

    Status enter(double time, const double* state, size_t size) {
        ledger.add(time);
        std::for_each(state, state + size, [&](double x) { ledger.add(x); });
        return --calls_left > 0 ? MATH_ENGINE_STATUS_OK : -1000;
    }

    static Status rate(double time, const double* y, size_t size, void* chain, double* out_rate) {
        Chain& self = *static_cast<Chain*>(chain);
        for (size_t i = 0; i < size; ++i) {
            const double x = y[i - i % 2];
            const double pull = y[(i + 1) % size] / 8 - self.stiffness * x * (1 + x * x / 16);
            out_rate[i] = i % 2 == 0 && i + 1 < size ? y[i + 1] : pull + (time < self.kick ? 0 : 1);
        }
        return self.enter(time, y, size);
    }

    static Status on_step(double time, const double* y, size_t size, void* chain) {
        return static_cast<Chain*>(chain)->enter(time, y, size);
    }
};

/// Where the first state has a value, or twice near a fraction of the run.
struct Level {
    Chain& chain;
    bool of_time;
    double value;

    static Status height(double time, const double* y, size_t size, void* level,
                         double* out_value) {
        const auto& [chain, of_time, value] = *static_cast<Level*>(level);
        const double past = (time - chain.start) / chain.duration - value;
        *out_value = of_time ? past * past - 0x1p-10 : y[0] - value;
        return chain.enter(time, y, size);
    }

    static Status bounce(double time, double* y, size_t size, void* level) {
        Chain& chain = static_cast<Level*>(level)->chain;
        y[1 % size] *= -chain.restitution;
        return chain.enter(time, y, size);
    }
};

math_engine_ode_event_f64_t draw_event(Ledger& ledger, Numbers& numbers, Level& level) {
    math_engine_ode_event_f64_t event;
    CALL(math_engine_ode_event_f64_init, Level::height, &level,
         static_cast<std::uint32_t>(numbers.integer(1, 3)), &event);
    ledger.add(event.direction, event.flags, event.surface_tolerance);
    event.flags = numbers.chance(0.25) ? std::uint32_t{MATH_ENGINE_ODE_EVENT_TERMINAL} : 0;
    event.action = numbers.chance(0.4) ? Level::bounce : nullptr;
    event.surface_tolerance = numbers.pick(std::array{0.0, 0.0, 0x1p-12});
    return event;
}

math_engine_ode_options_f64_t draw_options(Ledger& ledger, Numbers& numbers, double length,
                                           OdeState& tolerances) {
    math_engine_ode_options_f64_t options;
    CALL(math_engine_ode_options_f64_init, static_cast<std::uint32_t>(numbers.integer(1, 3)),
         &options);
    ledger.add(options.method, options.first_step, options.longest_step, options.fixed_step);
    std::generate(tolerances.begin(), tolerances.end(), [&] { return numbers.scale(-24, -8); });
    options.absolute_tolerances = numbers.chance(0.75) ? tolerances.data() : nullptr;
    options.relative_tolerances = numbers.chance(0.5) ? tolerances.data() : nullptr;
    options.first_step = numbers.chance(0.75) ? 0 : length * numbers.scale(-8, 0);
    options.longest_step = numbers.chance(0.25) ? 0 : length * numbers.scale(-3, 0);
    options.fixed_step = length * numbers.scale(-4, -2);
    return options;
}

/// Times along the run, in its order.
template <std::size_t size>
std::array<double, size> draw_times(Numbers& numbers, const Chain& chain) {
    std::array<double, size> times{};
    std::generate(times.begin(), times.end(), [&] { return numbers.fraction(); });
    std::sort(times.begin(), times.end());
    for (double& time : times) {
        time = chain.start + time * chain.duration;
    }
    return times;
}

} // namespace

void run_ode(Ledger& ledger, Numbers& numbers, const Context& shared) {
    if (numbers.chance(0.7)) {
        numbers.keep_everyday();
    }
    Chain chain{ledger, numbers.any(),     numbers.scale(-3, 0), numbers.positive(),
                0,      numbers.fraction()};
    const double length = chain.duration;
    chain.duration *= numbers.sign();
    auto breakpoints = draw_times<2>(numbers, chain);
    if (chain.duration < 0) {
        std::reverse(breakpoints.begin(), breakpoints.end());
    }
    chain.kick = breakpoints[0];
    OdeState initial{};
    std::generate(initial.begin(), initial.end(), [&] { return numbers.any() / 4; });
    std::array levels{Level{chain, false, initial[0] + initial[1] * chain.duration / 8},
                      Level{chain, true, numbers.fraction()}, Level{chain, false, initial[0]}};
    const std::array events{draw_event(ledger, numbers, levels[0]),
                            draw_event(ledger, numbers, levels[1]),
                            draw_event(ledger, numbers, levels[2])};

    math_engine_ode_problem_f64_t problem;
    CALL(math_engine_ode_problem_f64_init, Chain::rate, &chain, 1 + numbers.index(most_states),
         chain.start, chain.start + chain.duration, &problem);
    ledger.add(std::uint64_t{problem.state_count}, problem.start_time, problem.end_time);
    problem.events = events.data();
    problem.event_count = numbers.index(events.size() + 1);
    problem.breakpoints = breakpoints.data();
    problem.breakpoint_count = numbers.index(breakpoints.size() + 1);
    OdeState tolerances;
    const auto options = draw_options(ledger, numbers, length, tolerances);

    size_t needed = 0;
    CALL(math_engine_ode_workspace_count_f64, &problem, &options, &needed);
    ledger.add(std::uint64_t{needed});
    std::vector<double> workspace(needed);
    CALL(math_engine_ode_dense_count_f64, &problem, &options, std::size_t{60}, &needed);
    ledger.add(std::uint64_t{needed});
    std::vector<double> dense(needed);

    const auto times = draw_times<4>(numbers, chain);
    std::array<double, times.size() * most_states> samples{};
    std::array<math_engine_event_record_f64_t, 8> records{};
    std::array<double, records.size() * most_states> event_states{};
    OdeState error{};
    math_engine_ode_outputs_f64_t outputs;
    CALL(math_engine_ode_outputs_f64_init, &outputs);
    ledger.add(outputs.struct_version);
    outputs.sample_times = times.data();
    outputs.sample_count = numbers.index(times.size() + 1);
    outputs.samples = samples.data();
    outputs.event_records = records.data();
    outputs.event_states = event_states.data();
    outputs.event_capacity = 2;
    outputs.dense = numbers.chance(0.5) ? dense.data() : nullptr;
    outputs.dense_capacity = outputs.dense != nullptr ? dense.size() : 0;
    outputs.global_error = numbers.chance(0.4) ? error.data() : nullptr;
    outputs.on_step = Chain::on_step;
    outputs.user_data = &chain;

    math_engine_ode_progress_f64_t progress;
    CALL(math_engine_ode_progress_f64_init, &progress);
    ledger.add(progress);
    math_engine_ode_result_f64_t result;
    CALL(math_engine_ode_result_f64_init, &result);
    ledger.add(result);
    Context context = shared;
    context.max_evaluations = 100;
    OdeState end{};
    for (int call = 0; call < 2; ++call) {
        const Status status =
            CALL(math_engine_ode_solve_f64, &problem, initial.data(), &options, &context,
                 workspace.data(), workspace.size(), &progress, &outputs, end.data(), &result);
        ledger.add(samples, records, event_states, error, end, result, progress);
        if (status != MATH_ENGINE_STATUS_BUDGET_EXHAUSTED &&
            status != MATH_ENGINE_STATUS_OUTPUT_FULL) {
            break;
        }
        context.max_evaluations = 600;
        outputs.event_capacity = records.size();
    }
    for (size_t i = 0; i < progress.dense_count; ++i) {
        ledger.add(dense[i]);
    }
    if (outputs.dense != nullptr) {
        const double time = chain.start + numbers.fraction() * (progress.time - chain.start);
        CALL(math_engine_ode_dense_evaluate_f64, dense.data(), progress.dense_count, time,
             problem.state_count, end.data());
        ledger.add(end);
    }
}

} // namespace verify::workload
