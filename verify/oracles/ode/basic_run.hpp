// What a run of callbacks and a run of a model share: the options, the outputs and their storage.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "math_engine/math_engine_ode.h"
#include "verify/abi/fresh.hpp"
#include "verify/framework/study.hpp"

namespace verify::ode {

struct Moment {
    double time;
    std::vector<double> state;
};

struct Firing : Moment {
    std::uint32_t index;
    std::uint32_t direction;
};

/// A study sets the inputs, solves, and reads the outputs.
class BasicRun {
  public:
    virtual ~BasicRun() = default;

    /// Makes every step so long, whatever its error.
    void hold_step(double length);

    /// Starts afresh, and resumes whenever an output is full.
    virtual math_engine_status_t solve() = 0;
    /// Solves, under the claim "status".
    bool succeeds(Findings& findings, std::string_view what = {});
    /// From the dense output; NaN if the engine refuses.
    std::vector<double> dense_at(double time) const;
    math_engine_ode_stiff_counts_t stiff_counts() const;

    math_engine_context_t context = abi::default_context(MATH_ENGINE_MODE_PC_PRECISION);
    math_engine_ode_options_f64_t options = abi::versioned<decltype(options)>();
    std::vector<double> sample_times;
    bool keeps_steps = false;
    bool keeps_dense = false;
    bool estimates_error = false;
    /// Is asked after each other failure whether to resume.
    std::function<bool(math_engine_status_t)> resumes_after;

    Moment reached{}; ///< The final state, or after a failure the last accepted one.
    math_engine_ode_result_f64_t result = abi::versioned<decltype(result)>();
    std::vector<Moment> steps;
    std::vector<Firing> firings;
    std::vector<std::vector<double>> samples; ///< Those that were written.
    std::vector<double> global_error;

  protected:
    /// If `mirror` is -1, the engine's times are the negatives of those above.
    BasicRun(const Engine& engine, std::uint32_t method, double tolerance, double fixed_step,
             double mirror = 1);

    /// How the engine is called.
    struct Entry {
        std::size_t width;
        std::size_t workspace_count;
        bool has_events;
        std::function<void(std::size_t step_count, std::size_t* out_count)> count_dense;
        std::function<math_engine_status_t(double* workspace, math_engine_ode_progress_f64_t*,
                                           const math_engine_ode_outputs_f64_t*)>
            solve;
    };
    math_engine_status_t solve_through(const Entry& entry);

    std::vector<double> mirrored(std::vector<double> times) const;
    std::uint32_t mirrored(std::uint32_t direction) const;

    const Engine* engine_;
    double mirror_;

  private:
    std::vector<double> dense_;
    math_engine_ode_progress_f64_t progress_{};
};

} // namespace verify::ode
