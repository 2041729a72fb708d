#include "solve.hpp"

#include "arrays.hpp"

#include <cmath>

namespace native {
namespace {

py::dict solve_model(const Model& model, const py::object& given_options, const Items& set,
                     const std::vector<double>& values, const Items& sensitivities) {
    if (values.size() != set.size()) {
        throw py::value_error("each item needs one value");
    }
    Interrupt interrupt;
    const Options options(given_options);
    ModelRun member(model, options, set, sensitivities, interrupt);
    Run& run = member.run;
    const std::size_t output_count = model.info().output_count;
    std::vector<double> outputs;
    std::size_t rows = 0;
    {
        const Unlocked unlocked;
        member.set(values.data());
        member.solve();
        if (options.keep_steps) {
            run.step_times.insert(run.step_times.begin(), options.start_time);
            run.step_states.insert(run.step_states.begin(), member.initial.begin(),
                                   member.initial.end());
        }
        const auto& times = options.keep_steps ? run.step_times : options.sample_times;
        const auto& states = options.keep_steps ? run.step_states : run.samples;
        rows = options.keep_steps ? times.size() : run.progress.sample_count;
        outputs.resize((rows + 1) * output_count);
        for (std::size_t i = 0; i < rows && output_count > 0 && !interrupt.requested(); ++i) {
            member.outputs_at(times[i], &states[i * run.state.size()], &outputs[i * output_count]);
        }
        member.outputs_at(run.progress.time, run.state.data(),
                          outputs.data() + rows * output_count);
    }
    interrupt.rethrow();
    py::dict record = run.record();
    record["outputs"] = array_of(outputs.data(), rows + 1, output_count);
    return record;
}

} // namespace

ModelRun::ModelRun(const Model& model, const Options& options, const Items& set,
                   const Items& sensitivities, Interrupt& interrupt)
    : run(options, model.info().state_count * (1 + sensitivities.size()), interrupt),
      initial(run.state.size()), output_count_(model.info().output_count),
      problem_(model.problem()), keeps_steps_(options.keep_steps) {
    for (const std::size_t item : set) {
        settings_.push_back({item, 0});
    }
    problem_.settings = settings_.data();
    problem_.setting_count = settings_.size();
    problem_.sensitivities = sensitivities.data();
    problem_.sensitivity_count = sensitivities.size();
    problem_.start_time = options.start_time;
    problem_.end_time = options.end_time;
    make_workspace();
}

/// With the limit of `math-engine solve`, so that the two take the same steps.
void ModelRun::make_workspace() {
    constexpr std::size_t most_matrix_doubles = 1 << 28;
    std::size_t without_matrices = 0;
    std::size_t count = 0;
    check(math_engine_model_workspace_count_f64(&problem_, nullptr, &without_matrices));
    check(math_engine_model_workspace_count_f64(&problem_, &run.method, &count));
    if (count - without_matrices > most_matrix_doubles) {
        if (run.method.method == MATH_ENGINE_ODE_RADAU_F64) {
            throw Failure(MATH_ENGINE_STATUS_INVALID_SIZE,
                          "the matrices of radau would pass the limit of 2 GiB; order the "
                          "equations so that each reads only states near its own");
        }
        if (run.method.method == MATH_ENGINE_ODE_AUTO_F64) {
            run.method.method = MATH_ENGINE_ODE_TAYLOR_F64;
            count = without_matrices;
        }
    }
    run.make_workspace(count);
}

void ModelRun::set(const double* values) {
    for (auto& setting : settings_) {
        setting.value = *values++;
    }
}

void ModelRun::solve() {
    // Solving fails in the same way, and says why.
    if (keeps_steps_ &&
        math_engine_model_initial_f64(&problem_, run.workspace.get(), run.workspace_count,
                                      initial.data(), nullptr) != MATH_ENGINE_STATUS_OK) {
        std::ranges::fill(initial, NAN);
    }
    run.finish(
        [this] {
            return math_engine_model_solve_f64(
                &problem_, nullptr, &run.method, &run.context, run.workspace.get(),
                run.workspace_count, &run.progress, &run.outputs, run.state.data(), &run.result);
        },
        [this](std::size_t steps) {
            std::size_t count = 0;
            check(math_engine_model_dense_count_f64(&problem_, &run.method, steps, &count));
            return count;
        });
}

void ModelRun::outputs_at(double time, const double* state, double* out) {
    if (std::isnan(state[0])) {
        std::fill_n(out, output_count_, NAN);
    } else if (output_count_ > 0) {
        check(math_engine_model_outputs_f64(&problem_, time, state, run.workspace.get(),
                                            run.workspace_count, out));
    }
}

void bind_solve(py::module_& module) {
    module.def("solve_model", solve_model);
}

} // namespace native
