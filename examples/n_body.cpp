// Three equal masses chase one another round a figure of eight (Chenciner and Montgomery, 2000).
// Velocity Verlet is symplectic, so the error in energy stays small however long they run.
#include <math_engine/math_engine.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <vector>

namespace {

using Coordinates = std::array<double, 6>; // x and y of each body, with G and the masses 1

void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        throw std::runtime_error(math_engine_last_error_message());
    }
}

math_engine_status_t gravity(double /*time*/, const double* x, const double* /*v*/, size_t count,
                             void* /*user_data*/, double* a) noexcept {
    std::fill_n(a, count, 0.0);
    for (size_t i = 0; i < count; i += 2) {
        for (size_t j = 0; j < i; j += 2) {
            const double distance = std::hypot(x[j] - x[i], x[j + 1] - x[i + 1]);
            for (size_t axis = 0; axis < 2; ++axis) {
                const double pull = (x[j + axis] - x[i + axis]) / (distance * distance * distance);
                a[i + axis] += pull;
                a[j + axis] -= pull;
            }
        }
    }
    return MATH_ENGINE_STATUS_OK;
}

double energy(const Coordinates& x, const Coordinates& v) {
    double total = 0;
    for (size_t i = 0; i < x.size(); i += 2) {
        total += (v[i] * v[i] + v[i + 1] * v[i + 1]) / 2;
        for (size_t j = 0; j < i; j += 2) {
            total -= 1 / std::hypot(x[j] - x[i], x[j + 1] - x[i + 1]);
        }
    }
    return total;
}

/// The largest relative error in energy over a number of steps.
double simulate(int steps) {
    Coordinates x{0.97000436, -0.24308753, -0.97000436, 0.24308753, 0, 0};
    Coordinates v{0.46620368, 0.43236573, 0.46620368, 0.43236573, -0.93240736, -0.86473146};

    math_engine_context_t context;
    math_engine_integrator_step_request_f64_t request;
    math_engine_integrator_step_result_f64_t result;
    size_t workspace_count = 0;
    check(math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context));
    check(math_engine_integrator_step_request_f64_init(MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64,
                                                       &request));
    request.requested_step_seconds = 0.005;
    check(math_engine_integrator_step_result_f64_init(&result));
    check(math_engine_second_order_workspace_count_f64(request.method, x.size(), &workspace_count));
    std::vector<double> workspace(workspace_count);

    const double initial_energy = energy(x, v);
    double worst = 0;
    for (int step = 0; step < steps; ++step) {
        Coordinates next_x, next_v, previous_x; // Outputs may not overlap the inputs.
        check(math_engine_second_order_step_f64(gravity, nullptr, x.data(), v.data(), nullptr,
                                                x.size(), &request, &context, workspace.data(),
                                                workspace.size(), next_x.data(), next_v.data(),
                                                previous_x.data(), &result));
        x = next_x;
        v = next_v;
        request.local_start_seconds = result.local_end_seconds;
        worst = std::max(worst, std::abs(energy(x, v) / initial_energy - 1));
    }
    return worst;
}

} // namespace

int main() {
    try {
        const double early = simulate(2'000);
        const double late = simulate(100'000);
        std::printf("largest energy error: %.2e in 2,000 steps, %.2e in 100,000\n", early, late);
        return late < 2 * early ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
