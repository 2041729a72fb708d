// Velocity Verlet on many springs, beside the loop that a user would write.
#include "bench/harness/race.hpp"
#include "bench/integrators/forces.hpp"

#include <cmath>
#include <memory>

namespace bench {
namespace {

constexpr double step = 0.01;

/// In place, with two evaluations and no check.
class PlainLoop {
  public:
    explicit PlainLoop(std::size_t count) : x_(count, 1), v_(count), a_(count) {}

    double advance() {
        const std::size_t count = x_.size();
        springs(0, x_.data(), v_.data(), count, nullptr, a_.data());
        for (std::size_t i = 0; i < count; ++i) {
            v_[i] += 0.5 * step * a_[i];
            x_[i] += step * v_[i];
        }
        springs(step, x_.data(), v_.data(), count, nullptr, a_.data());
        for (std::size_t i = 0; i < count; ++i) {
            v_[i] += 0.5 * step * a_[i];
        }
        return v_.back();
    }

  private:
    std::vector<double> x_, v_, a_;
};

class EngineLoop {
  public:
    explicit EngineLoop(std::size_t count)
        : x_(count, 1), v_(count), new_x_(count), new_v_(count), previous_(count),
          workspace_(4 * count) {
        math_engine_context_init(MATH_ENGINE_MODE_GAME_FAST, &context_);
        math_engine_integrator_step_request_f64_init(MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64,
                                                     &request_);
        request_.requested_step_seconds = step;
        math_engine_integrator_step_result_f64_init(&result_);
    }

    double advance() {
        math_engine_second_order_step_f64(springs, nullptr, x_.data(), v_.data(), nullptr,
                                          x_.size(), &request_, &context_, workspace_.data(),
                                          workspace_.size(), new_x_.data(), new_v_.data(),
                                          previous_.data(), &result_);
        x_.swap(new_x_);
        v_.swap(new_v_);
        return v_.back();
    }

  private:
    std::vector<double> x_, v_, new_x_, new_v_, previous_, workspace_;
    math_engine_context_t context_{};
    math_engine_integrator_step_request_f64_t request_{};
    math_engine_integrator_step_result_f64_t result_{};
};

Field prepare(std::size_t count) {
    const auto ours = std::make_shared<EngineLoop>(count);
    const auto theirs = std::make_shared<PlainLoop>(count);
    require(std::abs(ours->advance() - theirs->advance()) < 1e-15, "the two do not agree");
    return {repeat([=] { return ours->advance(); }),
            {{"a plain loop", repeat([=] { return theirs->advance(); })}},
            "for one element",
            static_cast<double>(count)};
}

/// Both start afresh in each call, and end with the velocity in step with the position.
class Leapfrogs {
  public:
    static constexpr std::size_t steps = 100;

    explicit Leapfrogs(std::size_t count)
        : start_(count, 1), speeds_(count, 1), x_(count), v_(count), workspace_(4 * count) {
        math_engine_context_init(MATH_ENGINE_MODE_GAME_FAST, &context_);
        math_engine_integrator_step_request_f64_init(MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64,
                                                     &request_);
        request_.requested_step_seconds = steps * step;
        math_engine_integrator_step_result_f64_init(&result_);
    }

    double by_engine() {
        math_engine_second_order_substeps_f64(
            springs, nullptr, start_.data(), speeds_.data(), x_.size(), &request_, steps, &context_,
            workspace_.data(), workspace_.size(), x_.data(), v_.data(), &result_);
        return v_.back();
    }

    /// In place, with one evaluation and one pass for a step, and no check.
    double by_hand() {
        const std::size_t count = x_.size();
        x_ = start_;
        v_ = speeds_;
        double* const x = x_.data();
        double* const v = v_.data();
        double* const a = workspace_.data();
        springs(0, x, v, count, nullptr, a);
        for (std::size_t k = 0; k < steps; ++k) {
            const double kick = k == 0 ? 0.5 * step : step;
            for (std::size_t i = 0; i < count; ++i) {
                v[i] += kick * a[i];
                x[i] += step * v[i];
            }
            springs(static_cast<double>(k + 1) * step, x, v, count, nullptr, a);
        }
        for (std::size_t i = 0; i < count; ++i) {
            v[i] += 0.5 * step * a[i];
        }
        return v_.back();
    }

  private:
    std::vector<double> start_, speeds_, x_, v_, workspace_;
    math_engine_context_t context_{};
    math_engine_integrator_step_request_f64_t request_{};
    math_engine_integrator_step_result_f64_t result_{};
};

Field prepare_leapfrog(std::size_t count) {
    const auto both = std::make_shared<Leapfrogs>(count);
    const double ours = both->by_engine();
    require(std::abs(ours - both->by_hand()) < 1e-14, "the two do not agree");
    return {repeat([=] { return both->by_engine(); }),
            {{"a hand-written leapfrog", repeat([=] { return both->by_hand(); })}},
            "for one element and substep",
            static_cast<double>(count * Leapfrogs::steps)};
}

std::vector<Race> races() {
    const std::string leaps = "Velocity Verlet in 100 substeps, GAME_FAST, n = ";
    const std::string path = "Velocity Verlet, GAME_FAST, n = ";
    return {
        {"verlet.1e3", path + "1e3", {}, [] { return prepare(1'000); }},
        {"verlet.1e6", path + "1e6", {}, [] { return prepare(1'000'000); }},
        {"verlet.1e7", path + "1e7", {}, [] { return prepare(10'000'000); }},
        {"verlet.substeps.1e0", leaps + "3", 1.2, [] { return prepare_leapfrog(3); }},
        {"verlet.substeps.1e1", leaps + "18", 1.2, [] { return prepare_leapfrog(18); }},
        {"verlet.substeps.1e3", leaps + "1e3", 1.2, [] { return prepare_leapfrog(1'000); }},
        {"verlet.substeps.1e6", leaps + "1e6", 1.2, [] { return prepare_leapfrog(1'000'000); }}};
}

const Registration registration(races);

} // namespace
} // namespace bench
