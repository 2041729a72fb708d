// The result of a study, as the value that every rendering is drawn from.
#pragma once

#include <optional>
#include <span>

#include "verify/results/report.hpp"
#include "verify/study/analysis.hpp"
#include "verify/study/certification.hpp"

namespace verify::model_study {

/// All that was found out about one model.
struct Survey {
    std::string file{};
    /// "ball.ode --set k=0.005": how a command names the model, apart from the end of its interval.
    std::string arguments{};
    std::string to{}; ///< " --to 3", or empty for the model's own end.
    Truth truth{};
    std::string disagreement{}; ///< If the engine reads the file otherwise; then nothing is tried.
    std::vector<Trials> methods{};
    std::optional<Certification> certification{};
};

/// The conclusion and the facts, the claims and the exhibits. The caller adds the engine.
Report report_of(const Survey& survey);

/// The tables and charts about the model as a whole.
void add_tables(const Survey& survey, Tally& tally);
void add_charts(const Survey& survey, Tally& tally);
/// A row for each run.
void add_runs(const Trials& trials, Tally& tally);

/// "math-engine solve ball.ode --to 3", for the interval that was judged.
std::string solve_command(const Survey& survey);
/// "1e-3"
std::string power_of_ten(double power);
/// "rtol 1e-9, atol 1e-12", "step 0.125"
std::string setting_of(const Trial& trial);

inline constexpr const char* picks_heading = "What to pick";
inline constexpr const char* accuracy_heading = "Order, tolerance and cost";
inline constexpr const char* certified_heading = "The certified radius";
inline constexpr const char* events_heading = "Events";
inline constexpr const char* solution_heading = "The true solution";

} // namespace verify::model_study
