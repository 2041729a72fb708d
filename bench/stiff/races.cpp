// Radau IIA beside CVODE and msbdf at equal true error, and its growth with the states of a band.
#include "bench/integrators/equal_error.hpp"
#include "bench/stiff/solvers.hpp"

#include <fmt/format.h>

namespace bench::stiff {
namespace {

using namespace verify::problems;

template <class Problem>
Field race(const Problem& problem, std::span<const double> truth, double error,
           std::uint32_t method) {
    gsl_set_error_handler_off();
    Task task{{}, problem.start, Problem::duration};
    task.true_errors = {error};
    // At a looser tolerance msbdf loses ROBER, and gives up.
    task.loosest_tolerance = 1e-3;
    task.tightest_tolerance = 1e-14;
    std::vector<Rival> rivals{{"CVODE", [&](const Task&) { return solver<Cvode>(problem); }}};
    if (!Banded<Problem>) {
        rivals.push_back({"GSL msbdf", [&](const Task&) { return solver<Msbdf>(problem); }});
    }
    const auto true_error = [&](std::span<const double> end) {
        return mixed_error(end, truth, Problem::floor);
    };
    return at_equal_error(solver<Ours>(problem, method), task, true_error, rivals);
}

template <class Problem>
Field race_to_published(double error, std::uint32_t method) {
    return race(Problem{}, Problem::published, error, method);
}

/// No final state is published, so the two solvers must agree on one.
Field race_in_a_band(double error, std::uint32_t method) {
    const Brusselator problem(1000);
    const std::vector<double> truth = solver<Ours>(problem)(1e-13).end;
    require(mixed_error(solver<Cvode>(problem)(1e-13).end, truth, 1) < 3e-11,
            "CVODE and the engine disagree");
    return race(problem, truth, error, method);
}

Field growth(std::size_t state_count) {
    constexpr std::size_t small = 1000;
    constexpr double tolerance = 1e-6;
    const Solver large_one = solver<Ours>(Brusselator(state_count));
    const Solver small_one = solver<Ours>(Brusselator(small));
    return {
        solve_each(large_one, {tolerance}),
        {{"the same at 1,000", solve_each(small_one, std::vector(state_count / small, tolerance))}},
        fmt::format("For each state; evaluations {}, and {} at 1,000",
                    large_one(tolerance).evaluations, small_one(tolerance).evaluations),
        static_cast<double>(state_count)};
}

std::vector<Race> races() {
    const struct {
        const char* id;
        const char* name;
        Field (*field)(double error, std::uint32_t method);
    } problems[] = {{"rober", "ROBER", race_to_published<Rober>},
                    {"hires", "HIRES", race_to_published<Hires>},
                    {"vdpol", "VDPOL", race_to_published<Vdpol>},
                    {"band", "Brusselator, 1,000 states", race_in_a_band}};
    std::vector<Race> all;
    for (const auto& [id, name, field] : problems) {
        for (const int digits : {4, 7, 10}) {
            all.push_back(
                {fmt::format("stiff.radau.{}.{:02}", id, digits),
                 fmt::format("Radau IIA: {}, within 1e-{}", name, digits), 0.5,
                 std::bind_front(field, std::pow(10, -digits), MATH_ENGINE_ODE_RADAU_F64)});
        }
        all.push_back({fmt::format("stiff.auto.{}", id),
                       fmt::format("Automatic: {}, within 1e-7", name), 0.5,
                       std::bind_front(field, 1e-7, MATH_ENGINE_ODE_AUTO_F64)});
    }
    all.push_back({"stiff.growth.1e4", "Radau IIA: Brusselator, 10,000 states", std::nullopt,
                   std::bind_front(growth, 10'000)});
    all.push_back({"stiff.growth.1e5", "Radau IIA: Brusselator, 100,000 states", std::nullopt,
                   std::bind_front(growth, 100'000)});
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench::stiff
