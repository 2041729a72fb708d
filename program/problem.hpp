// A model with what the command line changes in it.
#pragma once

#include "program/model.hpp"
#include "program/options.hpp"

namespace program {

inline constexpr double most_samples = 1e9;

/// The solution at one time.
struct Row {
    double time;
    std::span<const double> state; ///< With the sensitivities.
    std::span<const double> outputs;
    std::span<const double> radii{}; ///< Of all those numbers, if they are certified.
};

class Problem {
  public:
    Problem(const Model& model, const Options& options);
    Problem(const Problem&) = delete; ///< The engine's struct points into this.
    Problem& operator=(const Problem&) = delete;

    const Model& model() const { return model_; }
    const math_engine_model_problem_f64_t& for_engine() const { return problem_; }
    /// The items to differentiate by, each once.
    std::span<const std::size_t> sensitivities() const { return sensitivities_; }
    /// The states, then their derivatives by each of those items.
    const std::vector<double>& initial() const { return initial_; }

    double spacing() const { return spacing_; }
    /// Throws if the samples would be too many, or too close to tell apart.
    void check_spacing() const;

    /// The extra outputs. The view lasts until the next call.
    std::span<const double> outputs_at(double time, std::span<const double> state);

  private:
    const Model& model_;
    std::vector<math_engine_model_setting_f64_t> settings_;
    std::vector<std::size_t> sensitivities_;
    math_engine_model_problem_f64_t problem_;
    double spacing_;
    std::vector<double> workspace_;
    std::vector<double> initial_;
    std::vector<double> outputs_;
};

} // namespace program
