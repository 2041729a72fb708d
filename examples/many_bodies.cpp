// Flies 10,000 baseballs for three seconds, each of its own mass, on four threads.
//
// The threads share every array and struct. Each has its own range of bodies and its own workspace.
#include <math_engine/math_engine.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

namespace {

constexpr std::size_t body_count = 10000;
constexpr std::size_t thread_count = 4;
constexpr std::size_t broken_body = 1234;
constexpr std::uint64_t frame = 1;
constexpr int steps = 180;

void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        std::fprintf(stderr, "%s\n", math_engine_last_error_message());
        std::abort();
    }
}

using Array = std::vector<double>;

struct Vectors {
    Array x, y, z;

    Vectors(double all_x, double all_y, double all_z)
        : x(body_count, all_x), y(body_count, all_y), z(body_count, all_z) {}
    math_engine_batch_vec3_f64_t arrays() { return {x.data(), y.data(), z.data()}; }
};

math_engine_projectile_f64_t baseball() {
    math_engine_projectile_f64_t ball;
    check(math_engine_projectile_f64_init(frame, &ball));
    ball.gravity_mps2.z = -9.81;
    ball.fluid_density_kg_per_m3 = 1.2;
    ball.reference_area_m2 = 0.00426;
    ball.characteristic_length_m = 0.0369;
    ball.mass_kg = 0.145;
    ball.spin_decay_per_second = 0.04;
    ball.coefficients = {0.35, 0, 0.4};
    return ball;
}

/// Steps bodies [first, first + count) in place.
void fly(const math_engine_batch_state_f64_t* bodies, math_engine_batch_projectile_f64_t* force,
         std::size_t first, std::size_t count, math_engine_status_t* statuses) {
    math_engine_context_t context;
    math_engine_integrator_step_request_f64_t request;
    math_engine_batch_range_t range;
    std::size_t workspace_count = 0;
    check(math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context));
    check(math_engine_integrator_step_request_f64_init(MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64,
                                                       &request));
    check(math_engine_batch_range_init(first, count, &range));
    check(math_engine_batch_rigid_workspace_count_f64(request.method, &workspace_count));
    Array workspace(workspace_count);

    request.requested_step_seconds = 1.0 / 60;
    for (int step = 0; step < steps; ++step) {
        std::size_t failed_count = 0;
        check(math_engine_batch_rigid_step_f64(math_engine_batch_projectile_acceleration_f64, force,
                                               bodies, &range, &request, &context, workspace.data(),
                                               workspace.size(), bodies, statuses, &failed_count));
        if (failed_count != 0 && step == 0) {
            std::printf("%zu left behind: %s\n", failed_count, math_engine_last_error_message());
        }
        request.local_start_seconds += request.requested_step_seconds;
    }
}

} // namespace

int main() {
    Vectors position(0, 0, 1);
    Vectors velocity(40, 0, 21);
    Vectors spin(0, -260, 30);
    Vectors attitude(0, 0, 0);
    Array attitude_w(body_count, 1);
    Array mass(body_count);
    for (std::size_t i = 0; i < body_count; ++i) {
        mass[i] = 0.142 + 0.007 * static_cast<double>(i) / body_count;
    }
    velocity.x[broken_body] = NAN;

    math_engine_batch_state_f64_t bodies;
    check(math_engine_batch_state_f64_init(frame, &bodies));
    bodies.position_m = position.arrays();
    bodies.linear_velocity_mps = velocity.arrays();
    bodies.orientation = {attitude_w.data(), attitude.x.data(), attitude.y.data(),
                          attitude.z.data()};
    bodies.angular_velocity_radps = spin.arrays();

    const math_engine_projectile_f64_t ball = baseball();
    math_engine_batch_projectile_f64_t force;
    check(math_engine_batch_projectile_f64_init(&ball, &force));
    force.mass_kg = mass.data();

    std::vector<math_engine_status_t> statuses(body_count);
    std::vector<std::thread> threads;
    for (std::size_t t = 0; t < thread_count; ++t) {
        const std::size_t first = body_count * t / thread_count;
        const std::size_t end = body_count * (t + 1) / thread_count;
        threads.emplace_back(fly, &bodies, &force, first, end - first, statuses.data());
    }
    for (std::thread& thread : threads) {
        thread.join();
    }

    std::printf("on %s, the lightest ball went %.2f m and the heaviest %.2f m\n",
                math_engine_batch_instruction_set(0), position.x.front(), position.x.back());
    std::printf("ball %zu is %s, and still at x = %g m\n", broken_body,
                math_engine_status_name(statuses[broken_body]), position.x[broken_body]);
    const bool as_told = position.x.front() < position.x.back() && position.x[broken_body] == 0 &&
                         statuses[broken_body] == MATH_ENGINE_STATUS_NON_FINITE;
    return as_told ? EXIT_SUCCESS : EXIT_FAILURE;
}
