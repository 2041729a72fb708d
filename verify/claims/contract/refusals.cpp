// A ready-made force may refuse a trial state that the body never reaches.
#include "verify/oracles/contract/judge.hpp"

#include <array>

namespace verify::contract::refusals_claims {
namespace {

/// A fit that holds up to 100 m/s, and turns negative beyond.
Status fitted_drag(double airspeed, double /*spin_ratio*/, void* beyond,
                   math_engine_aerodynamic_coefficients_f64_t* out_coefficients) {
    *out_coefficients = {0.01 - 1e-4 * airspeed, 0, 0};
    *static_cast<bool*>(beyond) |= airspeed > 100;
    return ok;
}

void judge_fall(const Engine& engine, const Input& input, Findings& findings) {
    bool beyond = false;
    auto ball = in_frame<math_engine_projectile_f64_t>(frame);
    ball.fluid_density_kg_per_m3 = ball.reference_area_m2 = ball.mass_kg = 1;
    ball.coefficients_callback = fitted_drag;
    ball.coefficients_user_data = &beyond;

    // With a tolerance that accepts anything, the substep after a refusal is the one that stops.
    const auto fall = [&](double speed, double tolerance, std::size_t stops) {
        auto ground = versioned<math_engine_stop_condition_f64_t>();
        ground.direction = MATH_ENGINE_STOP_FALLING;
        ground.function = [](double, const State* state, void*, double* out_value) {
            *out_value = state->position_m.z + 1;
            return ok;
        };
        auto request = versioned<math_engine_trajectory_request_f64_t>();
        request.method =
            MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64 + (input[0] == 0 ? 0 : 1);
        request.local_end_seconds = 100;
        request.stop_conditions = &ground;
        request.stop_condition_count = stops;
        Context context = default_context(MATH_ENGINE_MODE_GAME_FAST);
        context.absolute_tolerance = tolerance;
        State start = state_at_rest(frame);
        start.linear_velocity_mps.z = -speed;
        std::array<double, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64> workspace{};
        State end{};
        auto result = versioned<math_engine_trajectory_result_f64_t>();
        beyond = false;
        return ENGINE_FUNCTION(engine, math_engine_trajectory_integrate_f64)(
            ENGINE_FUNCTION(engine, math_engine_projectile_acceleration_f64), &ball, &start,
            &request, &context, workspace.data(), workspace.size(), nullptr, nullptr, &end,
            &result);
    };

    // The drag per unit mass peaks at 0.5 (0.01 - 1e-4 v) v^2 = 7.4, at 67 m/s. Under a gravity of
    // 10 the fall runs away, and under one of 5 it settles near 41 m/s.
    const std::string earlier = fail_on_purpose(engine);
    ball.gravity_mps2.z = -5;
    findings.holds("trial", fall(0, 1e-6, 0) == ok && last_message(engine) == earlier);
    findings.holds("details", beyond, "no trial was refused");
    const Status loosely = fall(0, 1e30, 1);
    findings.holds("trial", loosely != ok || last_message(engine) == earlier);
    findings.holds("details", loosely == ok && beyond, "with any error accepted");
    ball.gravity_mps2.z = -10;
    findings.holds("reached", fall(99, 1e-6, 0) == invalid);
    const std::string message = last_message(engine);
    findings.holds("reached", message != earlier || !engine.has(message_function), message);
    findings.holds("details", message.find("drag") != message.npos, message);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "contract.refusals",
         .subject = "Injected faults",
         .claims = {{"trial", "An adaptive step goes round a trial state that a ready-made force "
                              "refuses, and leaves the last message alone."},
                    {"reached", "If the body does reach such a state, the step fails with the "
                                "force's status and message."},
                    engine_claim("details",
                                 "The first trials of a long fall are ones that the force refuses, "
                                 "and its message names the coefficient.")},
         .cases = {2, 2, 2},
         .judge = judge_fall});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::refusals_claims
