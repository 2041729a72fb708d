#include "certified/problem.hpp"

#include "certified/gradient.hpp"

#include <algorithm>

namespace math_engine::certified {
namespace {

constexpr Precision precisions[] = {{false, 9, 18, 22, 0x1p-51}, {true, 12, 21, 31, 0x1p-75}};
static_assert(precisions[1].last_followed_order < Precision::most_fine_terms);
// The gradient of a product sums two convolutions.
static_assert(2 * (std::max(precisions[0].last_followed_order, precisions[1].last_followed_order) +
                   1) <=
              Factor::most_terms);

template <Text Name>
Status check_ball(const BallArgument& ball) {
    MATH_ENGINE_REQUIRE(all_finite(ball.high, ball.low, ball.radius), NON_FINITE,
                        message<Name + " must be finite">);
    MATH_ENGINE_REQUIRE(abs(ball.low) <= max(0x1p-52 * abs(ball.high), least_subnormal),
                        INVALID_ARGUMENT,
                        message<Name + ".low must be at most 2^-52 of its high part">);
    return check_not_negative<Name + ".radius">(ball.radius);
}

Status check_settings(const Request& request, Problem& problem) {
    const Tape& tape = problem.tape;
    MATH_ENGINE_REQUIRE(request.setting_count <= SIZE_MAX / sizeof(Setting), INVALID_SIZE,
                        "request.setting_count must be the length of an array");
    MATH_ENGINE_TRY(
        request.setting_count == 0 ? ok : check_pointer<"request.settings">(request.settings));
    problem.settings = {request.settings, request.setting_count};
    problem.uncertain_count = 0;
    for (const model::Item& input : tape.items.first(tape.input_count())) {
        problem.uncertain_count += input.radius > 0 ? 1U : 0U;
    }
    for (const Setting& setting : problem.settings) {
        MATH_ENGINE_REQUIRE(setting.item < tape.input_count(), INVALID_ARGUMENT,
                            "request.settings.item must be the index of a state or a parameter");
        MATH_ENGINE_TRY(check_ball<"request.settings.value">(setting.value));
        problem.uncertain_count += is_uncertain(setting.value) ? 1U : 0U;
    }
    MATH_ENGINE_REQUIRE(
        problem.tracked_count() + problem.uncertain_count <= MATH_ENGINE_CERTIFIED_MAX_COUNT,
        INVALID_SIZE,
        "a certified model may have at most 2048 states, events and uncertain numbers together");
    return ok;
}

Status check_times(const Request& request, Problem& problem) {
    MATH_ENGINE_TRY(check_ball<"request.start_time">(request.start_time));
    MATH_ENGINE_TRY(check_ball<"request.end_time">(request.end_time));
    problem.start_time = ball_of(request.start_time);
    const Fine end = ball_of(request.end_time);
    problem.direction = end.mid < problem.start_time.mid ? -1 : 1;
    problem.duration = problem.elapsed_at(end);
    MATH_ENGINE_REQUIRE(is_known(problem.duration), OVERFLOW,
                        "request.end_time - request.start_time overflows");

    MATH_ENGINE_TRY(check_ball<"request.sample_spacing">(request.sample_spacing));
    MATH_ENGINE_TRY(check_not_negative<"request.sample_spacing">(request.sample_spacing.high));
    MATH_ENGINE_REQUIRE(request.sample_spacing.high == 0 || request.sample_count == 0,
                        INVALID_ARGUMENT,
                        "request.sample_count must be 0 if there is a request.sample_spacing");
    MATH_ENGINE_REQUIRE(request.sample_spacing.high == 0 ||
                            problem.duration.mid.hi <= 0x1p40 * request.sample_spacing.high,
                        INVALID_ARGUMENT, "request.sample_spacing must give at most 2^40 samples");
    MATH_ENGINE_REQUIRE(request.sample_count <= SIZE_MAX / sizeof(BallArgument), INVALID_SIZE,
                        "request.sample_count must be the length of an array");
    MATH_ENGINE_TRY(request.sample_count == 0
                        ? ok
                        : check_pointer<"request.sample_times">(request.sample_times));
    DoubleWord<double> earliest{0};
    for (const BallArgument& time : std::span(request.sample_times, request.sample_count)) {
        MATH_ENGINE_TRY(check_ball<"request.sample_times">(time));
        const Fine elapsed = problem.elapsed_at(ball_of(time));
        MATH_ENGINE_REQUIRE(
            is_known(elapsed) && !(elapsed.mid < earliest) && !(problem.duration.mid < elapsed.mid),
            INVALID_ARGUMENT,
            "request.sample_times must lie from the start to the end, in that order");
        earliest = elapsed.mid;
    }
    return ok;
}

} // namespace

Status open_request(const Request* request, Problem& out) {
    MATH_ENGINE_TRY(check_versioned<"request">(request));
    MATH_ENGINE_REQUIRE(request->precision - 1 < std::size(precisions), UNSUPPORTED,
                        "request.precision must be a math_engine_certified_precision_t");
    out.precision = precisions[request->precision - 1];
    MATH_ENGINE_TRY(check_zero<"request.reserved0">(request->reserved0));
    MATH_ENGINE_TRY(check_zero<"request.reserved">(request->reserved));
    MATH_ENGINE_TRY(
        model::open_tape<"request.model">(request->model, request->model_count, out.tape));
    MATH_ENGINE_TRY(check_settings(*request, out));
    return check_times(*request, out);
}

} // namespace math_engine::certified
