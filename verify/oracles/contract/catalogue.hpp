// Valid calls of the ABI. To put a function under the table, the properties and the fuzzer, add a
// call of it here: its arguments in order, and the rules between them.
#pragma once

#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

/// The calls of one function differ in mode or method.
const std::vector<Call>& catalogue();

std::vector<const Call*> calls_of(std::string_view function);

void add_core_calls(std::vector<Call>& calls);
void add_motion_calls(std::vector<Call>& calls);
void add_step_calls(std::vector<Call>& calls);
void add_trajectory_calls(std::vector<Call>& calls);
void add_force_calls(std::vector<Call>& calls);
/// After the others, from which it borrows.
void add_batch_calls(std::vector<Call>& calls);

} // namespace verify::contract
