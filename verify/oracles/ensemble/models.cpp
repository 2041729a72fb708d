#include "verify/oracles/ensemble/models.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace verify::ensemble {

Models::Models(const Engine& its_engine, std::size_t count, std::string_view its_text)
    : Ensemble(its_engine, count), text(its_text), model(engine, text),
      start_time(model.info.start_time), end_time(start_time + model.info.duration) {
    if (!model.ok()) {
        throw std::runtime_error("the model is refused: " + model.error() + '\n' + text);
    }
    options.method = MATH_ENGINE_ODE_TAYLOR_F64;
}

math_engine_model_problem_f64_t Models::problem() const {
    auto posed = abi::versioned<math_engine_model_problem_f64_t>();
    posed.model = model.words.data();
    posed.model_count = model.words.size();
    posed.settings = settings.data();
    posed.setting_count = settings.size();
    posed.sensitivities = sensitivities.data();
    posed.sensitivity_count = sensitivities.size();
    posed.start_time = start_time;
    posed.end_time = end_time;
    return posed;
}

math_engine_ode_options_f64_t Models::full_options() const {
    auto full = options;
    full.absolute_tolerances = absolute_tolerances.empty() ? nullptr : absolute_tolerances.data();
    full.relative_tolerances = relative_tolerances.empty() ? nullptr : relative_tolerances.data();
    return full;
}

math_engine_ode_outputs_f64_t Models::outputs_in(Written& written, std::size_t member) const {
    auto outputs = abi::versioned<math_engine_ode_outputs_f64_t>();
    outputs.sample_times = sample_times.data();
    outputs.sample_count = sample_times.size();
    outputs.samples = written.at<double>(Array::samples, member);
    outputs.event_records =
        written.at<math_engine_event_record_f64_t>(Array::event_records, member);
    outputs.event_states = written.at<double>(Array::event_states, member);
    outputs.event_capacity = event_capacity.value_or(0);
    outputs.dense = written.at<double>(Array::dense, member);
    outputs.dense_capacity = dense_capacity;
    outputs.global_error = written.at<double>(Array::global_error, member);
    return outputs;
}

std::size_t Models::workspace_count() const {
    const auto posed = problem();
    std::size_t count = 0;
    ENGINE_FUNCTION(engine, math_engine_ensemble_workspace_count_f64)
    (&posed, has_options ? &options : nullptr, &count);
    return count;
}

std::size_t Models::dense_count(std::size_t steps) const {
    const auto posed = problem();
    std::size_t count = 0;
    ENGINE_FUNCTION(engine, math_engine_model_dense_count_f64)
    (&posed, has_options ? &options : nullptr, steps, &count);
    return count;
}

std::vector<double> Models::defaults() const {
    auto posed = problem();
    posed.setting_count = posed.sensitivity_count = 0;
    std::size_t count = 0;
    ENGINE_FUNCTION(engine, math_engine_model_workspace_count_f64)(&posed, nullptr, &count);
    std::vector<double> workspace(count);
    std::vector<double> all(model.info.state_count + model.info.parameter_count);
    ENGINE_FUNCTION(engine, math_engine_model_initial_f64)
    (&posed, workspace.data(), count, all.data(), all.data() + model.info.state_count);
    return all;
}

Written Models::blank() const {
    Written written(size);
    written.add<double>(Array::states, width());
    if (has_results) {
        written.add<Result>(Array::results);
    }
    if (!sample_times.empty()) {
        written.add<double>(Array::samples, sample_times.size() * width());
    }
    if (event_capacity) {
        written.add<math_engine_event_record_f64_t>(Array::event_records, *event_capacity);
    }
    if (event_capacity && keeps_event_states) {
        written.add<double>(Array::event_states, *event_capacity * width());
    }
    if (dense_capacity != 0) {
        written.add<double>(Array::dense, dense_capacity);
    }
    if (estimates_error) {
        written.add<double>(Array::global_error, width());
    }
    return written;
}

Status Models::solve(std::size_t member, const math_engine_ode_outputs_f64_t* outputs,
                     double* state, Result* result) const {
    auto posed = problem();
    const auto full = full_options();
    const auto* const chosen = has_options ? &full : nullptr;
    std::size_t count = 0;
    ENGINE_FUNCTION(engine, math_engine_model_workspace_count_f64)(&posed, chosen, &count);
    std::vector<double> workspace(count);
    auto own = settings;
    for (std::size_t j = 0; j < items.size(); ++j) {
        own.push_back({items[j], values[member * items.size() + j]});
    }
    posed.settings = own.data();
    posed.setting_count = own.size();
    return ENGINE_FUNCTION(engine, math_engine_model_solve_f64)(&posed, nullptr, chosen, &context,
                                                                workspace.data(), count, nullptr,
                                                                outputs, state, result);
}

std::uint64_t Models::solve_alone(std::size_t member, Written& written) const {
    const auto outputs = outputs_in(written, member);
    auto result = abi::versioned<Result>();
    const Status status = solve(member, has_outputs ? &outputs : nullptr,
                                written.at<double>(Array::states, member), &result);
    *written.at<Status>(Array::statuses, member) = status;
    if (status == ok && has_results) {
        *written.at<Result>(Array::results, member) = result;
    }
    return result.accepted_step_count;
}

std::vector<double> Models::step_ends(std::size_t member) const {
    std::vector<double> times;
    auto outputs = abi::versioned<math_engine_ode_outputs_f64_t>();
    outputs.user_data = &times;
    outputs.on_step = [](double time, const double*, std::size_t, void* kept) {
        static_cast<std::vector<double>*>(kept)->push_back(time);
        return ok;
    };
    solve(member, &outputs, std::vector<double>(width()).data(), nullptr);
    return times;
}

Status Models::solve_together(const Range& range, std::span<double> workspace, Written& written,
                              std::size_t* out_failed_count) const {
    const auto posed = problem();
    const auto full = full_options();
    const auto outputs = outputs_in(written, 0);
    auto own = abi::versioned<math_engine_ensemble_settings_f64_t>();
    own.items = items.data();
    own.item_count = items.size();
    own.values = values.data();
    return ENGINE_FUNCTION(engine, math_engine_ensemble_solve_f64)(
        &posed, &own, &range, has_options ? &full : nullptr, &context, workspace.data(),
        workspace.size(), has_outputs ? &outputs : nullptr, written.at<double>(Array::states),
        written.at<Result>(Array::results), written.at<Status>(Array::statuses), out_failed_count);
}

std::vector<double*> Models::numbers_of(std::size_t member) {
    std::vector<double*> numbers;
    for (double& value : std::span(values).subspan(member * items.size(), items.size())) {
        numbers.push_back(&value);
    }
    return numbers;
}

std::string Models::describe() const {
    std::string words = fmt::format(
        "{}\nfrom {} to {}, by method {} with first, longest and fixed steps {}, {} and {}\n"
        "tolerances of the states {} and {}; sensitivities {}\n"
        "samples at {}; room for {} events and {} doubles of dense output; global error {}\n",
        text, start_time, end_time, options.method, options.first_step, options.longest_step,
        options.fixed_step, absolute_tolerances, relative_tolerances, sensitivities, sample_times,
        event_capacity ? fmt::to_string(*event_capacity) : "no", dense_capacity, estimates_error);
    for (const auto& [item, value] : settings) {
        words += fmt::format("{} = {}; ", model.items[item].name, value);
    }
    words += "each member sets";
    for (const std::size_t item : items) {
        words += ' ' + model.items[item].name;
    }
    return words;
}

} // namespace verify::ensemble
