// A batch step hands on what the ready-made force says of the bodies that it refuses.
#include "verify/oracles/batch/function.hpp"

#include <array>

namespace verify::batch::refusals_claims {
namespace {

constexpr std::size_t bodies = 6;
using Column = std::array<double, bodies>;

struct Refusal {
    std::array<Status, bodies> statuses;
    std::string message;
};

Refusal step(const Engine& engine, std::uint32_t method,
             math_engine_batch_projectile_f64_t projectiles) {
    std::array<Column, 13> columns{};
    const auto at = [&](std::size_t i) { return columns[i].data(); };
    auto state = in_frame<math_engine_batch_state_f64_t>(abi::frame);
    state.position_m = {at(0), at(1), at(2)};
    state.linear_velocity_mps = {at(3), at(4), at(5)};
    state.angular_velocity_radps = {at(6), at(7), at(8)};
    state.orientation = {at(9), at(10), at(11), at(12)};
    std::fill_n(state.orientation.w, bodies, 1);

    auto range = versioned<math_engine_batch_range_t>();
    range.count = bodies;
    auto request = versioned<math_engine_integrator_step_request_f64_t>();
    request.method = method;
    request.requested_step_seconds = 0.125;
    const math_engine_context_t context = abi::default_context(MATH_ENGINE_MODE_GAME_FAST);
    std::vector<double> workspace(abi::batch_workspace_count);
    Refusal refusal{};
    std::size_t failed = 0;
    ENGINE_FUNCTION(engine, math_engine_batch_rigid_step_f64)
    (ENGINE_FUNCTION(engine, math_engine_batch_projectile_acceleration_f64), &projectiles, &state,
     &range, &request, &context, workspace.data(), workspace.size(), &state,
     refusal.statuses.data(), &failed);
    refusal.message = last_message(engine);
    return refusal;
}

void judge_refusals(const Engine& engine, const Input& input, Findings& findings) {
    constexpr Status invalid = MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    const auto method = static_cast<std::uint32_t>(input[0]) + 1;
    auto ball = in_frame<math_engine_projectile_f64_t>(abi::frame);
    ball.mass_kg = 1;
    auto projectiles = versioned<math_engine_batch_projectile_f64_t>();
    projectiles.shared = &ball;

    const Column areas{1, 1, -1, 1, 1, 1};
    projectiles.reference_area_m2 = areas.data();
    const Refusal one = step(engine, method, projectiles);
    findings.holds("one_body", one.statuses == std::array{ok, ok, invalid, ok, ok, ok},
                   one.message);
    findings.holds("wording", one.message.find("reference_area_m2") != std::string::npos,
                   one.message);

    ball.mass_kg = -1;
    const Refusal all = step(engine, method, projectiles);
    findings.holds("all_bodies", std::ranges::count(all.statuses, invalid) == bodies, all.message);
    findings.holds("wording", all.message.find("mass_kg") != std::string::npos, all.message);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "batch.refusals",
         .subject = "Batches",
         .claims =
             {{"one_body", "A body that the ready-made force refuses fails alone."},
              {"all_bodies", "If the force refuses what the bodies share, they all fail."},
              engine_claim(
                  "wording",
                  "When the force of a batch step refuses a body, the message names the field.")},
         .cases = {4, 4, 4},
         .judge = judge_refusals});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::batch::refusals_claims
