#pragma once

// The end that the commands share: the files of a report, and its summary.

#include "verify/framework/command.hpp"
#include "verify/results/report.hpp"

namespace verify {

/// One line on a terminal, rewritten in place; nothing in a log.
void show_progress(const std::string& line);

Parameter out_parameter();
Parameter evidence_parameter();
Parameter only_parameter();
Parameter contract_only_parameter();
Tiers tiers_of(const Arguments& arguments);

/// Adds the evidence that was gathered on the sources of the engine judged, and no other.
void attach_evidence(Report& report, const Arguments& arguments);

/// Refuses now what `publish` would refuse after hours of work.
void prepare_to_publish(const Arguments& arguments);

/// Writes the four files, and returns the path of the HTML.
std::string publish_files(const Report& report, const Arguments& arguments);

/// Also prints the summary of a run.
/// Throws std::runtime_error, and writes nothing, if the engine lacked all that was to be judged.
ExitCode publish(const Report& report, const Arguments& arguments);

} // namespace verify
