#pragma once

#include "verify/results/report.hpp"

namespace verify {

std::string to_json(const Report& report);

/// These throw std::runtime_error, naming the file and the place in it that is wrong.
Report read_report(const std::string& path);
Report read_full_report(const std::string& path); ///< Refuses a baseline, which has no verdicts.
OutsideEvidence read_evidence(const std::string& path);

/// The report in the text, provided that writing it again would give the same members and values.
std::optional<Report> unaltered_report(const std::string& text);

/// A tally on its way from a worker.
std::string pack(const Tally& tally);
Tally unpack(const std::string& bytes);

} // namespace verify
