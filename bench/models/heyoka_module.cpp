// heyoka behind a few C functions. It needs a newer C++ library than the benchmark's, so
// scripts/bench.sh builds this file apart.
#if __has_include(<heyoka/taylor.hpp>)

#include <heyoka/events.hpp>
#include <heyoka/expression.hpp>
#include <heyoka/kw.hpp>
#include <heyoka/llvm_state.hpp>
#include <heyoka/math/pow.hpp>
#include <heyoka/math/sqrt.hpp>
#include <heyoka/math/sum.hpp>
#include <heyoka/taylor.hpp>

#include <algorithm>
#include <string_view>

namespace {

using namespace heyoka;
using Integrator = taylor_adaptive<double>;
using Batch = taylor_adaptive_batch<double>;

/// In the forms that suit heyoka best: one power for the inverse cube, and its own sum of squares.
std::vector<std::pair<expression, expression>> equations(std::string_view name) {
    const auto [x, y, z, u, v, w] = make_vars("x", "y", "z", "u", "v", "w");
    if (name == "kepler") {
        const expression pull = -pow(sum({pow(x, 2.), pow(y, 2.)}), -1.5);
        return {{x, u}, {u, pull * x}, {y, v}, {v, pull * y}};
    }
    if (name == "lorenz") {
        return {{x, 10. * (y - x)}, {y, x * (28. - z) - y}, {z, x * y - 8. / 3 * z}};
    }
    if (name == "free_body") {
        return {{x, -(y * z)}, {y, z * x}, {z, x * y / -3.}};
    }
    const expression speed = sqrt(sum({pow(u, 2.), pow(v, 2.), pow(w, 2.)}));
    return {{x, u}, {u, speed * (-0.0028 * w - 0.0021 * v - 0.0062 * u)},
            {y, v}, {v, speed * (0.0021 * u - 0.0062 * v)},
            {z, w}, {w, speed * (0.0028 * u - 0.0062 * w) - 9.81}};
}

} // namespace

extern "C" {

void* heyoka_compile(const char* name, double tolerance) {
    llvm_state::clear_memcache();
    const auto system = equations(name);
    return new Integrator(system, std::vector<double>(system.size()), kw::tol = tolerance);
}

/// From time 0.
bool heyoka_solve(void* compiled, double duration, double* state) {
    Integrator& integrator = *static_cast<Integrator*>(compiled);
    integrator.set_time(0);
    std::copy_n(state, integrator.get_dim(), integrator.get_state_data());
    const taylor_outcome outcome = std::get<0>(integrator.propagate_until(duration));
    std::ranges::copy(integrator.get_state(), state);
    return outcome == taylor_outcome::time_limit;
}

/// The Fly ball in batch mode, on the widest registers that heyoka recommends here.
void* heyoka_compile_landings(double tolerance) {
    const auto system = equations("fly_ball");
    const std::uint32_t width = recommended_simd_size<double>();
    const t_event_batch<double> landing(expression("z"), kw::direction = event_direction::negative);
    return new Batch(system, std::vector<double>(system.size() * width), width, kw::tol = tolerance,
                     kw::t_events = std::vector{landing});
}

/// Writes each ball's states and then its time. A lane that has landed takes the next ball.
bool heyoka_land(void* compiled, const double* starts, std::size_t count, double* landings) {
    Batch& batch = *static_cast<Batch*>(compiled);
    const std::size_t width = batch.get_batch_size();
    const std::size_t states = batch.get_dim();
    double* const state = batch.get_state_data();
    std::vector<std::size_t> balls(width);
    std::vector<double> times(width);
    std::size_t next = 0;
    const auto launch = [&](std::uint32_t lane) {
        balls[lane] = next++;
        for (std::size_t i = 0; i < states; ++i) {
            state[i * width + lane] = starts[balls[lane] % count * states + i];
        }
        times[lane] = 0;
        batch.reset_cooldowns(lane);
    };
    for (std::uint32_t lane = 0; lane < width; ++lane) {
        launch(lane);
    }
    for (std::size_t landed = 0; landed < count;) {
        batch.step();
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            const auto [outcome, length] = batch.get_step_res()[lane];
            times[lane] += length;
            if (outcome == taylor_outcome::success) {
                continue;
            }
            if (outcome != taylor_outcome{-1}) { // The first terminal event.
                return false;
            }
            if (balls[lane] < count) {
                double* const landing = landings + balls[lane] * (states + 1);
                for (std::size_t i = 0; i < states; ++i) {
                    landing[i] = state[i * width + lane];
                }
                landing[states] = times[lane];
                ++landed;
            }
            launch(lane);
        }
    }
    return true;
}

void heyoka_free_landings(void* compiled) {
    delete static_cast<Batch*>(compiled);
}

void heyoka_free(void* compiled) {
    delete static_cast<Integrator*>(compiled);
}
}

#endif
