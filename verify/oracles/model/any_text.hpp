// What must hold for any bytes that are given as a model's text.
#pragma once

#include "verify/framework/study.hpp"

namespace verify::model {

/// Compares the engine with the reference's parser, under the claims "acceptance", "items" and
/// "values", and makes a short run under "solving". Returns whether both accepted the text.
bool judge_text(const Engine& engine, std::string_view text, Findings& findings);

} // namespace verify::model
