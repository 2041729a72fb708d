// Compiled models: the Taylor method beside GSL and heyoka, the tape beside C, and the compiler.
#include "bench/integrators/systems.hpp"
#include "bench/models/solvers.hpp"
#include "verify/problems/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace bench {
namespace {

constexpr std::uint32_t taylor = MATH_ENGINE_ODE_TAYLOR_F64;
constexpr std::uint32_t eighth_order = MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64;

Field taylor_beside(const Rival& rival, const System& system, Compiling compiling) {
    Task task = system.task();
    task.loosest_tolerance = 1e-9;
    task.tightest_tolerance = 1e-17;
    task.true_errors = {1e-13};
    Field field = at_equal_error(model_solver(taylor, example_model(system.id), task, compiling),
                                 task, system.true_error(), {rival});
    field.note = fmt::format("To t = {:.3g}, within {:.0e}; {}", task.duration,
                             1e-13 * system.error_scale, field.note);
    return field;
}

Race beside_gsl(const System& system, const char* suffix = "") {
    return {fmt::format("model.taylor.{}{}", system.id, suffix), "Taylor: " + system.problem.name,
            1.0, [=] {
                return taylor_beside({"GSL rk8pd", gsl_rk8pd}, system, Compiling::once);
            }};
}

/// Rounding keeps rk8pd from 1e-13 over a problem's whole span, so the error is larger here.
Race beside_gsl_for(double duration, double error_scale, System system) {
    system.problem = system.problem.lasting(duration);
    system.error_scale = error_scale;
    return beside_gsl(system, ".long");
}

Race beside_heyoka(const System& system, Compiling compiling) {
    const bool alone = compiling == Compiling::once;
    const Rival rival{alone ? "heyoka's run alone" : "heyoka, compiling too",
                      [=](const Task& task) { return heyoka(system.id, task, compiling); }};
    return {fmt::format("model.heyoka.{}.{}", alone ? "run" : "whole", system.id),
            (alone ? "Taylor: " : "Compile, then Taylor: ") + system.problem.name,
            alone ? std::optional(2.5) : std::nullopt,
            [=] { return taylor_beside(rival, system, compiling); }};
}

Field beside_callback(const System& system) {
    const Task task = system.task();
    const Rival callback{"the same as a C callback", std::bind_front(general_solver, eighth_order)};
    return at_equal_error(model_solver(eighth_order, example_model(system.id), task), task,
                          system.true_error(), {callback});
}

Loop compile_often(const std::string& text, int times) {
    std::vector<std::uint64_t> memory;
    compile(text, memory);
    return repeat([=]() mutable {
        std::size_t words = 0;
        for (int i = 0; i < times; ++i) {
            words += compile(text, memory);
        }
        return words;
    });
}

/// A ring of pendulums, joined by springs.
std::string ring_of(int state_count) {
    const int count = state_count / 2;
    std::string text = "par k=3, damping=0.1\n";
    for (int i = 0; i < count; ++i) {
        text += fmt::format("x{0}'' = k*(x{1} - 2*x{0} + x{2}) - sin(x{0}) - damping*x{0}'\n"
                            "x{0}(0) = 0.{0}\n",
                            i, (i + count - 1) % count, (i + 1) % count);
    }
    return text;
}

Field compile_pleiades() {
    const std::string text = example_model("pleiades");
    const verify::problems::Problem stars = verify::problems::pleiades().problem;
    Task task{{}, {}, stars.duration};
    for (std::size_t i = 0; i < stars.start.size() / 2; ++i) {
        task.start.insert(task.start.end(),
                          {stars.start[i], stars.start[stars.start.size() / 2 + i]});
    }
    return {compile_often(text, 1),
            {{"solving it once", solve_each(model_solver(eighth_order, text, task), {1e-9})}},
            fmt::format("{} lines; the target is under 1 ms", std::ranges::count(text, '\n'))};
}

std::vector<Race> races() {
    std::vector<Race> all;
    const std::vector<System> systems = modelled_systems();
    for (const System& system : systems) {
        all.push_back(beside_gsl(system));
        all.push_back({fmt::format("model.order8.{}", system.id),
                       "A model under 8(5,3): " + system.problem.name, std::nullopt,
                       [=] { return beside_callback(system); }});
        if (has_heyoka()) {
            all.push_back(beside_heyoka(system, Compiling::once));
            all.push_back(beside_heyoka(system, Compiling::in_every_run));
        }
    }
    all.push_back(beside_gsl_for(20 * std::numbers::pi, 100, systems[0]));
    all.push_back(beside_gsl_for(100, 10, systems[2]));
    all.push_back(
        {"model.compile.pleiades", "Compile the Pleiades", std::nullopt, compile_pleiades});
    all.push_back({"model.compile.states", "Compile a model of 1,000 states", std::nullopt, [] {
                       return Field{compile_often(ring_of(1000), 1),
                                    {{"the same at 100", compile_often(ring_of(100), 10)}},
                                    "For each state",
                                    1000};
                   }});
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench
