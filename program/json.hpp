// The outcome as one JSON object on the standard output.
#pragma once

#include "program/run.hpp"

namespace program {

void write_json(const Problem& problem, const Method& method, const Outcome& outcome);

} // namespace program
