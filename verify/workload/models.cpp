// Models drawn from every function and switch: compiled, evaluated, and solved with every method.
#include "verify/workload/workload.hpp"

#include <algorithm>

namespace verify::workload {
namespace {

using Doubles = std::vector<double>;
using Problem = math_engine_model_problem_f64_t;

/// Each is a function of u. Most are bounded or grow slowly, and the last has no series at first.
constexpr std::array terms{"sqrt(1 + u^2)",
                           "exp(-u*u)",
                           "ln(2 + cos(u))",
                           "log10(1 + u**4)",
                           "sin(u)",
                           "tan(tanh(u))",
                           "asin(u/(2 + u^2))",
                           "acos(sin(u)/2)",
                           "atan(u)",
                           "sinh(cos(u))",
                           "cosh(sin(u))",
                           "(1 + u^2)^-1.5",
                           "(2 + sin(u))^(a*cos(t))",
                           "pi^sin(u)/3",
                           "atan2(sin(3*t), u - 2)",
                           "abs(u)",
                           "min(u, t)",
                           "max(u, a)",
                           "sign(sin(5*t))",
                           "heav(t - 0.3)*u",
                           "flr(3*t)",
                           "mod(t, 0.4)",
                           "if(u < a)then(u)else(a)",
                           "(t >= 0.2) & (t <= 0.7)",
                           "(t > 0.6) | (u == 9)",
                           "if(u != 9)then(1)else(0)",
                           "sqrt(abs(t))"};

std::string draw_decimal(Numbers& numbers) {
    std::string digits = std::to_string(numbers.index(3)) + '.';
    digits += std::to_string(numbers.bits() >> numbers.pick(std::array{0, 40, 60}));
    return digits;
}

/// One in ten has a fault, so that diagnostics are hashed too.
std::string draw_text(Numbers& numbers) {
    std::string text =
        "x'' = f(x) - b*x\nz' = g(x') - z/4 + h(z)/8\naux e = h(x) + f(z)\n!b = 2*a\n";
    for (const char* start : {"f(u) = ", "g(u) = ", "h(u) = "}) {
        text += start + std::string(numbers.pick(terms)) + '\n';
    }
    for (const char* start :
         {"par a=", "x(0) = ", "x'(0) = -", "init z=", "@ total=", "event near: x - "}) {
        text += start + draw_decimal(numbers) + '\n';
    }
    text += numbers.pick(std::array{"", "global 0 x + 0.25 {x' = -0.75*x'; z = z + x'}\n"});
    text += numbers.pick(std::array{"", "", "stop far: z - 1 + t\n"});
    text += numbers.pick(std::array{"", "", "@ dt=-0.1\n"});
    return numbers.chance(0.9)
               ? text
               : text + numbers.pick(std::array{"y' = bb", "y' = delay(x, 1)", "b = (1"});
}

void add_all(Ledger& ledger, const Doubles& values) {
    // Processors give NaN different signs.
    std::for_each(values.begin(), values.end(),
                  [&](double x) { ledger.add(std::isnan(x) ? NAN : x); });
}

void enter_items(Ledger& ledger, Numbers& numbers, const std::vector<std::uint64_t>& model,
                 math_engine_model_diagnostic_t& diagnostic) {
    math_engine_model_info_t info;
    QUERY(math_engine_model_info_init, &info);
    ledger.add(info);
    QUERY(math_engine_model_describe, model.data(), model.size(), &info);
    ledger.add(info);
    std::vector<math_engine_model_item_t> items(info.state_count + info.parameter_count +
                                                info.output_count + info.event_count);
    QUERY(math_engine_model_items, model.data(), model.size(), items.size(), items.data());
    for (const auto& item : items) {
        ledger.add(hash_of(item.name), item.radius, item.kind, item.flags, item.line,
                   item.direction);
    }
    const std::string_view name = numbers.pick(std::array{"x", "X'", "A", "zz"});
    std::size_t item = 0;
    QUERY(math_engine_model_find, model.data(), model.size(), name.data(), name.size(), &diagnostic,
          &item);
    ledger.add(std::uint64_t{item}, diagnostic);
}

void evaluate(Ledger& ledger, Numbers& numbers, const Problem& problem, Doubles& workspace,
              std::size_t width) {
    Doubles state(width);
    double parameter = 0;
    QUERY(math_engine_model_initial_f64, &problem, workspace.data(), workspace.size(), state.data(),
          &parameter);
    add_all(ledger, state);
    ledger.add(parameter);
    std::generate(state.begin(), state.end(), [&] { return numbers.any(); });
    const double time = numbers.fraction();
    const auto order = static_cast<std::uint32_t>(numbers.integer(1, MATH_ENGINE_MODEL_MAX_ORDER));
    Doubles out(std::max<std::size_t>(order + 1, 3) * width);
    QUERY(math_engine_model_rate_f64, &problem, time, state.data(), workspace.data(),
          workspace.size(), out.data());
    add_all(ledger, out);
    QUERY(math_engine_model_outputs_f64, &problem, time, state.data(), workspace.data(),
          workspace.size(), out.data());
    add_all(ledger, out);
    QUERY(math_engine_model_jacobian_f64, &problem, time, state.data(), workspace.data(),
          workspace.size(), out.data());
    add_all(ledger, out);
    QUERY(math_engine_model_series_f64, &problem, time, state.data(), order, workspace.data(),
          workspace.size(), out.data());
    add_all(ledger, out);
}

void solve(Ledger& ledger, Numbers& numbers, Context context, const Problem& problem,
           Doubles& workspace, std::size_t width) {
    math_engine_ode_options_f64_t options;
    CALL(math_engine_ode_options_f64_init,
         static_cast<std::uint32_t>(numbers.pick(std::array{1, 2, 3, 4, 4})), &options);
    options.fixed_step = 0.125;
    options.longest_step = numbers.pick(std::array{0.0, 1.0, 1.0});
    std::size_t dense_count = 0;
    QUERY(math_engine_model_dense_count_f64, &problem, &options, std::size_t{100}, &dense_count);
    ledger.add(std::uint64_t{dense_count});

    const double sample_time = problem.end_time / 2;
    Doubles dense(dense_count);
    Doubles sample(width);
    Doubles error(width);
    Doubles end(width);
    std::array<math_engine_event_record_f64_t, 16> records{};
    math_engine_ode_outputs_f64_t outputs;
    CALL(math_engine_ode_outputs_f64_init, &outputs);
    outputs.sample_times = &sample_time;
    outputs.sample_count = 1;
    outputs.samples = sample.data();
    outputs.event_records = records.data();
    outputs.event_capacity = records.size();
    outputs.dense = dense.data();
    outputs.dense_capacity = dense.size();
    outputs.global_error = numbers.chance(0.25) ? error.data() : nullptr;
    math_engine_ode_progress_f64_t progress;
    CALL(math_engine_ode_progress_f64_init, &progress);
    math_engine_ode_result_f64_t result;
    CALL(math_engine_ode_result_f64_init, &result);
    for (const std::uint64_t budget : {100U, 1000U}) {
        context.max_evaluations = budget;
        const math_engine_status_t status =
            QUERY(math_engine_model_solve_f64, &problem, nullptr, &options, &context,
                  workspace.data(), workspace.size(), &progress, &outputs, end.data(), &result);
        ledger.add(records, result, progress.time);
        for (const Doubles* values : {&sample, &error, &end}) {
            add_all(ledger, *values);
        }
        if (status != MATH_ENGINE_STATUS_BUDGET_EXHAUSTED) {
            break;
        }
    }
    dense.resize(progress.dense_count);
    add_all(ledger, dense);
}

} // namespace

void run_model(Ledger& ledger, Numbers& numbers, const Context& context) {
    const std::string text = draw_text(numbers);
    math_engine_model_diagnostic_t diagnostic;
    QUERY(math_engine_model_diagnostic_init, &diagnostic);
    ledger.add(diagnostic);
    std::vector<std::uint64_t> model(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()));
    std::size_t count = 0;
    const math_engine_status_t status = QUERY(math_engine_model_compile, text.data(), text.size(),
                                              model.data(), model.size(), &diagnostic, &count);
    ledger.add(diagnostic);
    if (status != MATH_ENGINE_STATUS_OK) {
        return;
    }
    model.resize(count);
    std::for_each(model.begin(), model.end(), [&](std::uint64_t word) { ledger.add(word); });
    enter_items(ledger, numbers, model, diagnostic);

    Problem problem;
    QUERY(math_engine_model_problem_f64_init, model.data(), model.size(), &problem);
    ledger.add(problem.start_time, problem.end_time);
    const math_engine_model_setting_f64_t setting{numbers.index(4), numbers.fraction()};
    const std::array<std::size_t, 2> sensitivities{3, numbers.index(3)};
    problem.settings = &setting;
    problem.setting_count = numbers.index(2);
    problem.sensitivities = sensitivities.data();
    problem.sensitivity_count = numbers.pick(std::array<std::size_t, 4>{0, 0, 1, 2});
    QUERY(math_engine_model_workspace_count_f64, &problem, nullptr, &count);
    ledger.add(std::uint64_t{count});
    Doubles workspace(count);
    const std::size_t width = 3 * (1 + problem.sensitivity_count);
    evaluate(ledger, numbers, problem, workspace, width);
    solve(ledger, numbers, context, problem, workspace, width);
}

} // namespace verify::workload
