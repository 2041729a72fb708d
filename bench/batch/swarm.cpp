#include "bench/batch/swarm.hpp"

#include "bench/harness/race.hpp"
#include "bench/integrators/forces.hpp"

#include <array>
#include <random>

namespace bench {
namespace {

void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        throw std::runtime_error(math_engine_last_error_message());
    }
}

constexpr double airspeeds[] = {10, 20, 30, 40, 50, 60};
constexpr double spin_ratios[] = {0, 0.1, 0.25, 0.5};

/// Drag falls with speed, and both drag and lift rise with spin.
constexpr auto entries = [] {
    std::array<math_engine_aerodynamic_coefficients_f64_t, 24> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
        const double ratio = spin_ratios[i % 4];
        all[i] = {0.5 - airspeeds[i / 4] / 300 + 0.2 * ratio, 0.05 + 0.4 * ratio,
                  0.4 - 0.3 * ratio};
    }
    return all;
}();

constexpr math_engine_aerodynamic_table_f64_t table{airspeeds, 6, spin_ratios, 4, entries.data()};

} // namespace

Swarm::Swarm(std::size_t count, bool rigid) : statuses_(count) {
    check(math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context));
    check(math_engine_batch_range_init(0, count, &range));
    check(math_engine_batch_state_f64_init(1, &state));
    state.position_m = {add_array(0, 1), add_array(0, 1), add_array(1, 1)};
    state.linear_velocity_mps = {add_array(40, 1), add_array(0, 1), add_array(21, 1)};
    if (rigid) {
        state.orientation = {add_array(1, 0), add_array(0, 0), add_array(0, 0), add_array(0, 0)};
        state.angular_velocity_radps = {add_array(0, 1), add_array(-260, 1), add_array(30, 1)};
    } else {
        state.linear_acceleration_mps2 = {add_array(0, 1), add_array(0, 1), add_array(-9.81, 0)};
    }

    ball_ = baseball();
    check(math_engine_batch_projectile_f64_init(&ball_, &balls_));
    std::size_t needed = 0;
    check(
        math_engine_batch_rigid_workspace_count_f64(MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64, &needed));
    workspace_.resize(needed);
}

double* Swarm::add_array(double value, double spread) {
    std::vector<double>& array = arrays_.emplace_back(range.count);
    for (std::size_t i = 0; i < array.size(); ++i) {
        array[i] = value + spread * static_cast<double>(i % 101) / 100;
    }
    return array.data();
}

void Swarm::scatter(bool tabulated) {
    std::mt19937_64 bits(1);
    std::uniform_real_distribution<double> factor(0.15, 1.4);
    for (std::size_t i = 0; i < range.count; ++i) {
        for (const auto& vector : {state.linear_velocity_mps, state.angular_velocity_radps}) {
            const double scale = factor(bits);
            for (double* const array : {vector.x, vector.y, vector.z}) {
                array[i] *= scale;
            }
        }
    }
    ball_.coefficients.lift = 0.15;
    ball_.coefficients_table = tabulated ? &table : nullptr;
}

std::size_t Swarm::propagate(const Swarm& out, double* out_error_bounds) {
    std::size_t failed = 0;
    check(math_engine_batch_linear_evaluate_f64(&state, interval, &range, &context, &out.state,
                                                out_error_bounds, statuses_.data(), &failed));
    return failed;
}

std::size_t Swarm::step(std::uint32_t method, const Swarm& out) {
    math_engine_integrator_step_request_f64_t request;
    check(math_engine_integrator_step_request_f64_init(method, &request));
    request.requested_step_seconds = interval;
    std::size_t failed = 0;
    check(math_engine_batch_rigid_step_f64(
        math_engine_batch_projectile_acceleration_f64, &balls_, &state, &range, &request, &context,
        workspace_.data(), workspace_.size(), &out.state, statuses_.data(), &failed));
    return failed;
}

} // namespace bench
