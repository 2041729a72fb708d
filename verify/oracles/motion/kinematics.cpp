// The oracles of linear and relative motion.
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using Result = math_engine_motion_result_f64_t;
using Motion = reference::Kinematics<Ball>;

constexpr double roundings_allowed = 8;

/// The formulas, with every term made positive.
Ball scale_of(const Motion& start, double interval) {
    const auto magnitudes = [](const BallVector& v) {
        return BallVector{abs(v.x), abs(v.y), abs(v.z)};
    };
    const Motion reach = advanced(Motion{magnitudes(start.position), magnitudes(start.velocity),
                                         magnitudes(start.acceleration)},
                                  Ball(interval));
    return max(largest(reach.position), largest(reach.velocity));
}

void judge_description(const Question& question, const Result& result, double interval,
                       Verdict& verdict) {
    judge_flags(verdict, question, result.flags);
    verdict.holds(Rule::exact_fields, result.local_interval_seconds == interval,
                  "local_interval_seconds");
    verdict.holds(Rule::residual, result.residual == 0, "residual");
}

void predict_linear(const Question& question, Outcomes& outcomes) {
    const auto [state, interval] = question.arguments<LinearArguments>();
    if (interval != 0) {
        allow_overflow(question, outcomes);
    }
    predict_orientation(state.orientation, question.tolerances().unit, outcomes);
}

void judge_linear(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto [state, interval] = question.arguments<LinearArguments>();
    const auto result = answer.output<Result>();
    Motion exact = reference::linear_motion<Ball>(state.linear, interval);
    Coverage(verdict, result.error_bound)
        .add("position_m", result.state.position_m, std::move(exact.position))
        .add("linear_velocity_mps", result.state.linear_velocity_mps, std::move(exact.velocity))
        .judge_tightness(question, scale_of(Motion::from(state.linear), interval),
                         roundings_allowed);

    // The position and the velocity come first, and all the rest is copied.
    const std::size_t moved = interval != 0 ? 2 * sizeof(Triple) : 0;
    verdict.holds(Rule::exact_fields,
                  std::memcmp(&answer.bytes[offsetof(Result, state.position_m) + moved],
                              std::as_bytes(question.values).data() + moved,
                              sizeof state - moved) == 0,
                  "the copied state");
    judge_description(question, result, interval, verdict);
}

void predict_relative(const Question& question, Outcomes& outcomes) {
    const auto arguments = question.arguments<RelativeArguments>();
    allow_overflow(question, outcomes);
    predict_orientation(arguments.subject.orientation, question.tolerances().unit, outcomes);
    predict_orientation(arguments.origin.orientation, question.tolerances().unit, outcomes);
}

void judge_relative(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto [subject, origin, interval] = question.arguments<RelativeArguments>();
    const auto result = answer.output<Result>();
    const auto& state = result.state;
    const Motion start = Motion::from(subject.linear) - Motion::from(origin.linear);
    Motion exact = reference::relative_motion<Ball>(subject.linear, origin.linear, interval);
    Coverage(verdict, result.error_bound)
        .add("position_m", state.position_m, std::move(exact.position))
        .add("linear_velocity_mps", state.linear_velocity_mps, std::move(exact.velocity))
        .add("linear_acceleration_mps2", state.linear_acceleration_mps2,
             std::move(exact.acceleration))
        .judge_tightness(question, max(scale_of(start, interval), largest(start.acceleration)),
                         roundings_allowed);

    verdict.holds(Rule::exact_fields, same_bits(state.orientation, {1, 0, 0, 0}), "orientation");
    verdict.holds(Rule::exact_fields,
                  is_zero(state.angular_velocity_radps) &&
                      is_zero(state.angular_acceleration_radps2),
                  "the angular fields");
    judge_description(question, result, interval, verdict);
}

} // namespace

Query linear_query() {
    return described({"linear", "Linear motion",
                      MATH_ENGINE_MOTION_MODEL_LINEAR_CONSTANT_ACCELERATION_V1, predict_linear,
                      judge_linear},
                     "motion_linear_evaluate_f64", {0, 0, 1.8, 40, 0.3, 21, 0, 0, -9.81, 2.7});
}

Query relative_query() {
    return described(
        {"relative", "Relative motion", MATH_ENGINE_MOTION_MODEL_RELATIVE_LINEAR_V1,
         predict_relative, judge_relative},
        "motion_relative_linear_f64",
        {0, 0, 1.8, 40, 0.3, 21, 0, 0, -9.81, 95.2, 4.1, 0, 6.5, -1.2, 0, 0.4, 0, 0, 2.7});
}

} // namespace verify
