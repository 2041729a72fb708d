// A run in several calls, against the same run in one.
#pragma once

#include "verify/oracles/contract/ode.hpp"

namespace verify::contract {

Call with_budget(Call call, Word evaluations);

/// The evaluations that always make some progress.
inline Word least_budget(const Call& call) {
    return call.has("model") || call.name == second_order_solve ? 32 : 16;
}

/// The call that goes on from a failure. Its arrays may be longer than they were.
Call resumed(Call call, const Outcome& failure);

/// The first output that differs, if any does. Steps that are taken again may count as evaluations.
std::string_view difference(const Outcome& one, const Outcome& other);

} // namespace verify::contract
