// The oracle of quaternion normalisation.
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

void predict_unit(const Question& question, Outcomes& outcomes) {
    const auto q = question.arguments<Rotation>();
    if (q.w == 0 && q.v.x == 0 && q.v.y == 0 && q.v.z == 0) {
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
    return described(
        {"normalize", "Quaternion normalisation", 0, predict_unit, judge_unit, {Rule::bound}},
        "quat_f64_normalize", {0.9238795, 0.01, -0.02, 0.3826834});
}

} // namespace verify
