// Small models whose solutions have a closed form, each an example of one claim.
#pragma once

#include "verify/oracles/model/run.hpp"

namespace verify::model {

struct Method {
    const char* id;
    const char* name;
    std::uint32_t number;
};

inline constexpr std::array<Method, 6> every_method{{
    {"rk4", "RK4", MATH_ENGINE_ODE_RK4_F64},
    {"dormand_prince_54", "Dormand-Prince 5(4)", MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64},
    {"dormand_prince_853", "Dormand-Prince 8(5,3)", MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64},
    {"radau", "Radau IIA", MATH_ENGINE_ODE_RADAU_F64},
    {"taylor", "Taylor", MATH_ENGINE_ODE_TAYLOR_F64},
    {"auto", "Automatic", MATH_ENGINE_ODE_AUTO_F64},
}};
inline constexpr std::span<const Method> adaptive_methods = std::span(every_method).subspan(1);
inline constexpr std::span<const Method> with_series = std::span(every_method).last(2);

/// The input of a study whose judge draws a text.
inline Input draw_seed(Random& random, std::uint64_t /*index*/) {
    return {static_cast<double>(random.bits() >> 11)};
}

enum class Ending {
    solved,
    reversible,        ///< Solved, and a run back from the end returns to the start.
    solved_or_refused, ///< It may fail, but not give a wrong answer.
    slides,            ///< With EVENTS_ACCUMULATE, in the state `end`.
    refused,           ///< The solution does not exist as far as the end.
};

struct Example {
    std::string text;
    std::vector<double> end{}; ///< The final state, then its derivatives by each of `by`.
    Ending ending = Ending::solved;
    std::vector<double> events{};   ///< The times of all.
    std::vector<double> switches{}; ///< Times at which a step must end.
    std::vector<const char*> by{};
    double gain = 1; ///< How much the problem magnifies an error, where that is more than 4.
    /// A side of a switch has no smooth continuation up to it and beyond, so a fixed step there is
    /// of first order.
    bool is_abrupt = false;
};

struct Topic {
    const char* id;
    const char* sentence;
    std::span<const Method> methods;
    std::vector<Example> examples;
    Tier tier = Tier::contract;
};

void judge_example(const Example& example, const Method& method, const Engine& engine,
                   Findings& findings);

/// Adds a study for each method, whose cases are the examples.
void add_topic(std::vector<Study>& studies, const Topic& topic);

} // namespace verify::model
