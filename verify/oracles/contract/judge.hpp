// The rules that every function keeps, judged for any call, valid or not.
#pragma once

#include "verify/framework/study.hpp"
#include "verify/oracles/contract/call.hpp"
#include "verify/oracles/contract/guarded.hpp"
#include "verify/oracles/pooled.hpp"

namespace verify::contract {

/// What judge() reports on.
std::vector<Claim> general_claims();

/// All that judge() reports on if the call has a value that a version later than the engine's may
/// give a meaning.
Claim unassigned_claim();

/// Makes the call twice, against either guard page and with different garbage in its outputs and
/// workspace, and returns the first outcome. A call that lies about the length of an array, and
/// gives the engine no cause to refuse it, is not made.
std::optional<Outcome> judge(const Engine& engine, const Call& call, Findings& findings);

/// Half of that, for a study of very many calls that use nothing unassigned. At `Edge::start` the
/// call is made with floating-point traps on.
std::optional<Outcome> judge_at(Edge edge, const Engine& engine, const Call& call,
                                Findings& findings);

} // namespace verify::contract
