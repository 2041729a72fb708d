// A run in several calls, against the same run in one.
#pragma once

#include "verify/oracles/contract/ode.hpp"

namespace verify::contract {

Call with_budget(Call call, Word evaluations);

/// The evaluations that always make some progress.
inline Word least_budget(const Call& call) {
    if (is_solver(call) && is_implicit(ode_method_of(call).id)) {
        return call.has("model") ? 100 : 101 + call.word("problem.state_count");
    }
    return call.has("model") || call.name == second_order_solve ? 32 : 16;
}

/// The call that goes on from a failure. Its arrays may be longer than they were.
Call resumed(Call call, const Outcome& failure);

/// The first output that differs, if any does. Steps that are taken again may count as evaluations.
std::string_view difference(const Outcome& one, const Outcome& other);

} // namespace verify::contract
