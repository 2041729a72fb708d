#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// The result of --require, in the form of a study with one claim for each function of the public
/// headers that a glob matches, with or without "math_engine_". It plans no cases, and only the
/// first shard holds its verdicts. Throws std::runtime_error for a glob that matches no function.
StudyResult judge_required(const Settings& settings, const std::string& engine_path,
                           double timeout_seconds);

} // namespace verify
