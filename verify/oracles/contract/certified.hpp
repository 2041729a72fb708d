// The certified runs' share of the rules between arguments, and of the promises.
#pragma once

#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

inline constexpr std::string_view certified_solve = "certified_solve_f64";

using CertifiedRequest = math_engine_certified_request_f64_t;

/// What the engine says that the call's precision and settings take. The call has its model.
Word certified_workspace_of(const Engine& engine, const Call& call);

/// Whether it asks for more samples than anyone would wait for.
bool has_endless_samples(const Call& call);

void of_certified_request(const Call& call, std::string_view name, Faults& faults);

const char* by_decimal(const Call& call, const Outcome& outcome);
const char* by_certified_request(const Call& call, const Outcome& outcome);
/// However the run ended.
const char* by_certified_run(const Call& call, const Outcome& outcome);

} // namespace verify::contract
