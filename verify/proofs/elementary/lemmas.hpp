// The steps that the proofs of exp and sincos have in common.
#pragma once

#include "verify/proofs/elementary/trace.hpp"

#include <optional>
#include <span>

namespace verify::proofs {

inline constexpr double unit_roundoff = 0x1p-53;

/// Exact literals, as text that Gappa and Sollya both read.
std::vector<std::string> literals(std::span<const double> values);
std::string sum_of(std::span<const double> values);
std::string horner(const std::vector<std::string>& coefficients, const std::string& variable);

/// By Sollya: `quantity` <= bound, and the twin takes `too_small`, or half the bound. The quantity
/// is a constant, so there is no hypothesis to meet but that it is a number.
Obligation sollya_bound(const std::string& name, const std::string& statement,
                        const std::string& quantity, double bound,
                        std::optional<double> too_small = {});

/// For Sollya: a rigorous upper bound on the error of a polynomial in x over [-limit, limit].
std::string approximation_error(const std::string& polynomial, const std::string& function,
                                double limit, const char* absolute_or_relative);

/// Shows Gappa why `count`, the traced integer nearest x * inverse, leaves little of x once that
/// many periods are taken out. Returns the count as a fresh input.
GappaScalar whole_periods(const GappaScalar& count, const GappaScalar& x, double inverse,
                          double period);

} // namespace verify::proofs
