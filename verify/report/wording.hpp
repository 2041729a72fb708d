#pragma once

// The phrases and number formats that the terminal, JUnit, Markdown and HTML all share.

#include "verify/results/report.hpp"

namespace verify {

/// "1,250,000"
std::string grouped(std::uint64_t count);
/// "1 claim", "2,000 claims"
std::string counted(std::uint64_t count, std::string_view noun);
/// Three significant digits: "0.0123", "4.5e-16".
std::string rounded(double value);
/// "12.5%". A share just short of the whole is never shown as 100%.
std::string percent(double share);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
/// At most this many bytes of it, and "…" if there is more.
std::string clipped(std::string_view text, std::size_t most);
/// "a, b, c", or "a, b and 4 more".
std::string some_of(std::vector<std::string> names, std::size_t most);

/// The parts of a subject such as "Linear motion, FULL". Most subjects name no mode.
std::pair<std::string, std::string> function_and_mode(const std::string& subject);
/// "Linear motion, Spin decay and 6 more (FULL, GAME_FAST); Cyclic wrap"
std::string subjects_in_brief(const std::vector<std::string>& subjects, std::size_t most);

/// Valid UTF-8 without control characters, other than line breaks. An engine's strings are its own.
std::string printable(std::string_view text);
/// Printable, and inert in HTML, SVG and XML.
std::string escaped(std::string_view text);

/// "All 223 promises held" or "3 of 223 promises failed".
std::string verdict(const Report& report);
/// "standard profile, seed 1", and whatever makes the run a partial one.
std::string scope(const Report& report);

/// "position.x: 1.2e-16 against a limit of 2e-16"
std::string describe(const Witness& witness);

std::string field_name(const std::vector<std::string>& fields, std::size_t index);

struct Failure {
    std::string id{}; ///< A claim's; or "<study>.*" when the whole study was stopped.
    std::string sentence{};
    std::string reason{};
    std::string input{};  ///< "t = 0.5, rate = 2"; empty if there is no case to show.
    std::string replay{}; ///< Likewise.
    std::string token{};
};

/// "3 cases were lost, and 20 more were not tried"
std::string losses(std::uint64_t lost, std::uint64_t untried);

Failure failure_of(const Report& report, const StudyResult& study, const ClaimTally& claim);
/// The study's first stop, and what became of its cases and of the claims that it left open.
Failure stop_of(const Report& report, const StudyResult& study, const Stop& stop);
std::vector<Failure> failures_of(const Report& report);

} // namespace verify
