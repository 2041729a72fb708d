// The members of math_engine_ensemble_solve_f64().
#pragma once

#include "verify/oracles/ensemble/ensemble.hpp"
#include "verify/oracles/model/compiled.hpp"

namespace verify::ensemble {

class Models final : public Ensemble {
  public:
    using Result = math_engine_ode_result_f64_t;

    /// By the Taylor method over the text's own interval. Throws if the text is refused.
    Models(const Engine& its_engine, std::size_t count, std::string_view its_text);

    Arithmetic arithmetic() const override { return Arithmetic::own; }
    std::size_t workspace_count() const override;
    Written blank() const override;
    std::uint64_t solve_alone(std::size_t member, Written& written) const override;
    Status solve_together(const Range& range, std::span<double> workspace, Written& written,
                          std::size_t* out_failed_count) const override;
    std::vector<double*> numbers_of(std::size_t member) override;
    std::string describe() const override;

    std::size_t width() const { return model.info.state_count * (1 + sensitivities.size()); }
    /// The initial state and then the parameters that the text gives. Zeros if one is not finite.
    std::vector<double> defaults() const;
    /// The times at which a member's steps end, as far as it gets.
    std::vector<double> step_ends(std::size_t member) const;
    std::size_t dense_count(std::size_t steps) const;

    const std::string text;
    const model::Compiled model;
    std::vector<math_engine_model_setting_f64_t> settings;
    std::vector<std::size_t> sensitivities;
    double start_time, end_time;
    std::vector<std::size_t> items;
    std::vector<double> values; ///< Member after member.

    /// Its pointers are taken from the next two.
    math_engine_ode_options_f64_t options = abi::versioned<decltype(options)>();
    std::vector<double> absolute_tolerances, relative_tolerances;
    bool has_options = true;

    bool has_outputs = true, has_results = true;
    std::vector<double> sample_times;
    std::optional<std::size_t> event_capacity;
    bool keeps_event_states = false, estimates_error = false;
    std::size_t dense_capacity = 0;

  private:
    math_engine_model_problem_f64_t problem() const;
    math_engine_ode_options_f64_t full_options() const;
    math_engine_ode_outputs_f64_t outputs_in(Written& written, std::size_t member) const;
    Status solve(std::size_t member, const math_engine_ode_outputs_f64_t* outputs, double* state,
                 Result* result) const;
};

} // namespace verify::ensemble
