// The inertial step beside our RK4 step, on the Rod under gravity.
#include "bench/batch/swarm.hpp"
#include "bench/harness/race.hpp"
#include "bench/integrators/rods.hpp"

#include <cmath>
#include <memory>

namespace bench {
namespace {

using State = math_engine_motion_state_f64_t;

constexpr int steps = 1000;
constexpr std::uint32_t rk4 = MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64;
/// RK4 cannot keep the Rod finite at a frame's step, and its time does not depend on the step.
constexpr double frame = 1.0 / 60, short_step = 1e-3;

struct Rod {
    explicit Rod(double roll) {
        math_engine_context_init(MATH_ENGINE_MODE_GAME_FAST, &context);
        math_engine_motion_state_f64_init(1, &start);
        start.angular_velocity_radps = {roll, 5, 0};
        math_engine_rigid_body_f64_init(1, &body);
        body.gravity_mps2.z = -9.81;
        body.mass_kg = 1;
        body.inertia_kg_m2 = rod_inertia;
        math_engine_mass_properties_f64_from_tensor(1, &rod_inertia, &properties);
    }

    math_engine_context_t context;
    State start;
    math_engine_rigid_body_f64_t body;
    math_engine_mass_properties_f64_t properties;
};

math_engine_integrator_step_request_f64_t request_for(std::uint32_t method, double seconds) {
    math_engine_integrator_step_request_f64_t request;
    math_engine_integrator_step_request_f64_init(method, &request);
    request.requested_step_seconds = seconds;
    return request;
}

/// Each step starts from the one before. Returns the spin about x at the end, or NaN.
template <class Step>
double march(const Rod& rod, int count, Step step) {
    State states[2] = {rod.start, rod.start};
    math_engine_integrator_step_result_f64_t result;
    math_engine_integrator_step_result_f64_init(&result);
    for (int i = 0; i < count; ++i) {
        if (step(&states[i % 2], &states[1 - i % 2], &result) != MATH_ENGINE_STATUS_OK) {
            return NAN;
        }
    }
    return states[count % 2].angular_velocity_radps.x;
}

Field singly(math_engine_load_f64_fn load, math_engine_rigid_acceleration_f64_fn acceleration) {
    const auto rod = std::make_shared<Rod>(100);
    const auto ours = [=](int count, double seconds) {
        const auto request = request_for(MATH_ENGINE_INERTIAL_SPLITTING_F64, seconds);
        return march(*rod, count, [&](const State* from, State* to, auto* result) {
            return math_engine_inertial_step_f64(load, &rod->body, &rod->properties, from, &request,
                                                 &rod->context, to, result);
        });
    };
    const auto theirs = [=](int count) {
        const auto request = request_for(rk4, short_step);
        double workspace[78];
        return march(*rod, count, [&](const State* from, State* to, auto* result) {
            return math_engine_rigid_integrator_step_f64(acceleration, &rod->body, from, &request,
                                                         &rod->context, workspace,
                                                         std::size(workspace), to, result);
        });
    };
    require(std::abs(ours(100, short_step) - theirs(100)) < 0.1 &&
                std::isfinite(ours(steps, frame) + theirs(steps)),
            "the two do not agree");
    return {repeat([=] { return ours(steps, frame); }),
            {{"our RK4 step", repeat([=] { return theirs(steps); })}},
            "the Rod at 100 rad/s",
            steps};
}

Field in_a_batch() {
    constexpr std::size_t count = 10'000;
    const auto rod = std::make_shared<Rod>(100);
    const auto swarm = std::make_shared<Swarm>(count, true);
    const auto statuses = std::make_shared<std::vector<math_engine_status_t>>(count);
    const auto workspace = std::make_shared<std::vector<double>>(4096);
    // Both start afresh and write elsewhere, since RK4 would in the end overflow.
    const auto out = std::make_shared<Swarm>(count, true);
    for (std::size_t i = 0; i < count; ++i) {
        swarm->state.angular_velocity_radps.x[i] += 100;
        swarm->state.angular_velocity_radps.y[i] = 5;
        swarm->state.angular_velocity_radps.z[i] = 0;
    }
    const auto step = [=](bool inertial, double seconds) {
        const auto request = request_for(
            inertial ? std::uint32_t{MATH_ENGINE_INERTIAL_SPLITTING_F64} : rk4, seconds);
        math_engine_batch_mass_properties_f64_t properties;
        math_engine_batch_mass_properties_f64_init(&rod->properties, &properties);
        std::size_t failed = count;
        if (inertial) {
            math_engine_batch_inertial_step_f64(weights, nullptr, &properties, &swarm->state,
                                                &swarm->range, &request, &rod->context,
                                                workspace->data(), workspace->size(), &out->state,
                                                statuses->data(), &failed);
        } else {
            math_engine_batch_rigid_step_f64(
                falling_rods, nullptr, &swarm->state, &swarm->range, &request, &rod->context,
                workspace->data(), workspace->size(), &out->state, statuses->data(), &failed);
        }
        return failed == 0 ? out->state.angular_velocity_radps.z[count - 1] : NAN;
    };
    require(std::abs(step(true, short_step) - step(false, short_step)) < 1e-4 &&
                std::isfinite(step(true, frame)),
            "the two do not agree");
    return {repeat([=] { return step(true, frame); }),
            {{"our batch RK4", repeat([=] { return step(false, short_step); })}},
            std::string("For each body, on ") + math_engine_batch_instruction_set(0),
            count};
}

std::vector<Race> races() {
    return {{"inertial.batch", "Batch inertial step, 1e4 Rods", 1.0, in_a_batch},
            {"inertial.step.own", "One inertial step, the caller's load", 1.0,
             [] { return singly(weight, falling_rod); }},
            {"inertial.step.ready_made", "One inertial step, the ready-made load", 1.0, [] {
                 return singly(math_engine_rigid_body_load_f64,
                               math_engine_rigid_body_acceleration_f64);
             }}};
}

const Registration registration(races);

} // namespace
} // namespace bench
