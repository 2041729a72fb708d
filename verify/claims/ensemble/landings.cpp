// Where scattered balls land, against the reference and not against the single call.
#include "verify/claims/ensemble/studies.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/from_model.hpp"
#include "verify/problems/model_texts.hpp"

namespace verify::ensemble::landings_claims {
namespace {

using problems::Problem;
using problems::Term;

constexpr std::size_t ball_count = 10;
constexpr double tolerance = 1e-10;
/// Every ball is down by then, s.
constexpr double latest = 7;

/// Each step may use up its tolerance, at the size of the state: drag forgets errors, and does not
/// magnify them. The ball comes down at more than 1 m/s, so its time errs by less than its height.
void judge_landing(const Problem& problem, const Term& height, double time,
                   std::span<const double> state, std::uint64_t steps, Findings& findings) {
    const auto solution = problem.solve();
    const auto crossings = solution.crossings(height);
    if (!findings.holds("lands", !crossings.empty() && time > 0 && time < latest, "the stop")) {
        return;
    }
    const auto exact = solution.at(time);
    const double size = std::abs(std::ranges::max(state, {}, [](double x) { return std::abs(x); }));
    const double limit = static_cast<double>(steps) * tolerance * (1 + size);
    const auto [nearest, remainder] = crossings[0].time;
    findings.within("lands", std::abs(time - nearest - remainder), limit, "the time");
    findings.within("lands", problems::largest_error(state, std::span(exact).first(state.size())),
                    limit, "the state");
    findings.result(time);
}

std::optional<Written> solve_all(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    ensemble.context.absolute_tolerance = ensemble.context.relative_tolerance = tolerance;
    Attempt attempt(ensemble, ensemble.range(), seed);
    attempt.make();
    return findings.holds("lands", attempt.status == ok && attempt.failed_count == 0, "the status")
               ? std::optional(attempt.written)
               : std::nullopt;
}

void judge_fly_balls(const Engine& engine, const Input& in, Findings& findings) {
    const auto seed = static_cast<std::uint64_t>(in[0]);
    Random random(seed);
    std::string text(problems::model_text("fly_ball"));
    text.replace(text.find("event landing"), std::string_view("event").size(), "stop");
    Models balls(engine, ball_count, text);
    balls.end_time = latest;
    const AimedModel::Spread spreads[] = {{"drag", 0.004, 0.008}, {"x'", 30, 45}, {"z'", 10, 26}};
    for (const auto& spread : spreads) {
        balls.items.push_back(balls.model.find(spread.name).value());
    }
    std::vector<problems::Model> exact(ball_count, problems::Model(text));
    for (problems::Model& ball : exact) {
        for (const auto& [name, low, high] : spreads) {
            ball = ball.with(name, balls.values.emplace_back(random.uniform(low, high)));
        }
    }
    auto written = solve_all(balls, seed, findings);
    for (std::size_t i = 0; written && i < ball_count; ++i) {
        const auto& result = *written->at<Models::Result>(Array::results, i);
        judge_landing(problems::general_problem("Fly ball", exact[i]).lasting(latest),
                      exact[i].events()[0].value, result.end_time,
                      {written->at<double>(Array::states, i), balls.width()},
                      result.accepted_step_count, findings);
    }
}

void judge_projectiles(const Engine& engine, const Input& in, Findings& findings) {
    const auto seed = static_cast<std::uint64_t>(in[0]);
    Random random(seed);
    Bodies balls(engine, ball_count);
    balls.request.method = static_cast<std::uint32_t>(in[1]);
    balls.request.local_end_seconds = latest;
    balls.stop_at({{}, {0, 0, 1}}, MATH_ENGINE_STOP_FALLING);
    std::vector<Problem> exact;
    for (std::size_t i = 0; i < ball_count; ++i) {
        auto law = problems::baseball;
        law.coefficients.drag = random.uniform(0.25, 0.45);
        auto& ball =
            balls.projectiles.emplace_back(abi::in_frame<math_engine_projectile_f64_t>(abi::frame));
        ball.gravity_mps2.z = law.gravity.z;
        ball.fluid_density_kg_per_m3 = law.density;
        ball.reference_area_m2 = law.area;
        ball.characteristic_length_m = law.reference_length;
        ball.mass_kg = law.mass;
        ball.spin_decay_per_second = law.spin_decay_rate;
        ball.coefficients = {law.coefficients.drag, 0, law.coefficients.magnus};
        // The reference follows the orientation, which a fast spin would make slow.
        const double along = random.uniform(30, 45);
        const double up = random.uniform(10, 25);
        const double spin = random.uniform(-2, 2);
        auto& state = balls.initial.emplace_back(abi::state_at_rest(abi::frame));
        state.position_m.z = 1;
        state.linear_velocity_mps = {along, 0, up};
        state.angular_velocity_radps = {0, spin, 1};
        exact.push_back(Problem::rigid(
            "Ball", law, {.position = {0, 0, 1}, .velocity = {along, 0, up}, .spin = {0, spin, 1}},
            latest));
    }
    auto written = solve_all(balls, seed, findings);
    for (std::size_t i = 0; written && i < ball_count; ++i) {
        const auto& result = *written->at<Bodies::Result>(Array::results, i);
        const auto& state = *written->at<abi::State>(Array::states, i);
        const auto [x, y, z] = state.position_m;
        const auto [u, v, w] = state.linear_velocity_mps;
        judge_landing(exact[i], Term::component(2), result.local_end_seconds,
                      std::array{x, y, z, u, v, w}, result.accepted_step_count, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    const Claim lands{"lands", "Each of an ensemble of scattered balls lands when and where the "
                               "reference's does, within the sum of its steps' tolerances."};
    const auto draw_seed = [](Random& random) { return static_cast<double>(random.bits() >> 11); };
    studies.push_back(
        {.id = "ensemble.models.fly_balls",
         .subject = subject,
         .claims = {lands},
         .cases = {1, 4, 100},
         .fields = {"seed"},
         .draw = [=](Random& random, std::uint64_t) { return Input{draw_seed(random)}; },
         .judge = judge_fly_balls,
         .since = since});
    studies.push_back({.id = "ensemble.projectiles.baseballs",
                       .subject = subject,
                       .claims = {lands},
                       .cases = {1, 4, 100},
                       .fields = {"seed", "method"},
                       .draw =
                           [=](Random& random, std::uint64_t index) {
                               return Input{draw_seed(random), index % 2 == 0 ? 6.0 : 5.0};
                           },
                       .judge = judge_projectiles,
                       .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ensemble::landings_claims
