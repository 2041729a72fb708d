// What a formula's tree means, in MPFR, and how far rounding may take a double from that. It reads
// no text, so it can judge both parsers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reference/ode/number.hpp"
#include "verify/inputs/formulas.hpp"

namespace verify::model {

using reference::ode::Number;

/// An operator or a function of the manual, but for `if`, `mod`, `&`, `|`, `==` and `!=`. NaN
/// outside its domain.
struct Applied {
    Number value;
    bool exact;
};
Applied apply(const std::string& word, const Number& a, const Number& b);

/// The spacing of doubles at this size.
double ulp_of(const Number& x);

struct Meaning {
    Number value; ///< NaN outside the formula's domain.
    /// A bound for an evaluation in doubles whose every operation errs by at most an ulp. A whole
    /// power may be that many products.
    double rounding = 0;
};

/// The meaning at the model's initial state. Nothing at a pole or an overflow, or if rounding may
/// decide a condition or the domain.
std::optional<Meaning> meaning_of(const Formula& formula, const RandomModel& model, double time);

/// The same for terms of the reference that have no decimals, at a time and a state. Nothing also
/// for one that is outside its domain, or has a term below 1e-100.
std::vector<std::optional<Meaning>> meanings_of(std::span<const reference::ode::Term> terms,
                                                double time, std::span<const double> state);

} // namespace verify::model
