// Many adaptive trajectories in one call: beside the peers' loops, our own, and itself.
#include "bench/ensemble/landings.hpp"
#include "bench/models/solvers.hpp"

#include <math_engine/math_engine_ensemble.h>

#include <future>
#include <memory>

namespace bench {
namespace {

constexpr std::size_t ten_thousand = 10'000;

math_engine_context_t context_at(double tolerance) {
    math_engine_context_t context;
    check(math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context));
    context.absolute_tolerance = context.relative_tolerance = tolerance;
    return context;
}

/// The model's ensemble, with all that it writes.
class FlyBalls {
  public:
    explicit FlyBalls(const Task& task)
        : values_(task.start), states_(values_.size()), results_(values_.size() / ball_states),
          statuses_(results_.size()) {
        const std::size_t count =
            compile(example_model("fly_ball") + "stop landing: z falling\n", words_);
        check(math_engine_model_problem_f64_init(words_.data(), count, &problem_));
        problem_.end_time = task.duration;
        check(
            math_engine_ensemble_settings_f64_init(items, ball_states, values_.data(), &settings_));
        std::size_t needed = 0;
        check(math_engine_ensemble_workspace_count_f64(&problem_, nullptr, &needed));
        for (std::vector<double>& workspace : workspaces_) {
            workspace.resize(needed);
        }
    }

    /// Returns the last ball's time.
    double land(std::size_t first, std::size_t count, double tolerance, std::size_t thread = 0) {
        const math_engine_context_t context = context_at(tolerance);
        math_engine_batch_range_t range;
        check(math_engine_batch_range_init(first, count, &range));
        std::vector<double>& workspace = workspaces_[thread];
        std::size_t failed = 0;
        check(math_engine_ensemble_solve_f64(
            &problem_, &settings_, &range, nullptr, &context, workspace.data(), workspace.size(),
            nullptr, states_.data(), results_.data(), statuses_.data(), &failed));
        require(failed == 0, "a ball failed");
        return results_[first + count - 1].end_time;
    }

    /// The same, by the single call.
    double land_in_turn(double tolerance) {
        const math_engine_context_t context = context_at(tolerance);
        std::vector<double>& workspace = workspaces_[0];
        for (std::size_t i = 0; i < results_.size(); ++i) {
            check(math_engine_model_solve_f64(&problem_, &values_[i * ball_states], nullptr,
                                              &context, workspace.data(), workspace.size(), nullptr,
                                              nullptr, &states_[i * ball_states], &results_[i]));
        }
        return results_.back().end_time;
    }

    Answer land_all(double tolerance) {
        land(0, results_.size(), tolerance);
        Answer answer{{}, 0};
        answer.end.reserve(results_.size() * landing_width);
        for (std::size_t i = 0; i < results_.size(); ++i) {
            answer.end.insert(answer.end.end(), &states_[i * ball_states],
                              &states_[i * ball_states] + ball_states);
            answer.end.push_back(results_[i].end_time);
            answer.evaluations += results_[i].evaluation_count;
        }
        answer.evaluations /= results_.size();
        return answer;
    }

  private:
    static constexpr std::size_t items[ball_states] = {0, 1, 2, 3, 4, 5};

    std::vector<std::uint64_t> words_;
    math_engine_model_problem_f64_t problem_;
    math_engine_ensemble_settings_f64_t settings_;
    std::vector<double> values_;
    std::vector<double> states_;
    std::vector<math_engine_ode_result_f64_t> results_;
    std::vector<math_engine_status_t> statuses_;
    std::vector<double> workspaces_[2];
};

Field beside(const std::vector<Rival>& rivals) {
    const Task task = scattered_balls(ten_thousand);
    Field field =
        at_equal_error(std::bind_front(&FlyBalls::land_all, std::make_shared<FlyBalls>(task)), task,
                       landing_error(task), rivals);
    field.items = ten_thousand;
    field.note = "For each ball; " + field.note;
    return field;
}

constexpr double own_tolerance = 1e-10;

Field beside_single_calls() {
    const auto balls = std::make_shared<FlyBalls>(scattered_balls(ten_thousand));
    const auto ours = [balls] { return balls->land(0, ten_thousand, own_tolerance); };
    const auto theirs = [balls] { return balls->land_in_turn(own_tolerance); };
    const double time = ours(); // It prepares the results.
    require(time == theirs(), "the two calls differ");
    return {repeat(ours), {{"our single call", repeat(theirs)}}, "For each ball", ten_thousand};
}

/// One call on a million balls, beside a hundred on the first ten thousand.
Field growth() {
    constexpr std::size_t million = 1'000'000;
    const auto balls = std::make_shared<FlyBalls>(scattered_balls(million));
    const auto in_calls_of = [balls](std::size_t count) {
        return repeat([=] {
            double sum = 0;
            for (std::size_t done = 0; done < million; done += count) {
                sum += balls->land(0, count, own_tolerance);
            }
            return sum;
        });
    };
    return {.ours = in_calls_of(million),
            .peers = {{"the same at 1e4", in_calls_of(ten_thousand)}},
            .note = "For each ball",
            .items = million,
            .most_repetitions = 7};
}

Field two_threads() {
    constexpr std::size_t half = ten_thousand / 2;
    const auto balls = std::make_shared<FlyBalls>(scattered_balls(ten_thousand));
    const auto shared = [balls] {
        auto other = std::async(std::launch::async,
                                [&] { return balls->land(half, half, own_tolerance, 1); });
        return balls->land(0, half, own_tolerance) + other.get();
    };
    return {.ours = repeat(shared),
            .peers = {{"one thread",
                       repeat([balls] { return balls->land(0, ten_thousand, own_tolerance); })}},
            .note = "For each ball, by the wall clock",
            .items = ten_thousand,
            .by_wall_clock = true};
}

std::vector<Race> races() {
    const std::string path = "Ensemble of 1e4 Fly balls, to their landings";
    std::vector<Race> all{
        {"ensemble.model", path, 0.4,
         [] {
             return beside({{"Odeint Fehlberg 7(8)", odeint_fehlberg78_landings},
                            {"GSL rk8pd", gsl_rk8pd_landings},
                            {"Odeint dopri5", odeint_dopri5_landings}});
         }},
        {"ensemble.model.gsl", path, std::nullopt,
         [] {
             return beside({{"GSL rk8pd", gsl_rk8pd_landings}});
         }},
        {"ensemble.model.single", path, std::nullopt, beside_single_calls},
        {"ensemble.model.growth", "Ensemble of 1e6 Fly balls", 1.1, growth},
        {"ensemble.model.threads", "Ensemble of 1e4 Fly balls on two threads", 0.55, two_threads}};
    if (has_heyoka()) {
        all.push_back({"ensemble.model.heyoka", path, std::nullopt, [] {
                           return beside({{"heyoka's batch mode", heyoka_landings}});
                       }});
    }
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench
