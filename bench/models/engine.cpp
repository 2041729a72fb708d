#include "bench/harness/race.hpp"
#include "bench/models/solvers.hpp"

#include <math_engine/math_engine_model.h>

#include <fstream>

namespace bench {

void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        throw std::runtime_error(math_engine_last_error_message());
    }
}

std::string example_model(const std::string& name) {
    const std::string path = MATH_ENGINE_MODELS "/" + name + ".ode";
    std::ifstream file(path);
    require(file.good(), "cannot read " + path);
    std::string text;
    for (std::string line; std::getline(file, line);) {
        text += line.starts_with("event ") ? "" : line + '\n';
    }
    return text;
}

std::size_t compile(const std::string& text, std::vector<std::uint64_t>& memory) {
    memory.resize(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()));
    std::size_t count = 0;
    check(math_engine_model_compile(text.data(), text.size(), memory.data(), memory.size(), nullptr,
                                    &count));
    return count;
}

Solver model_solver(std::uint32_t method, const std::string& text, const Task& task,
                    Compiling compiling) {
    std::vector<std::uint64_t> words;
    const std::size_t word_count = compile(text, words);
    math_engine_model_problem_f64_t problem;
    check(math_engine_model_problem_f64_init(words.data(), word_count, &problem));
    problem.end_time = task.duration;
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
    context.max_evaluations = 100'000'000;
    math_engine_ode_options_f64_t options;
    math_engine_ode_options_f64_init(method, &options);
    math_engine_ode_result_f64_t result;
    math_engine_ode_result_f64_init(&result);
    std::size_t count = 0;
    check(math_engine_model_workspace_count_f64(&problem, &options, &count));

    return [=, workspace = std::vector<double>(count)](double tolerance) mutable {
        if (compiling == Compiling::in_every_run) {
            compile(text, words);
        }
        problem.model = words.data();
        context.absolute_tolerance = context.relative_tolerance = tolerance;
        Answer answer{task.start, 0};
        check(math_engine_model_solve_f64(&problem, answer.end.data(), &options, &context,
                                          workspace.data(), workspace.size(), nullptr, nullptr,
                                          answer.end.data(), &result));
        answer.evaluations = result.evaluation_count;
        return answer;
    };
}

} // namespace bench
