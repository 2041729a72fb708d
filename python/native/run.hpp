// One run of the general solver, for callbacks or for a model, with outputs that grow as needed.
#pragma once

#include "interrupt.hpp"

#include <math_engine/math_engine_ode.h>

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace native {

/// A copy of `math_engine._options.Options`, which threads can read without the lock.
struct Options {
    explicit Options(const py::handle& options);

    double start_time, end_time;
    std::uint32_t method;
    std::vector<double> relative_tolerances, absolute_tolerances; ///< One, or one for each state.
    double first_step, longest_step, fixed_step;
    std::uint64_t most_steps;
    std::vector<double> sample_times;
    bool keep_steps, keep_dense;
};

/// It may run any number of times, and needs the interpreter's lock only for `record`.
class Run {
  public:
    /// The events that a run has room for at first.
    static constexpr std::size_t first_event_room = 16;

    Run(const Options& options, std::size_t width, Interrupt& interrupt);
    Run(const Run&) = delete; ///< The engine's structs point into this.
    Run& operator=(const Run&) = delete;

    /// It is not cleared, so a matrix that the run never needs takes no memory.
    void make_workspace(std::size_t count);

    /// `solve` calls the engine with the members below. `dense_count` tells the room for so many
    /// steps. Throws if the arguments are refused; any other failure is left in `status`.
    void finish(const std::function<math_engine_status_t()>& solve,
                const std::function<std::size_t(std::size_t)>& dense_count);

    /// A `math_engine._native.Record`.
    py::dict record() const;

    std::span<const math_engine_event_record_f64_t> events() const {
        return std::span(event_records_).first(progress.event_count);
    }

    /// If not empty, the run ends with the step in which event i fires for the `[i]`-th time.
    std::vector<std::uint64_t> firings_left;

    math_engine_context_t context;
    math_engine_ode_options_f64_t method{};
    math_engine_ode_outputs_f64_t outputs{};
    math_engine_ode_progress_f64_t progress{};
    math_engine_ode_result_f64_t result{};
    std::unique_ptr<double[]> workspace;
    std::size_t workspace_count = 0;

    math_engine_status_t status = MATH_ENGINE_STATUS_OK;
    std::string message;
    std::uint64_t steps = 0;
    std::vector<double> state, samples, event_states;
    std::vector<double> step_times, step_states;

  private:
    static math_engine_status_t on_step(double time, const double* state, std::size_t width,
                                        void* run);
    static std::int32_t cancel(void* run);
    void make_room_for_events(std::size_t count);
    void make_room_for_dense(std::size_t count);
    bool has_fired_enough();
    void explain_failure();

    const Options& options_;
    Interrupt& interrupt_;
    std::vector<math_engine_event_record_f64_t> event_records_;
    std::size_t counted_events_ = 0;
    std::vector<double> dense_;
};

/// The terminal event that ended a run, or -1.
std::int64_t stop_of(const math_engine_ode_result_f64_t& result);

/// What a run that `max_steps` ends is told.
std::string out_of_steps(std::uint64_t most_steps);

} // namespace native
