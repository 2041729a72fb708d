#include "verify/oracles/model/run.hpp"

#include <cmath>
#include <stdexcept>

namespace verify::model {

Run::Run(const Compiled& compiled, std::uint32_t method, double tolerance, double fixed_step)
    : BasicRun(*compiled.engine, method, tolerance, fixed_step), model(&compiled),
      start_time(compiled.info.start_time), end_time(start_time + compiled.info.duration) {}

std::size_t Run::item(std::string_view name) const {
    const auto found = model->find(name);
    if (!found) {
        throw std::runtime_error("the model has no state or parameter " + std::string(name));
    }
    return *found;
}

void Run::set(std::string_view name, double value) {
    settings.push_back({item(name), value});
}

void Run::differentiate_by(std::string_view name) {
    sensitivities.push_back(item(name));
}

math_engine_model_problem_f64_t Run::problem() const {
    auto posed = abi::versioned<math_engine_model_problem_f64_t>();
    posed.model = model->words.data();
    posed.model_count = model->words.size();
    posed.settings = settings.data();
    posed.setting_count = settings.size();
    posed.sensitivities = sensitivities.data();
    posed.sensitivity_count = sensitivities.size();
    posed.start_time = start_time;
    posed.end_time = end_time;
    return posed;
}

std::size_t Run::workspace_count() const {
    const auto posed = problem();
    std::size_t count = 0;
    ENGINE_FUNCTION(*engine_, math_engine_model_workspace_count_f64)(&posed, &options, &count);
    return count;
}

template <class Call>
Values Run::evaluate(std::size_t count, Call call) const {
    const auto posed = problem();
    std::vector<double> workspace(workspace_count(), NAN);
    Values given{abi::ok, std::vector<double>(count, NAN)};
    given.status = call(&posed, workspace.data(), workspace.size(), given.values.data());
    return given;
}

Values Run::initial() const {
    return evaluate(width(), [&](auto* posed, double* workspace, std::size_t room, double* out) {
        return ENGINE_FUNCTION(*engine_, math_engine_model_initial_f64)(posed, workspace, room, out,
                                                                        nullptr);
    });
}

Values Run::parameters() const {
    std::vector<double> state(width());
    return evaluate(model->info.parameter_count,
                    [&](auto* posed, double* workspace, std::size_t room, double* out) {
                        return ENGINE_FUNCTION(*engine_, math_engine_model_initial_f64)(
                            posed, workspace, room, state.data(), out);
                    });
}

Values Run::rate(double time, std::span<const double> state) const {
    return evaluate(width(), [&](auto* posed, auto... rest) {
        return ENGINE_FUNCTION(*engine_, math_engine_model_rate_f64)(posed, time, state.data(),
                                                                     rest...);
    });
}

Values Run::outputs(double time, std::span<const double> state) const {
    return evaluate(model->info.output_count, [&](auto* posed, auto... rest) {
        return ENGINE_FUNCTION(*engine_, math_engine_model_outputs_f64)(posed, time, state.data(),
                                                                        rest...);
    });
}

Values Run::jacobian(double time, std::span<const double> state) const {
    const std::size_t n = model->info.state_count;
    return evaluate(n * n, [&](auto* posed, auto... rest) {
        return ENGINE_FUNCTION(*engine_, math_engine_model_jacobian_f64)(posed, time, state.data(),
                                                                         rest...);
    });
}

Values Run::series(double time, std::span<const double> state, std::uint32_t order) const {
    return evaluate((order + 1) * width(), [&](auto* posed, auto... rest) {
        return ENGINE_FUNCTION(*engine_, math_engine_model_series_f64)(posed, time, state.data(),
                                                                       order, rest...);
    });
}

math_engine_status_t Run::solve() {
    const auto posed = problem();
    const std::size_t room = std::max(workspace_count(), width());
    return solve_through({width(), room, model->info.event_count != 0,
                          [&](std::size_t step_count, std::size_t* out_count) {
                              ENGINE_FUNCTION(*engine_, math_engine_model_dense_count_f64)
                              (&posed, &options, step_count, out_count);
                          },
                          [&](double* workspace, auto* progress, const auto* kept) {
                              return ENGINE_FUNCTION(*engine_, math_engine_model_solve_f64)(
                                  &posed, start.empty() ? nullptr : start.data(), &options,
                                  &context, workspace, room, progress, kept, reached.state.data(),
                                  &result);
                          }});
}

} // namespace verify::model
