// Single runs of a model, for a solution or for a member of an ensemble.
#pragma once

#include "model.hpp"
#include "run.hpp"

namespace native {

using Items = std::vector<std::size_t>;

/// It needs no lock of the interpreter.
class ModelRun {
  public:
    /// Each run replaces the values of the items `set`, and differentiates by `sensitivities`.
    ModelRun(const Model& model, const Options& options, const Items& set,
             const Items& sensitivities, Interrupt& interrupt);

    /// `values` has one for each item that is set.
    void set(const double* values);
    void solve();
    /// The extra outputs at a state, with the values that are set; NaN if a run had no state.
    void outputs_at(double time, const double* state, double* out);
    const math_engine_model_problem_f64_t& problem() const { return problem_; }

    Run run;
    std::vector<double> initial;

  private:
    void make_workspace();

    std::size_t output_count_;
    std::vector<math_engine_model_setting_f64_t> settings_;
    math_engine_model_problem_f64_t problem_;
    const bool keeps_steps_;
};

} // namespace native
