// What the calls that take a force and a workspace have in common.
#pragma once

#include "verify/oracles/contract/structs.hpp"

namespace verify::contract {

using StepResult = math_engine_integrator_step_result_f64_t;

/// The bits of a result's flags that a later version may set.
inline constexpr std::uint32_t unassigned_step_flags = assignable_flags & ~15U;
inline constexpr std::uint32_t unassigned_trajectory_flags = assignable_flags & ~3U;

inline constexpr Fault spent_budget{MATH_ENGINE_STATUS_BUDGET_EXHAUSTED, "context",
                                    "max_evaluations", false};

/// Exactly as long as the argument "workspace_count" says.
Argument workspace_argument();
void require_workspace(const Call& call, Word needed, Faults& faults);

/// The rules between the times of a request.
void require_an_end(const math_engine_integrator_step_request_f64_t& request, Faults& faults);

/// How an adaptive method may give up on valid arguments.
void add_adaptive_endings(Faults& faults);

/// The first promise about the budget, cancelling or the callback's times that a success broke.
const char* broken_to_callbacks(const Call& call, const Trace& trace, double start, double end);

/// For an array of doubles.
bool all_finite(const Argument& argument);

} // namespace verify::contract
