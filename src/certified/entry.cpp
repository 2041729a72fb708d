// The entry points of certified runs: check, compute, commit. All rest on rounding to nearest.
#include "certified/run.hpp"
#include "core/disjoint.hpp"
#include "core/float_environment.hpp"
#include "model/text/lexer.hpp"
#include "numeric/decimal.hpp"

namespace math_engine::certified {
namespace {

BallArgument argument_of(const Fine& ball) {
    return {ball.mid.hi, ball.mid.lo, ball.radius};
}

Status read_decimal(const char* text, std::size_t length, BallArgument* out_ball) {
    MATH_ENGINE_TRY(model::check_text<"text">(text, length));
    MATH_ENGINE_TRY(check_pointer<"out_ball">(out_ball));
    MATH_ENGINE_TRY(check_disjoint({buffer<"text">(text, length)}, {buffer<"out_ball">(out_ball)}));
    model::Lexer lexer({text, text + length, nullptr});
    const bool is_negative = lexer.take('-');
    static_cast<void>(is_negative || lexer.take('+'));
    const model::Token number = lexer.advance();
    constexpr const char* no_number = "text must be one decimal number that a double can hold";
    MATH_ENGINE_REQUIRE(number.kind == model::kinds::number &&
                            lexer.token.kind == model::end_of_text,
                        INVALID_ARGUMENT, no_number);
    const DoubleWord<double> decimal = nearest_words(number.text.letters, number.text.length);
    MATH_ENGINE_REQUIRE(decimal.hi <= DBL_MAX, INVALID_ARGUMENT, no_number);
    const DoubleWord<double> value = is_negative ? -decimal : decimal;
    *out_ball = {value.hi, value.lo, ball_of(value).radius};
    return ok;
}

Status init_request(const std::uint64_t* words, std::size_t count, Request* out_request) {
    Tape tape;
    MATH_ENGINE_TRY(model::open_tape<"model">(words, count, tape));
    MATH_ENGINE_TRY(check_pointer<"out_request">(out_request));
    MATH_ENGINE_TRY(
        check_disjoint(buffer<"model">(words, count), buffer<"out_request">(out_request)));
    const Fine start = ball_of(tape.start_time);
    const Fine duration = ball_of(tape.duration);
    *out_request = versioned<Request>();
    out_request->precision = MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE;
    out_request->model = words;
    out_request->model_count = count;
    out_request->start_time = argument_of(start);
    out_request->end_time = argument_of(is_zero(start) ? duration : start + duration);
    return ok;
}

std::size_t workspace_count_of(const Problem& problem, const Request& request) {
    Allotment counted(nullptr);
    const Run run(problem, request, counted);
    return counted.count;
}

Status count_workspace(const Request* request, std::size_t* out_count) {
    Problem problem{};
    MATH_ENGINE_TRY(open_request(request, problem));
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_count));
    *out_count = workspace_count_of(problem, *request);
    return ok;
}

Status solve(const Request* argument, const Context* context, double* workspace,
             std::size_t workspace_count, Enclosure* last_row, Enclosure* out_row,
             Result* out_result) {
    Problem problem{};
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(open_request(argument, problem));
    const Request request = *argument; // A callback is free to change the caller's.
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        workspace_count >= workspace_count_of(problem, request), WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_certified_workspace_count_f64 gives");
    MATH_ENGINE_TRY(check_pointer<"out_row">(out_row));
    MATH_ENGINE_TRY(out_result == nullptr ? ok : check_versioned<"out_result">(out_result));
    const std::size_t count = problem.row_count();
    MATH_ENGINE_TRY(check_disjoint(
        {buffer<"request">(argument), buffer<"context">(context),
         buffer<"request.model">(request.model, request.model_count),
         optional_buffer<"request.settings">(request.settings, request.setting_count),
         optional_buffer<"request.sample_times">(request.sample_times, request.sample_count)},
        {buffer<"workspace">(workspace, workspace_count),
         optional_buffer<"last_row">(last_row, count), buffer<"out_row">(out_row, count),
         optional_buffer<"out_result">(out_result)}));

    Allotment memory(workspace);
    Budget budget(*context, {});
    Run run(problem, request, memory);
    const Status status = run.to_the_end(budget);
    std::copy_n(run.last_row, last_row != nullptr ? count : 0, last_row);
    MATH_ENGINE_TRY(status);
    std::copy_n(run.last_row, count, out_row);
    if (out_result != nullptr) {
        *out_result = run.result;
    }
    return ok;
}

} // namespace
} // namespace math_engine::certified

using namespace math_engine;
using namespace math_engine::certified;

Status math_engine_ball_f64_from_decimal(const char* text, size_t text_length,
                                         BallArgument* out_ball) {
    return with_default_arithmetic<read_decimal>(text, text_length, out_ball);
}

Status math_engine_certified_request_f64_init(const uint64_t* model, size_t model_count,
                                              Request* out_request) {
    return with_default_arithmetic<init_request>(model, model_count, out_request);
}

Status math_engine_certified_result_f64_init(Result* out_result) {
    return init_versioned<"out_result">(out_result);
}

Status math_engine_certified_workspace_count_f64(const Request* request,
                                                 size_t* out_workspace_count) {
    return with_default_arithmetic<count_workspace>(request, out_workspace_count);
}

Status math_engine_certified_solve_f64(const Request* request, const Context* context,
                                       double* workspace, size_t workspace_count,
                                       math_engine_enclosure_f64_t* last_row,
                                       math_engine_enclosure_f64_t* out_row, Result* out_result) {
    return with_default_arithmetic<solve>(request, context, workspace, workspace_count, last_row,
                                          out_row, out_result);
}
