// Long orbits at an energy error of 1e-10, beside Odeint's symplectic steppers.
#include "bench/harness/race.hpp"
#include "bench/integrators/forces.hpp"
#include "verify/problems/solar_system.hpp"

// Odeint copies steppers whose scratch arrays it has not yet written.
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <boost/numeric/odeint/stepper/symplectic_rkn_sb3a_mclachlan.hpp>
// This one needs the headers that the one above includes.
#include <boost/numeric/odeint/stepper/symplectic_rkn_sb3a_m4_mclachlan.hpp>
#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace bench {
namespace {

namespace odeint = boost::numeric::odeint;
namespace sun = verify::problems::solar_system;

constexpr double energy_error = 1e-10;

struct Orbit {
    math_engine_ode_rate_f64_fn acceleration;
    long double (*energy)(std::span<const double> state);
    std::vector<double> start;
    double duration;
};

/// Takes so many steps, shows each to `watch` if that is given, and returns a number of the end.
using Watch = std::function<void(std::span<const double> state)>;
using March = std::function<double(int steps, const Watch& watch)>;

March engine_march(const Orbit& orbit) {
    return [orbit](int steps, const Watch& watch) {
        math_engine_context_t context;
        math_engine_ode_problem_f64_t problem;
        math_engine_ode_options_f64_t options;
        math_engine_ode_outputs_f64_t outputs;
        math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
        math_engine_ode_problem_f64_init(orbit.acceleration, nullptr, orbit.start.size(), 0,
                                         orbit.duration, &problem);
        math_engine_ode_options_f64_init(MATH_ENGINE_ODE_SYMPLECTIC_8_F64, &options);
        math_engine_ode_outputs_f64_init(&outputs);
        context.max_evaluations = UINT32_MAX;
        options.fixed_step = orbit.duration / steps;
        Watch shown = watch;
        outputs.user_data = &shown;
        outputs.on_step = [](double, const double* state, std::size_t count, void* data) {
            (*static_cast<Watch*>(data))({state, count});
            return math_engine_status_t{MATH_ENGINE_STATUS_OK};
        };
        std::vector<double> y = orbit.start;
        std::vector<double> workspace(MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(y.size(), 0));
        require(math_engine_ode_solve_second_order_f64(&problem, y.data(), &options, &context,
                                                       workspace.data(), workspace.size(), nullptr,
                                                       watch ? &outputs : nullptr, y.data(),
                                                       nullptr) == MATH_ENGINE_STATUS_OK,
                "the engine failed");
        return y[0];
    };
}

/// Odeint is fastest on arrays whose length it knows.
template <template <class...> class Stepper, std::size_t Count>
March odeint_march(const Orbit& orbit) {
    return [orbit](int steps, const Watch& watch) {
        using Half = std::array<double, Count>;
        const auto force = [&orbit](const Half& x, Half& a) {
            orbit.acceleration(0, x.data(), Count, nullptr, a.data());
        };
        Half x;
        Half v;
        std::copy_n(orbit.start.begin(), Count, x.begin());
        std::copy_n(orbit.start.begin() + Count, Count, v.begin());
        Stepper<Half> stepper;
        const double step = orbit.duration / steps;
        for (int i = 0; i < steps; ++i) {
            stepper.do_step(force, x, v, i * step, step);
            if (watch) {
                std::array<double, 2 * Count> state;
                std::ranges::copy(v, std::ranges::copy(x, state.begin()).out);
                watch(state);
            }
        }
        return x[0];
    };
}

/// The fewest steps, within 2%, after each of which the energy is within the error.
int steps_needed(const March& march, const Orbit& orbit) {
    const auto suffices = [&, energy = orbit.energy(orbit.start)](int steps) {
        bool within = true;
        march(steps, [&](std::span<const double> state) {
            within = within && std::abs(orbit.energy(state) / energy - 1) <= energy_error;
        });
        return within;
    };
    int enough = 256;
    for (; !suffices(enough); enough *= 2) {
        require(enough < 1 << 22, "no step keeps the energy");
    }
    for (int less = enough / 4; less > enough / 100; less /= 2) {
        enough -= suffices(enough - less) ? less : 0;
    }
    return enough;
}

template <std::size_t Count>
Field prepare(const Orbit& orbit) {
    std::vector<int> counts;
    const auto timed = [&](const March& march) {
        return repeat([march, steps = counts.emplace_back(steps_needed(march, orbit))] {
            return march(steps, {});
        });
    };
    Field field{
        timed(engine_march(orbit)),
        {{"Odeint SB3A", timed(odeint_march<odeint::symplectic_rkn_sb3a_mclachlan, Count>(orbit))},
         {"Odeint SB3A m4",
          timed(odeint_march<odeint::symplectic_rkn_sb3a_m4_mclachlan, Count>(orbit))}}};
    field.note = fmt::format("steps {}; Odeint SB3A {}, m4 {}", counts[0], counts[1], counts[2]);
    return field;
}

long double kepler_energy(std::span<const double> y) {
    return (y[2] * y[2] + y[3] * y[3]) / 2 - 1 / std::hypot(y[0], y[1]);
}

std::vector<Race> races() {
    return {{"symplectic.kepler", "Symplectic order 8: Kepler, e = 0.5", 0.5,
             [] {
                 return prepare<2>({central_pull,
                                    kepler_energy,
                                    {0.5, 0, 0, std::numbers::sqrt3},
                                    20 * std::numbers::pi});
             }},
            {"symplectic.planets", "Symplectic order 8: outer solar system", 0.5, [] {
                 return prepare<sun::coordinates>({planets_pull,
                                                   sun::energy,
                                                   {std::begin(sun::start), std::end(sun::start)},
                                                   1000 * sun::year});
             }}};
}

const Registration registration(races);

} // namespace
} // namespace bench
