// RapidCheck's own doubles stay between 1e-6 and 9e18. These are built from bits, reach all of
// binary64, and shrink towards 0, 1 and numbers of few digits.
#pragma once

#include "verify/framework/findings.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <iterator>
#include <string>

namespace properties {

/// How far the numbers of one case range. Were each to range over everything, nearly every case
/// would overflow or be refused.
enum class Reach {
    everyday, ///< 0, or 2^-8 to 2^8 in magnitude.
    moderate, ///< 0, or within 1e-30 to 1e30, where a query may not overflow.
    finite,
    any_bits,
};

/// A double that prints with all its digits.
struct Number {
    double value;
};
void showValue(const Number& number, std::ostream& stream);
void showValue(Reach reach, std::ostream& stream);

rc::Gen<Number> numbers(Reach reach);

// These draw inside a property, and a counterexample shows each under its name.
double draw(const std::string& name, Reach reach);
double draw_positive(const std::string& name, Reach reach);
/// In [lowest, highest], in 2^20 steps.
double draw_between(const std::string& name, double lowest, double highest);
std::size_t draw_index(const std::string& name, std::size_t count);
Reach draw_reach(Reach widest);

template <class Choices>
auto draw_from(const std::string& name, const Choices& choices) {
    return std::data(choices)[draw_index(name, std::size(choices))];
}

/// Fails the property with the violations, if there are any.
void require_none(const verify::Violations& violations);

/// Registers a property whose name is known only at run time.
void add_property(const std::string& suite, const std::string& name,
                  const std::function<void()>& property);

} // namespace properties
