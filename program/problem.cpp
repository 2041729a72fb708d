#include "program/problem.hpp"

#include "program/grid.hpp"
#include "program/text.hpp"

#include <fmt/core.h>

#include <fmt/core.h>

#include <algorithm>

namespace program {

Problem::Problem(const Model& model, const Options& options)
    : model_(model), problem_(model.problem()),
      spacing_(options.every ? options.every->high : model.info().sample_spacing),
      outputs_(model.outputs().size()) {
    for (const Setting& setting : options.settings) {
        settings_.push_back({model.find(setting.name, "--set"), setting.value.high});
    }
    for (const std::string& name : options.sensitivities) {
        const std::size_t item = model.find(name, "--sensitivity");
        if (std::ranges::count(sensitivities_, item) == 0) {
            sensitivities_.push_back(item);
        }
    }
    problem_.settings = settings_.data();
    problem_.setting_count = settings_.size();
    problem_.sensitivities = sensitivities_.data();
    problem_.sensitivity_count = sensitivities_.size();
    problem_.start_time = options.from ? options.from->high : model.info().start_time;
    problem_.end_time =
        options.to ? options.to->high : Grid(problem_.start_time, model.info().duration)[1];
    if (!std::isfinite(problem_.end_time - problem_.start_time)) {
        throw std::runtime_error("the interval is longer than the largest double");
    }

    std::size_t count = 0;
    check(math_engine_model_workspace_count_f64(&problem_, nullptr, &count));
    workspace_.resize(count);
    if (options.method.is_symplectic) {
        math_engine_model_diagnostic_t fault;
        check(math_engine_model_diagnostic_init(&fault));
        if (math_engine_model_check_second_order_f64(
                &problem_, workspace_.data(), workspace_.size(), &fault) != MATH_ENGINE_STATUS_OK) {
            throw BadModel(printable(
                fmt::format("{}:{}:{}: {}", options.file, fault.line, fault.column, fault.cause)));
        }
    }
    initial_.resize(model.states().size() * (1 + sensitivities_.size()));
    const math_engine_status_t status = math_engine_model_initial_f64(
        &problem_, workspace_.data(), workspace_.size(), initial_.data(), nullptr);
    if (status == MATH_ENGINE_STATUS_NON_FINITE) {
        throw std::runtime_error(options.file + ": a parameter or an initial value" +
                                 (sensitivities_.empty() ? "" : ", or its derivative,") +
                                 " is infinite or outside its formula's domain");
    }
    check(status);
}

/// A model with a stop is often given an end that it will never reach.
void Problem::check_spacing() const {
    const double start = problem_.start_time;
    const double end = problem_.end_time;
    const bool may_stop = std::ranges::any_of(model_.events(), [](const auto& event) {
        return (event.flags & MATH_ENGINE_MODEL_ITEM_STOPS) != 0;
    });
    const double length = std::abs(end - start);
    const double sure_length =
        may_stop ? std::min(length, std::abs(model_.info().duration)) : length;
    if (sure_length / spacing_ > most_samples) {
        throw std::runtime_error(fmt::format(
            "a sample every {} from {} to {} passes the limit of {:.0f} samples; raise --every",
            spacing_, start, end, most_samples));
    }
    if (length > 0 && spacing_ < 0x1p-51 * (std::abs(start) + sure_length)) {
        throw std::runtime_error(fmt::format(
            "doubles near t = {} cannot tell samples {} apart; raise --every", start, spacing_));
    }
}

std::span<const double> Problem::outputs_at(double time, std::span<const double> state) {
    if (!outputs_.empty()) {
        check(math_engine_model_outputs_f64(&problem_, time, state.data(), workspace_.data(),
                                            workspace_.size(), outputs_.data()));
    }
    return outputs_;
}

} // namespace program
