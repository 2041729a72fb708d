// The symplectic methods, as their studies share them.
#pragma once

#include <cmath>

#include "verify/oracles/ode/run.hpp"
#include "verify/problems/from_model.hpp"

namespace verify::symplectic {

using namespace problems;
using ode::Run;
using ode::State;

struct Method {
    std::uint32_t number;
    std::uint32_t order;
    std::uint64_t evaluations;       ///< In a step,
    std::uint64_t dense_evaluations; ///< and for its dense output.

    std::string name() const { return "Symplectic, order " + std::to_string(order); }
    std::string subject() const {
        return "General solver: symplectic, order " + std::to_string(order);
    }
};

inline constexpr Method methods[] = {{MATH_ENGINE_ODE_SYMPLECTIC_4_F64, 4, 6, 3},
                                     {MATH_ENGINE_ODE_SYMPLECTIC_6_F64, 6, 15, 11},
                                     {MATH_ENGINE_ODE_SYMPLECTIC_8_F64, 8, 20, 11}};

inline constexpr Version since{1, 2};
inline constexpr const char* section = "Long orbits";

struct Solver {
    const Engine& engine;
    const Method& method;

    /// Over the problem's duration, in so many steps.
    Run run(const Problem& problem, double step_count) const {
        return {engine, method.number, problem, std::abs(problem.duration) / step_count};
    }
};

/// Adds the study for each method.
inline void add_for_each(std::vector<Study>& studies, const std::string& topic, const Study& study,
                         void (*judge)(const Solver&, const Input&, Findings&)) {
    for (const Method& method : methods) {
        Study& added = studies.emplace_back(study);
        added.id = "ode.symplectic_" + std::to_string(method.order) + "." + topic;
        added.subject = method.subject();
        added.since = since;
        added.claims.push_back({"status", "A valid problem is solved."});
        added.judge = [&method, judge](const Engine& engine, const Input& in, Findings& findings) {
            judge({engine, method}, in, findings);
        };
    }
}

/// A period is 2 pi.
inline Problem kepler_orbit(double duration) {
    return second_order_problem("Kepler, e = 0.5", example("kepler").with("e", 0.5))
        .lasting(duration);
}

inline double distance(State a, State b) {
    return largest_error(a, exactly(b));
}

inline double size_of(State state) {
    return Group{"state", 0, state.size()}.size(state);
}

} // namespace verify::symplectic
