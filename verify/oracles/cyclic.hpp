// The rule that judges a cyclic call, for any input bits.
#pragma once

#include "verify/oracles/cyclic_call.hpp"

namespace verify {

/// The accuracy that the header promises, in units of cyclic_ulp().
inline constexpr double cyclic_tolerance_ulps = 8;

/// The spacing of doubles at max(|lower|, |upper|, period).
double cyclic_ulp(double lower, double upper);

/// Whether the arguments are finite and the world is one that the engine accepts.
bool is_on_a_circle(std::span<const double> input);

/// What judge_cyclic() reports on. The first three are all that it says of a call that is refused.
std::vector<Claim> cyclic_claims(Cyclic function);

/// Calls the engine and judges the outcome. `input` has a double for each of arguments_of().
void judge_cyclic(const Engine& engine, Cyclic function, std::span<const double> input,
                  Findings& findings, std::string_view region = "any");

/// Judges a call with a NULL `out_value`.
void judge_cyclic_without_output(const Engine& engine, Cyclic function,
                                 std::span<const double> input, Findings& findings);

} // namespace verify
