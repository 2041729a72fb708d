#include "model/problem.hpp"

#include "core/float_environment.hpp"

namespace math_engine::model {

Status open_problem(const ProblemArgument* argument, Problem& out) {
    MATH_ENGINE_TRY(check_versioned<"problem">(argument));
    const ProblemArgument& problem = *argument;
    MATH_ENGINE_TRY(open_tape<"problem.model">(problem.model, problem.model_count, out.tape));
    MATH_ENGINE_TRY(check_zero<"problem.reserved">(problem.reserved));

    MATH_ENGINE_REQUIRE(problem.setting_count <= SIZE_MAX / sizeof(Setting), INVALID_SIZE,
                        "problem.setting_count must be the length of an array");
    MATH_ENGINE_TRY(
        problem.setting_count == 0 ? ok : check_pointer<"problem.settings">(problem.settings));
    out.settings = {problem.settings, problem.setting_count};
    for (const Setting& setting : out.settings) {
        MATH_ENGINE_REQUIRE(setting.item < out.tape.input_count(), INVALID_ARGUMENT,
                            "problem.settings.item must be the index of a state or a parameter");
        MATH_ENGINE_TRY(check_finite<"problem.settings.value">(setting.value));
    }

    MATH_ENGINE_REQUIRE(
        problem.sensitivity_count < MATH_ENGINE_ODE_MAX_COUNT / 2 / out.tape.state_count,
        INVALID_SIZE,
        "problem.sensitivity_count must keep the width within MATH_ENGINE_ODE_MAX_COUNT / 2");
    MATH_ENGINE_TRY(problem.sensitivity_count == 0
                        ? ok
                        : check_pointer<"problem.sensitivities">(problem.sensitivities));
    out.sensitivities = {problem.sensitivities, problem.sensitivity_count};
    for (const std::size_t item : out.sensitivities) {
        MATH_ENGINE_REQUIRE(item < out.tape.input_count(), INVALID_ARGUMENT,
                            "problem.sensitivities must be indices of states or parameters");
    }
    return ok;
}

namespace {

Status init_problem(const std::uint64_t* model, std::size_t model_count,
                    ProblemArgument* out_problem) {
    Tape tape;
    MATH_ENGINE_TRY(open_tape<"model">(model, model_count, tape));
    MATH_ENGINE_TRY(check_pointer<"out_problem">(out_problem));
    MATH_ENGINE_TRY(
        check_disjoint(buffer<"model">(model, model_count), buffer<"out_problem">(out_problem)));
    *out_problem = versioned<ProblemArgument>();
    out_problem->model = model;
    out_problem->model_count = model_count;
    out_problem->start_time = tape.start_time.hi;
    out_problem->end_time = tape.start_time.hi + tape.duration.hi;
    return ok;
}

} // namespace
} // namespace math_engine::model

using namespace math_engine;

Status math_engine_model_problem_f64_init(const uint64_t* model, size_t model_count,
                                          model::ProblemArgument* out_problem) {
    return with_default_arithmetic<model::init_problem>(model, model_count, out_problem);
}
