// An audit's outcome in words, as JSON and as a report.
#pragma once

#include "verify/audit/outcome.hpp"
#include "verify/results/report.hpp"

namespace verify::audit {

/// The terminal shows the page's facts, its table and its conclusion.
Report report_of(const Outcome& outcome, const std::string& title, const std::string& command);

std::string json_of(const Outcome& outcome);

inline constexpr const char* errors_heading = "True error";

} // namespace verify::audit
