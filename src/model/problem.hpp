// A model with its settings and sensitivities, once they have passed their checks.
#pragma once

#include "core/disjoint.hpp"
#include "model/tape.hpp"

#include <array>

namespace math_engine::model {

using ProblemArgument = math_engine_model_problem_f64_t;
using Setting = math_engine_model_setting_f64_t;

struct Problem {
    Tape tape;
    std::span<const Setting> settings;
    std::span<const std::size_t> sensitivities;
    /// The further settings of an ensemble's member.
    std::span<const std::size_t> varied_items;
    const double* varied_values = nullptr;

    /// The states and their sensitivities.
    [[nodiscard]] std::size_t width() const {
        return tape.state_count * (1 + sensitivities.size());
    }
};

Status open_problem(const ProblemArgument* argument, Problem& out);

/// All that a call reads through a problem that has passed its checks.
inline std::array<ListedBuffer, 4> buffers_of(const ProblemArgument* problem) {
    return {buffer<"problem">(problem),
            buffer<"problem.model">(problem->model, problem->model_count),
            optional_buffer<"problem.settings">(problem->settings, problem->setting_count),
            optional_buffer<"problem.sensitivities">(problem->sensitivities,
                                                     problem->sensitivity_count)};
}

} // namespace math_engine::model
