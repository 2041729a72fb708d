// Holds a batch call, on each of its paths, to the single call on each of its bodies.
#pragma once

#include "verify/oracles/batch/scenario.hpp"

namespace verify::batch {

/// What judge() reports on, for a function.
std::vector<Claim> claims_of(const Function& function);

void judge(const Engine& engine, const Function& function, const Scenario& scenario,
           Findings& findings);

} // namespace verify::batch
