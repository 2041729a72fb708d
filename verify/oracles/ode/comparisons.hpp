// A computed state against its twin in MPFR, and against published figures.
#pragma once

#include "verify/framework/findings.hpp"
#include "verify/problems/published.hpp"

namespace verify::ode {

/// Under the claim that is named for the group, allows it 4 roundings of terms of the size `scale`.
void compare_with_twin(const problems::Group& group, std::span<const double> state,
                       std::span<const problems::Wide> twin, double scale, Findings& findings);

inline constexpr const char* published_section = "Published problems";

/// Under the claim "figures". Also adds a row to the report's table.
void compare_with_figures(const problems::Published& published, const std::string& method,
                          std::span<const double> state, std::uint64_t evaluations, double limit,
                          Findings& findings);

} // namespace verify::ode
