// The oracles of linear and relative motion.
#include "verify/oracles/motion/asking.hpp"
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using Result = math_engine_motion_result_f64_t;
using Motion = reference::Kinematics<Ball>;

constexpr double roundings_allowed = 8;
constexpr reference::Kinematics<double> thrown_ball{{0, 0, 1.8}, {40, 0.3, 21}, {0, 0, -9.81}};
constexpr reference::Kinematics<double> fielder{{95.2, 4.1, 0}, {6.5, -1.2, 0}, {0.4, 0, 0}};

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

void judge_description(const Question& question, const Result& result, std::uint32_t model,
                       double interval, Verdict& verdict) {
    judge_flags(verdict, question, result.flags);
    judge_labels(verdict, result, model, quality_of(question.mode));
    judge_header(verdict, result.state);
    verdict.holds(Rule::labels, result.state.unit_system == MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1,
                  "state.unit_system");
    verdict.holds(Rule::labels, result.state.reserved0 == 0, "state.reserved0");
    verdict.holds(Rule::labels, result.state.frame_id == question.frame, "state.frame_id");
    verdict.holds(Rule::exact_fields, result.local_interval_seconds == interval,
                  "local_interval_seconds");
    verdict.holds(Rule::residual, result.residual == 0, "residual");
}

Answer ask_linear(const Engine& engine, const Question& question, Placement placement) {
    const auto arguments = question.arguments<LinearArguments>();
    const auto context = context_for(question);
    const auto state = to_abi(arguments.state, question.frame);
    auto result = versioned(garbage<Result>());
    const auto* input = placed(state, placement, result.state);
    return answer_of(result, [&] {
        return ENGINE_FUNCTION(engine, math_engine_motion_linear_evaluate_f64)(
            input, arguments.interval, &context, &result);
    });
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

    auto expected = to_abi(state, question.frame);
    if (interval != 0) {
        expected.position_m = result.state.position_m;
        expected.linear_velocity_mps = result.state.linear_velocity_mps;
    }
    verdict.holds(Rule::exact_fields, same_bits(result.state, expected), "the copied state");
    judge_description(question, result, MATH_ENGINE_MOTION_MODEL_LINEAR_CONSTANT_ACCELERATION_V1,
                      interval, verdict);
}

Answer ask_relative(const Engine& engine, const Question& question, Placement placement) {
    const auto arguments = question.arguments<RelativeArguments>();
    const auto context = context_for(question);
    const std::array states{to_abi(arguments.subject, question.frame),
                            to_abi(arguments.origin, question.frame)};
    auto result = versioned(garbage<Result>());
    // The result has room for one state, and the frame's last bit says which.
    std::array inputs{&states.front(), &states.back()};
    auto& moved = inputs.at(question.frame % 2);
    moved = placed(*moved, placement, result.state);
    return answer_of(result, [&] {
        return ENGINE_FUNCTION(engine, math_engine_motion_relative_linear_f64)(
            inputs[0], inputs[1], arguments.interval, &context, &result);
    });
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
    judge_description(question, result, MATH_ENGINE_MOTION_MODEL_RELATIVE_LINEAR_V1, interval,
                      verdict);
}

Query kinematic_query(Query query, Fields& states) {
    query.fields =
        states.scalar("local_interval_seconds", Domain::non_negative, 2.7).and_tolerances();
    query.rules = {Rule::bound, Rule::tight,  Rule::last_place,   Rule::residual,
                   Rule::flags, Rule::labels, Rule::exact_fields, Rule::aliasing};
    return query;
}

} // namespace

Query linear_query() {
    return kinematic_query({.id = "linear",
                            .title = "Linear motion",
                            .ask = ask_linear,
                            .predict = predict_linear,
                            .judge = judge_linear},
                           Fields().state("", thrown_ball));
}

Query relative_query() {
    return kinematic_query({.id = "relative",
                            .title = "Relative motion",
                            .ask = ask_relative,
                            .predict = predict_relative,
                            .judge = judge_relative},
                           Fields().state("subject.", thrown_ball).state("reference.", fielder));
}

} // namespace verify
