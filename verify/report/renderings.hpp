#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// One file with its charts inside. It holds no script and fetches nothing.
std::string to_html(const Report& report);

/// The first page without its chart, short enough for a comment on a pull request.
std::string to_markdown(const Report& report);

/// A suite for each study and a test case for each claim.
std::string to_junit(const Report& report);

} // namespace verify
