// The general solver beside Odeint and GSL, and beside itself on fewer states.
#include "bench/integrators/equal_error.hpp"
#include "bench/integrators/systems.hpp"

#include <fmt/format.h>

#include <cmath>

namespace bench {
namespace {

constexpr std::uint32_t fifth_order = MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64;
constexpr std::uint32_t eighth_order = MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64;

Field at_equal_error(std::uint32_t method, const System& system, const std::vector<Rival>& rivals) {
    const Task task = system.task();
    return bench::at_equal_error(general_solver(method, task), task, system.true_error(), rivals);
}

/// Beside `times` runs with that much fewer states, in the same steps.
Field many_states(std::size_t count, std::size_t times, const char* fewer) {
    constexpr double tolerance = 1e-6;
    const auto solver = [](std::size_t states) {
        return general_solver(fifth_order, {.force = {nullptr, nullptr, decay},
                                            .start = std::vector<double>(states, 1),
                                            .duration = 0.25,
                                            .longest_step = 0.25});
    };
    const Solver ours = solver(count);
    require(std::abs(ours(tolerance).end.back() - std::exp(-0.25)) < tolerance, "a wrong answer");
    return {solve_each(ours, {tolerance}),
            {{fewer, solve_each(solver(count / times), std::vector<double>(times, tolerance))}},
            "For each state",
            static_cast<double>(count)};
}

std::vector<Race> races() {
    std::vector<Race> all;
    for (const System& system : systems()) {
        all.push_back(
            {fmt::format("ode.order5.{}", system.id), "General 5(4): " + system.problem.name, 0.9,
             [=] {
                 return at_equal_error(fifth_order, system, {{"Odeint dopri5", odeint_dopri5}});
             }});
        all.push_back({fmt::format("ode.order8.{}", system.id),
                       "General 8(5,3): " + system.problem.name, 0.8, [=] {
                           return at_equal_error(eighth_order, system,
                                                 {{"GSL rk8pd", gsl_rk8pd},
                                                  {"Odeint Fehlberg 7(8)", odeint_fehlberg78}});
                       }});
    }
    all.push_back({"ode.states.1e6", "General 5(4), 1e6 states", std::nullopt,
                   [] { return many_states(1'000'000, 10, "the same at 1e5"); }});
    all.push_back({"ode.states.4e6", "General 5(4), 4e6 states", std::nullopt,
                   [] { return many_states(4'000'000, 4, "the same at 1e6"); }});
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench
