// A scalar that writes the operations done on it as a Gappa script.
//
// It is not bounds::Traced, which replaces each double-word operation by one node of the published
// accuracy. These proofs must see the roundings inside those operations.
#pragma once

#include "numeric/double_word.hpp"
#include "verify/proofs/driver/obligation.hpp"

#include <map>

namespace verify::proofs {

class GappaTrace;

struct GappaScalar {
    GappaScalar(double constant); // Implicit, as kernels mix their scalar with doubles.
    GappaScalar(GappaTrace* owner, std::string rounded, std::string unrounded);

    /// The same number as a fresh input: its past roundings are no longer counted as error.
    GappaScalar restarted() const { return {trace, value, value}; }

    GappaTrace* trace = nullptr;
    std::string value; ///< Names what binary64 computes.
    std::string ideal; ///< Names what the same operations give in real arithmetic.
};

GappaScalar operator+(const GappaScalar& a, const GappaScalar& b);
GappaScalar operator-(const GappaScalar& a, const GappaScalar& b);
GappaScalar operator*(const GappaScalar& a, const GappaScalar& b);
GappaScalar operator-(const GappaScalar& a);

// The error-free transformations are taken at their specification, which is published and is
// checked in verify/proofs/double_word. Their preconditions become goals of the trace.
math_engine::DoubleWord<GappaScalar> two_sum(const GappaScalar& a, const GappaScalar& b);
math_engine::DoubleWord<GappaScalar> fast_two_sum(const GappaScalar& a, const GappaScalar& b);
math_engine::DoubleWord<GappaScalar> two_product(const GappaScalar& a, const GappaScalar& b);

class GappaTrace {
  public:
    /// Any double in [low, high], subnormals included.
    GappaScalar input(const std::string& name, double low, double high);
    /// Any real number of at most this magnitude.
    std::string unknown(double magnitude);
    /// A name for an expression in real arithmetic; the same expression gets the same name.
    std::string define(const std::string& expression);

    void goal(const std::string& property);
    /// A rewriting, which Gappa checks, or a split into cases.
    void hint(const std::string& text);

    /// The goals so far, that nothing overflows, and |error| <= bound. The twin halves the bound.
    Obligation bound(const std::string& name, const std::string& statement,
                     const std::string& error, double bound) const;

  private:
    std::string script(const std::string& last_goal) const;
    void assume(const std::string& name, double low, double high);

    std::map<std::string, std::string> names_;
    std::string definitions_;
    std::string hypotheses_;
    std::string example_;
    std::vector<std::string> goals_;
    std::vector<std::string> hints_;
};

} // namespace verify::proofs
