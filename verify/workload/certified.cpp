// Certified runs in both precisions, of models drawn from every function that they cover.
#include "verify/workload/workload.hpp"

#include <algorithm>

namespace verify::workload {
namespace {

using Enclosure = math_engine_enclosure_f64_t;

math_engine_status_t enter_row(std::uint32_t event, const Enclosure* row, size_t count,
                               void* entered) {
    Ledger& ledger = *static_cast<Ledger*>(entered);
    ledger.add(event);
    std::for_each(row, row + count, [&](const Enclosure& enclosure) { ledger.add(enclosure); });
    return MATH_ENGINE_STATUS_OK;
}

math_engine_ball_f64_t draw_ball(Ledger& ledger, Numbers& numbers) {
    const std::string text = "0." + std::to_string(1 + (numbers.bits() >> 8));
    math_engine_ball_f64_t ball{};
    QUERY(math_engine_ball_f64_from_decimal, text.data(), text.size(), &ball);
    ledger.add(ball);
    return ball;
}

} // namespace

void run_certified(Ledger& ledger, Numbers& numbers, const Context& context) {
    constexpr std::array smooth{"sqrt(2 + x)",   "exp(-x)",   "ln(2 + x)", "log10(2 + x)",
                                "sin(x + t)",    "cos(x)",    "tan(x/2)",  "atan(x)",
                                "sinh(x/2)",     "cosh(x/2)", "tanh(x)",   "(2 + x)^a",
                                "1/(2 + x)^1.5", "abs(x)"};
    std::string text =
        "par a=0.3\nx(0) = 0.1\naux e = x*x'\nevent top: x' - 0.01\n@ total=0.7\nx'' = -x + a*";
    text += numbers.pick(smooth);
    text += numbers.pick(std::array{"", "\nx'(0) = 0.05 +- 1e-9"});
    text += numbers.pick(std::array{"", "", "\nstop late: t^2 - 0.3"});
    text += numbers.pick(std::array{"", "", "\n@ dt=-1"});
    std::vector<std::uint64_t> model(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()));
    std::size_t count = 0;
    QUERY(math_engine_model_compile, text.data(), text.size(), model.data(), model.size(), nullptr,
          &count);

    math_engine_certified_request_f64_t request{};
    QUERY(math_engine_certified_request_f64_init, model.data(), count, &request);
    ledger.add(request.precision, request.start_time, request.end_time);
    request.precision = static_cast<std::uint32_t>(numbers.integer(1, 2));
    math_engine_certified_setting_f64_t setting{2, draw_ball(ledger, numbers)};
    setting.value.radius += numbers.pick(std::array{0.0, 0x1p-30});
    request.settings = &setting;
    request.setting_count = numbers.index(2);
    request.sample_spacing = draw_ball(ledger, numbers);
    request.on_row = enter_row;
    request.user_data = &ledger;
    QUERY(math_engine_certified_workspace_count_f64, &request, &count);
    ledger.add(std::uint64_t{count});

    std::vector<double> workspace(count);
    math_engine_certified_result_f64_t result;
    QUERY(math_engine_certified_result_f64_init, &result);
    ledger.add(result);
    std::array<Enclosure, 4> last{};
    std::array<Enclosure, 4> end{};
    QUERY(math_engine_certified_solve_f64, &request, &context, workspace.data(), workspace.size(),
          last.data(), end.data(), &result);
    ledger.add(last, end, result);
}

} // namespace verify::workload
