// Runs of every method on a user's model, at ever finer settings. The engine is loaded in a worker
// process alone, so a crash or a hang costs one run.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "verify/study/methods.hpp"
#include "verify/study/truth.hpp"

namespace verify::model_study {

/// What the engine is given.
struct Task {
    std::string engine_path{};
    std::string text{};
    std::vector<std::pair<std::string, std::string>> settings{}; ///< Names and decimals.
};

/// One run. It travels from the worker as bytes.
struct Trial {
    enum class Ending { finished, unsupported, gave_up, out_of_time, lost };

    double tolerance = 0; ///< Relative; 0 if the steps were held.
    double absolute_tolerance = 0;
    double step = 0;

    Ending ending = Ending::lost;
    double reached = 0;
    std::array<char, 120> cause{}; ///< Why it did not finish. The rest is for one that did.
    std::uint64_t steps = 0;
    std::uint64_t evaluations = 0;
    std::uint64_t events = 0;
    double seconds = 0;
    Deviation deviation{};
    Growth change{}; ///< Its distance from the run before it; infinite if there is none.

    bool finished() const { return ending == Ending::finished; }
    double error() const { return deviation.error(); }
};

/// The runs of one method, each list from the coarsest to the finest.
struct Trials {
    const Method* method;
    std::vector<Trial> by_tolerance{};
    std::vector<Trial> by_step{};

    bool applies() const { return choices().front().ending != Trial::Ending::unsupported; }
    /// Those that a user of the method can ask for.
    const std::vector<Trial>& choices() const { return method->adaptive ? by_tolerance : by_step; }
};

/// Empty if the engine compiles the text to the states and events that the reference found.
std::string disagreement(const Task& task, const Truth& truth);

Trials try_method(const Method& method, const Task& task, const Truth& truth);

} // namespace verify::model_study
