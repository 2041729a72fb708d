// Certified runs of a model.
#include "arrays.hpp"
#include "model.hpp"
#include "run.hpp"

#include <math_engine/math_engine_certified.h>

#include <array>
#include <cmath>
#include <optional>

namespace native {
namespace {

using Ball = std::array<double, 3>;
using Enclosures = std::span<const math_engine_enclosure_f64_t>;

math_engine_ball_f64_t for_engine(const Ball& ball) {
    return {ball[0], ball[1], ball[2]};
}

Ball ball_from_decimal(std::string_view digits) {
    math_engine_ball_f64_t ball;
    check(math_engine_ball_f64_from_decimal(digits.data(), digits.size(), &ball));
    return {ball.high, ball.low, ball.radius};
}

/// Rows of enclosures, each as its value and its radius.
struct Table {
    void add(Enclosures row) {
        for (const auto& enclosure : row) {
            numbers.insert(numbers.end(), {enclosure.value, enclosure.radius});
        }
    }
    py::object array(std::size_t width) const {
        return array_of(numbers.data(), numbers.size() / (2 * width), width, 2);
    }

    std::vector<double> numbers;
};

struct Rows {
    static math_engine_status_t take(std::uint32_t event, const math_engine_enclosure_f64_t* row,
                                     std::size_t width, void* rows) {
        Rows& self = *static_cast<Rows*>(rows);
        return self.interrupt.guard([&] {
            if (event == MATH_ENGINE_CERTIFIED_SAMPLE) {
                self.samples.add({row, width});
            } else {
                self.events.add({row, width});
                self.event_indices.push_back(event);
            }
        });
    }

    Interrupt interrupt;
    Table samples, events;
    std::vector<double> event_indices;
};

py::dict certify(const Model& model, const std::optional<std::pair<Ball, Ball>>& interval,
                 const std::vector<std::pair<std::size_t, Ball>>& given_settings,
                 const std::vector<Ball>& given_times, bool double_double,
                 std::uint64_t most_steps) {
    const auto problem = model.problem();
    math_engine_certified_request_f64_t request;
    check(math_engine_certified_request_f64_init(problem.model, problem.model_count, &request));
    request.precision =
        double_double ? MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE : MATH_ENGINE_CERTIFIED_DOUBLE;
    if (interval) {
        request.start_time = for_engine(interval->first);
        request.end_time = for_engine(interval->second);
    }
    std::vector<math_engine_certified_setting_f64_t> settings;
    settings.reserve(given_settings.size());
    for (const auto& [item, value] : given_settings) {
        settings.push_back({item, for_engine(value)});
    }
    request.settings = settings.data();
    request.setting_count = settings.size();
    std::vector<math_engine_ball_f64_t> times(given_times.size());
    std::ranges::transform(given_times, times.begin(), for_engine);
    request.sample_times = times.data();
    request.sample_count = times.size();
    Rows rows;
    request.on_row = Rows::take;
    request.user_data = &rows;

    math_engine_context_t context = rows.interrupt.context();
    context.max_evaluations = most_steps;
    std::size_t count = 0;
    check(math_engine_certified_workspace_count_f64(&request, &count));
    const auto workspace = std::make_unique_for_overwrite<double[]>(count);
    const std::size_t width = 1 + model.info().state_count + model.info().output_count;
    std::vector<math_engine_enclosure_f64_t> last(width, {NAN, NAN, NAN, NAN});
    std::vector<math_engine_enclosure_f64_t> final(width);
    math_engine_certified_result_f64_t result;
    check(math_engine_certified_result_f64_init(&result));

    math_engine_status_t status = MATH_ENGINE_STATUS_OK;
    {
        const Unlocked unlocked;
        status = math_engine_certified_solve_f64(&request, &context, workspace.get(), count,
                                                 last.data(), final.data(), &result);
    }
    rows.interrupt.rethrow();
    if (status != MATH_ENGINE_STATUS_OK && std::isnan(last[0].value)) {
        throw Failure(status);
    }
    rows.samples.add(status == MATH_ENGINE_STATUS_OK ? final : last);

    py::dict record;
    record["status"] = status;
    record["message"] = status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED
                            ? out_of_steps(most_steps)
                            : std::string(math_engine_last_error_message());
    record["rows"] = rows.samples.array(width);
    record["events"] = rows.events.array(width);
    record["event_indices"] = array_of(rows.event_indices);
    record["stop"] =
        (result.flags & MATH_ENGINE_CERTIFIED_STOPPED) != 0 ? std::int64_t{result.stop_index} : -1;
    return record;
}

} // namespace

void bind_certify(py::module_& module) {
    module.def("ball_from_decimal", ball_from_decimal);
    module.def("certify", certify);
}

} // namespace native
