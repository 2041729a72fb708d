// Whether a certificate holds the reference's solution.
#pragma once

#include "reference/model/model.hpp"
#include "reference/ode/flow.hpp"
#include "reference/ode/number.hpp"
#include "verify/oracles/model/certificate.hpp"

namespace verify::model::certified {

using reference::ode::Number;
using reference::ode::Term;

inline constexpr const char* subject = "Certified trajectories";
inline constexpr std::array<std::uint32_t, 2> precisions{MATH_ENGINE_CERTIFIED_DOUBLE,
                                                         MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE};

/// "contains" and "events".
std::vector<Claim> containment_claims();

/// Under the claim "contains": both radii reach `exact`, which is known to within `doubt`.
bool check_contains(const Enclosure& enclosure, const Number& exact, const Number& doubt,
                    const char* what, Findings& findings);

/// The powers of two by which the engine's time and states are larger than the reference's.
struct Units {
    double time = 1;
    double state = 1;
};

/// The solution for one choice of the uncertain numbers, to 34 digits.
class Solution {
  public:
    explicit Solution(const reference::ode::Problem& problem, Units units = {});

    /// Each row at its own time, and the events up to the last. The times of samples are exact
    /// where they are given. Returns the largest true error of a state in the last row.
    double judge(const Certificate& certificate, Findings& findings,
                 const std::vector<Number>& sample_times = {});

  private:
    double judge_row(const CertifiedRow& row, const Number& time, Findings& findings);
    double judge_firing(const CertifiedRow& row, const reference::ode::Firing& firing,
                        Findings& findings) const;
    void judge_events(const Certificate& certificate, const Number& end, Findings& findings);
    double judge_values(const CertifiedRow& row, const std::vector<Number>& exact, double doubt,
                        Findings& findings) const;
    Number time_of(const CertifiedRow& row) const;

    std::size_t state_count_;
    std::size_t event_count_;
    Number end_;
    double direction_;
    Units units_;
    reference::ode::Flow flow_;
};

} // namespace verify::model::certified
