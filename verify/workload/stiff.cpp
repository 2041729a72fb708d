// Radau IIA and the automatic method, with each source of Jacobian, in two calls.
#include "verify/workload/workload.hpp"

#include <algorithm>
#include <string_view>

namespace verify::workload {
namespace {

constexpr std::size_t most_cells = 9;

/// Cells in a row, which exchange at a rate that fades, and react.
struct Cells {
    Ledger& ledger;
    double exchange, fading, drift;
    std::size_t pitch = 0, offset = 0; ///< Of the Jacobian's rows.

    double exchange_at(double time) const {
        return exchange / (1 + fading * time * time * time * time);
    }

    static math_engine_status_t rate(double time, const double* y, size_t size, void* cells,
                                     double* out_rate) {
        const Cells& self = *static_cast<Cells*>(cells);
        for (size_t i = 0; i < size; ++i) {
            const double left = i > 0 ? y[i - 1] : time;
            const double right = i + 1 < size ? y[i + 1] : 1;
            out_rate[i] =
                self.exchange_at(time) * (left - 2 * y[i] + right + self.drift * (left - right)) -
                y[i] * y[i] * y[i];
            self.ledger.add(time, y[i]);
        }
        return MATH_ENGINE_STATUS_OK;
    }

    static math_engine_status_t jacobian(double time, const double* y, size_t size, void* cells,
                                         double* out) {
        const Cells& self = *static_cast<Cells*>(cells);
        const double exchange = self.exchange_at(time);
        for (size_t i = 0; i < size; ++i) {
            double* const row = out + i * self.pitch + self.offset;
            row[i] = -2 * exchange - 3 * y[i] * y[i];
            if (i > 0) {
                row[i - 1] = exchange * (1 + self.drift);
            }
            if (i + 1 < size) {
                row[i + 1] = exchange * (1 - self.drift);
            }
        }
        return MATH_ENGINE_STATUS_OK;
    }
};

constexpr std::string_view relay = R"(par k=1
x' = -k*(x - sin(y))*exp(-t^2)
y' = 1 + abs(x - 0.5)
global 1 y - 2 {x = x/2}
@ total=4
)";

/// `solve(context, progress, outputs, out_state, out_result)` calls the engine.
void solve_in_two_calls(Ledger& ledger, Numbers& numbers, Context context, const auto& solve) {
    const std::array times{numbers.fraction(), 1 + numbers.fraction()};
    std::array<double, times.size() * most_cells> samples{};
    std::array<double, most_cells> end{};
    math_engine_ode_outputs_f64_t outputs;
    math_engine_ode_progress_f64_t progress;
    math_engine_ode_result_f64_t result;
    CALL(math_engine_ode_outputs_f64_init, &outputs);
    CALL(math_engine_ode_progress_f64_init, &progress);
    CALL(math_engine_ode_result_f64_init, &result);
    outputs.sample_times = times.data();
    outputs.sample_count = times.size();
    outputs.samples = samples.data();
    context.absolute_tolerance = context.relative_tolerance = numbers.scale(-32, -6);
    for (const std::uint64_t budget : {150U, 4000U}) {
        context.max_evaluations = budget;
        solve(&context, &progress, &outputs, end.data(), &result);
        ledger.add(samples, end, result, progress);
    }
    math_engine_ode_stiff_counts_t counts{};
    CALL(math_engine_ode_read_stiff_counts, &progress, &counts);
    ledger.add(counts);
}

void run_cells(Ledger& ledger, Numbers& numbers, const Context& context,
               const math_engine_ode_options_f64_t& options) {
    Cells cells{ledger, numbers.scale(0, 24), numbers.scale(-4, 20), 8 * numbers.fraction()};
    std::array<double, most_cells> initial{};
    std::generate(initial.begin(), initial.end(), [&] { return numbers.fraction(); });
    math_engine_ode_problem_f64_t problem;
    CALL(math_engine_ode_problem_f64_init, Cells::rate, &cells, 1 + numbers.index(most_cells), 0.0,
         4.0, &problem);
    math_engine_ode_jacobian_f64_t jacobian;
    CALL(math_engine_ode_jacobian_f64_init, numbers.chance(0.5) ? Cells::jacobian : nullptr,
         &jacobian);
    ledger.add(jacobian.struct_version, jacobian.flags);
    cells.pitch = problem.state_count;
    if (numbers.chance(0.5)) {
        jacobian.flags = MATH_ENGINE_ODE_JACOBIAN_BANDED;
        jacobian.lower_bandwidth = jacobian.upper_bandwidth = cells.offset = 1;
        cells.pitch = 2;
    }
    size_t needed = 0;
    CALL(math_engine_ode_stiff_workspace_count_f64, &problem, &jacobian, &options, &needed);
    ledger.add(std::uint64_t{needed});
    std::vector<double> workspace(needed);
    solve_in_two_calls(ledger, numbers, context, [&](const Context* given, auto... rest) {
        CALL(math_engine_ode_solve_stiff_f64, &problem, &jacobian, initial.data(), &options, given,
             workspace.data(), workspace.size(), rest...);
    });
}

void run_relay(Ledger& ledger, Numbers& numbers, const Context& context,
               const math_engine_ode_options_f64_t& options) {
    std::vector<std::uint64_t> words(MATH_ENGINE_MODEL_MEMORY_COUNT(relay.size()));
    size_t count = 0;
    CALL(math_engine_model_compile, relay.data(), relay.size(), words.data(), words.size(), nullptr,
         &count);
    math_engine_model_problem_f64_t problem{};
    CALL(math_engine_model_problem_f64_init, words.data(), count, &problem);
    const math_engine_model_setting_f64_t stiffness{2, numbers.scale(0, 20)};
    problem.settings = &stiffness;
    problem.setting_count = 1;
    problem.sensitivities = &stiffness.item;
    problem.sensitivity_count = numbers.index(2);
    CALL(math_engine_model_workspace_count_f64, &problem, &options, &count);
    std::vector<double> workspace(count);
    solve_in_two_calls(ledger, numbers, context, [&](const Context* given, auto... rest) {
        CALL(math_engine_model_solve_f64, &problem, nullptr, &options, given, workspace.data(),
             workspace.size(), rest...);
    });
}

} // namespace

void run_stiff(Ledger& ledger, Numbers& numbers, const Context& context) {
    math_engine_ode_options_f64_t options;
    CALL(math_engine_ode_options_f64_init, static_cast<std::uint32_t>(numbers.integer(5, 6)),
         &options);
    (numbers.chance(0.7) ? run_cells : run_relay)(ledger, numbers, context, options);
}

} // namespace verify::workload
