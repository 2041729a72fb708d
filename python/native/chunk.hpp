// Neighbouring members of an ensemble, solved in one call of the engine.
#pragma once

#include "solve.hpp"

#include <math_engine/math_engine_ensemble.h>

#include <optional>

namespace native {

/// What an ensemble keeps of a member, however it was solved.
struct Outcome {
    math_engine_status_t status;
    double time;
    std::int64_t stop;
    std::uint64_t steps, evaluations;
    const double* state;
    std::size_t sample_count;
    const double* samples;
    std::span<const math_engine_event_record_f64_t> events;
    const double* event_states;
};

/// The engine tells little of a member that fails and cannot resume one, so such a member is left
/// to a single run. So is one that needs more room for events, or may have passed `most_steps`.
class Chunk {
  public:
    /// It takes the problem and the options of `single`, and shares its workspace.
    Chunk(ModelRun& single, const Options& options, const Items& set, std::size_t most_members,
          Interrupt& interrupt);

    /// `values` has a row for each member. Returns how many are left to single runs.
    std::size_t solve(const double* values, std::size_t count);
    std::optional<Outcome> outcome(std::size_t member) const;

  private:
    Run& run_;
    const Items& set_;
    math_engine_model_problem_f64_t problem_;
    math_engine_context_t context_;
    math_engine_ode_outputs_f64_t outputs_;
    std::vector<math_engine_status_t> statuses_;
    std::vector<math_engine_ode_result_f64_t> results_;
    std::vector<math_engine_event_record_f64_t> event_records_;
    std::vector<double> states_, samples_;
    std::unique_ptr<double[]> event_states_; ///< Not cleared, so unused room takes no memory.
};

} // namespace native
