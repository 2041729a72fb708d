// Small problems with exact answers, each the subject of one claim.
#pragma once

#include "verify/oracles/ode/run.hpp"

namespace verify::ode {

/// One method at one tolerance, and the claim that its checks count towards.
struct Trial {
    const Solver& solver;
    double tolerance;
    const char* claim;
    Findings& findings;

    /// A fixed method takes steps of `time_scale` times the fourth root of the tolerance. The
    /// default suits a polynomial, and makes them about 0.3 long.
    Run run(Rate<double> rate, std::vector<double> start, double end, double time_scale = 64) const;
    /// A height and its velocity, under a gravity of 10.
    Run fall(double height, double velocity, double end) const;
    /// x = t, and `spare` states that only actions change.
    Run clock(double end, std::size_t spare = 0) const;

    bool solves(BasicRun& run) const;
    bool holds(bool passed, std::string_view what) const;
    void near(double value, double expected, double limit, std::string_view what) const;
    /// The run succeeds, and its events fire at these times and no others.
    bool fires_at(Run& run, const std::vector<double>& times, double limit) const;
};

inline double first_state(double /*time*/, State y) {
    return y[0];
}

/// An event where the first state has a value.
Event at_level(double level, std::uint32_t direction = MATH_ENGINE_EVENT_EITHER);

/// The floor beneath Trial::fall.
Event bounce(double restitution);

/// In a time or a state of about 1 that a method should get exactly.
inline constexpr double rounding = 1e-13;

struct Case {
    const char* id;
    const char* sentence;
    void (*judge)(const Trial&);
    bool (*applies)(const Method&) = nullptr; ///< By default to all.
};

inline bool adaptive(const Method& method) {
    return method.adaptive;
}

inline bool is_explicit(const Method& method) {
    return !method.is_implicit();
}

/// Adds a study of each method. It tries each case at two tolerances, of which one makes fixed
/// steps end exactly at whole times.
void add_cases(std::vector<Study>& studies, const std::string& topic, std::span<const Case> cases,
               std::span<const Method> of = all_methods, Tier tier = Tier::contract);

} // namespace verify::ode
