// Encloses the exact solution of a problem, and hands over its samples as they come.
#pragma once

#include "program/run.hpp"

namespace program {

/// `on_row` may be empty. Its last call has the last row that was certified, however the run ends.
Outcome certify(const Problem& problem, const Options& options, const OnRow& on_row);

} // namespace program
