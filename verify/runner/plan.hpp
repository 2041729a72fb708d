#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// The studies whose id, or one of whose claims, matches a glob or lies under it ("motion" takes
/// "motion.linear"). No glob takes all. Throws std::runtime_error for one that matches nothing.
/// A study without a claim of the tiers is left out, and it is an error if all are.
std::vector<const Study*> select_studies(const std::vector<std::string>& globs, Tiers tiers);

std::vector<Claim> claims_in(const Study& study, Tiers tiers);

/// Throws std::runtime_error for an unknown profile.
std::uint64_t cases_in(const Study& study, const std::string& profile);

/// Gives the report an empty result for each study that its settings ask of its engine.
void plan_studies(Report& report);

} // namespace verify
