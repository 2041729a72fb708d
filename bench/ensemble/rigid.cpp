// Ensembles of rigid bodies under the ready-made forces, beside a loop of our own single call.
#include "bench/ensemble/landings.hpp"
#include "bench/models/solvers.hpp"

#include <math_engine/math_engine_ensemble.h>

#include <memory>

namespace bench {
namespace {

using State = math_engine_motion_state_f64_t;

constexpr std::size_t count = 1000;

/// Baseballs with backspin, launched as the Fly balls are, under 8(5,3) at a tolerance of 1e-9.
class Baseballs {
  public:
    explicit Baseballs(bool lands)
        : ball_(baseball()), states_(count), results_(count), statuses_(count) {
        const std::vector<double> starts = scattered_balls(count).start;
        for (std::size_t i = 0; i < count; ++i) {
            const double* const y = &starts[i * ball_states];
            initial_.push_back(
                state_of(Components{y[0], y[2], y[4], y[1], y[3], y[5], 1, 0, 0, 0, 0, -260, 30}));
            check(math_engine_trajectory_result_f64_init(&results_[i]));
        }
        check(math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context_));
        context_.absolute_tolerance = context_.relative_tolerance = 1e-9;
        check(math_engine_stop_condition_f64_init(math_engine_plane_stop_f64, &ground_,
                                                  MATH_ENGINE_STOP_FALLING, &landing_));
        check(math_engine_trajectory_request_f64_init(
            MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64, &request_));
        request_.local_end_seconds = lands ? 20 : 5;
        request_.stop_conditions = &landing_;
        request_.stop_condition_count = lands ? 1 : 0;
    }

    // Each returns the last ball's range.

    double together() {
        math_engine_ensemble_bodies_f64_t bodies;
        check(math_engine_ensemble_bodies_f64_init(initial_.data(), &bodies));
        bodies.flags = MATH_ENGINE_ENSEMBLE_SHARED_FORCE;
        bodies.projectiles = &ball_;
        math_engine_batch_range_t range;
        check(math_engine_batch_range_init(0, count, &range));
        std::size_t failed = 0;
        check(math_engine_ensemble_integrate_f64(
            &bodies, &range, &request_, &context_, workspace_.data(), workspace_.size(), nullptr,
            states_.data(), results_.data(), statuses_.data(), &failed));
        require(failed == 0, "a ball failed");
        return states_.back().position_m.x;
    }

    double in_turn() {
        for (std::size_t i = 0; i < count; ++i) {
            check(math_engine_trajectory_integrate_f64(
                math_engine_projectile_acceleration_f64, &ball_, &initial_[i], &request_, &context_,
                workspace_.data(), workspace_.size(), nullptr, nullptr, &states_[i], &results_[i]));
        }
        return states_.back().position_m.x;
    }

  private:
    math_engine_projectile_f64_t ball_;
    math_engine_context_t context_;
    math_engine_plane_f64_t ground_{{0, 0, 0}, {0, 0, 1}};
    math_engine_stop_condition_f64_t landing_;
    math_engine_trajectory_request_f64_t request_;
    std::vector<State> initial_;
    std::vector<State> states_;
    std::vector<math_engine_trajectory_result_f64_t> results_;
    std::vector<math_engine_status_t> statuses_;
    std::vector<double> workspace_ =
        std::vector<double>(MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64);
};

Field beside_single_calls(bool lands) {
    const auto balls = std::make_shared<Baseballs>(lands);
    require(balls->together() == balls->in_turn(), "the two calls differ");
    return {repeat([balls] { return balls->together(); }),
            {{"our single call", repeat([balls] { return balls->in_turn(); })}},
            "For each ball",
            count};
}

std::vector<Race> races() {
    return {{"ensemble.rigid", "Ensemble of 1e3 rigid Balls, for 5 s", std::nullopt,
             [] { return beside_single_calls(false); }},
            {"ensemble.rigid.landings", "Ensemble of 1e3 rigid Balls, to their landings",
             std::nullopt, [] { return beside_single_calls(true); }}};
}

const Registration registration(races);

} // namespace
} // namespace bench
