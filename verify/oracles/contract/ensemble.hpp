// The ensembles' share of the rules between arguments.
#pragma once

#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

inline constexpr std::string_view ensemble_solve = "ensemble_solve_f64";
inline constexpr std::string_view ensemble_integrate = "ensemble_integrate_f64";

/// No callback counts an ensemble's evaluations, so only its budget keeps it short.
inline constexpr Word largest_members_budget = 1000;

inline bool is_ensemble(const Call& call) {
    return call.name == ensemble_solve || call.name == ensemble_integrate;
}

void of_ensemble_settings(const Call& call, std::string_view name, Faults& faults);
void of_ensemble_bodies(const Call& call, std::string_view name, Faults& faults);

} // namespace verify::contract
