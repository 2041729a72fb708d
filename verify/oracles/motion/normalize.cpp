// The oracle of quaternion normalisation.
#include "verify/oracles/motion/asking.hpp"
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

Answer ask(const Engine& engine, const Question& question, Placement placement) {
    const auto quaternion = to_abi(question.arguments<Rotation>());
    auto output = garbage<math_engine_quat_f64_t>();
    const auto* input = placed(quaternion, placement, output);
    return answer_of(output, [&] {
        return ENGINE_FUNCTION(engine, math_engine_quat_f64_normalize)(input, &output);
    });
}

void predict(const Question& question, Outcomes& outcomes) {
    const auto q = question.arguments<Rotation>();
    if (q.w == 0 && is_zero(to_abi(q.v))) {
        outcomes.must_fail(MATH_ENGINE_STATUS_DEGENERATE);
    }
}

void judge_unit(const Question& question, const Answer& answer, Verdict& verdict) {
    const auto q = question.arguments<Rotation>();
    const auto output = answer.output<math_engine_quat_f64_t>();
    const auto exact = unit(reference::Quaternion<Ball>{q.w, BallVector::from(q.v)});
    const auto within_an_ulp = [&](std::string_view component, double computed, const Ball& value) {
        measure(verdict, Rule::bound, "quat", component, computed, value,
                ulp_of(value.to_double()));
    };
    within_an_ulp(".w", output.w, exact.w);
    within_an_ulp(".x", output.x, exact.v.x);
    within_an_ulp(".y", output.y, exact.v.y);
    within_an_ulp(".z", output.z, exact.v.z);
}

} // namespace

Query normalize_query() {
    return {.id = "normalize",
            .title = "Quaternion normalisation",
            .fields = Fields()
                          .scalar("quat.w", Domain::finite, 0.9238795)
                          .vector("quat", {0.01, -0.02, 0.3826834})
                          .alone(),
            .rules = {Rule::bound, Rule::aliasing},
            .takes_context = false,
            .ask = ask,
            .predict = predict,
            .judge = judge_unit};
}

} // namespace verify
