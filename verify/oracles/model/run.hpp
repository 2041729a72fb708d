// A compiled model with its settings: evaluated at a state, or solved with any method.
#pragma once

#include <array>
#include <span>

#include "verify/oracles/model/compiled.hpp"
#include "verify/oracles/ode/basic_run.hpp"

namespace verify::model {

inline constexpr std::array<std::uint32_t, 4> all_methods{
    MATH_ENGINE_ODE_RK4_F64, MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64,
    MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64, MATH_ENGINE_ODE_TAYLOR_F64};

/// What a function gave. The values are NaN where it wrote nothing.
struct Values {
    math_engine_status_t status;
    std::vector<double> values;
};

class Run : public ode::BasicRun {
  public:
    /// Over the text's own interval. It borrows the model. The last two serve an adaptive and a
    /// fixed method.
    explicit Run(const Compiled& compiled, std::uint32_t method = MATH_ENGINE_ODE_TAYLOR_F64,
                 double tolerance = 1e-12, double fixed_step = 0x1p-6);
    explicit Run(const Compiled&&, std::uint32_t = 0, double = 0, double = 0) = delete;

    /// Both throw std::runtime_error for a name that is no state or parameter.
    void set(std::string_view name, double value);
    void differentiate_by(std::string_view name);

    std::size_t width() const { return model->info.state_count * (1 + sensitivities.size()); }
    /// It points into this run and its model.
    math_engine_model_problem_f64_t problem() const;
    /// 0 if the engine refuses the problem.
    std::size_t workspace_count() const;

    Values initial() const;
    Values parameters() const;
    Values rate(double time, std::span<const double> state) const;
    Values outputs(double time, std::span<const double> state) const;
    Values jacobian(double time, std::span<const double> state) const;
    Values series(double time, std::span<const double> state, std::uint32_t order) const;

    math_engine_status_t solve() override;

    const Compiled* model;
    std::vector<math_engine_model_setting_f64_t> settings;
    std::vector<std::size_t> sensitivities;
    std::vector<double> start; ///< If empty, the model's own.
    double start_time;
    double end_time;

  private:
    std::size_t item(std::string_view name) const;
    template <class Call>
    Values evaluate(std::size_t count, Call call) const;
};

} // namespace verify::model
