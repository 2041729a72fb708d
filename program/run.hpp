// Solves a problem, and hands over its samples as they come.
#pragma once

#include "program/problem.hpp"

#include <functional>

namespace program {

struct Outcome {
    double time = 0;
    std::vector<double> state{}; ///< With the sensitivities.
    /// Kept for JSON only. The stop that ended the run is the last.
    std::vector<math_engine_event_record_f64_t> events{};
    std::vector<double> event_states{};
    std::vector<double> outputs{};
    /// Of the time, the states and the outputs; and of each event's time and states. If certified.
    std::vector<double> radii{}, event_radii{};
    std::optional<std::uint64_t> steps{};
    std::uint64_t implicit_steps = 0;
    bool ended_stiff = false;      ///< Whether `auto` had changed to Radau IIA, and not back.
    std::uint64_t evaluations = 0; ///< The engine tells them only for a run that succeeds.
    std::string error{};           ///< Why the end was not reached; empty if it was.
};

using OnRow = std::function<void(const Row&)>;

/// `on_row` may be empty. Its last call has the final state, however the run ends.
Outcome run(Problem& problem, const Options& options, const OnRow& on_row);

} // namespace program
