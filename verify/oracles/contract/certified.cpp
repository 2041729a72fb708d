#include "verify/oracles/contract/certified.hpp"

#include "verify/oracles/contract/model.hpp"

namespace verify::contract {
namespace {

using GivenBall = math_engine_ball_f64_t;
using CertifiedSetting = math_engine_certified_setting_f64_t;

void of_ball(const GivenBall& ball, std::string_view argument, std::string_view field,
             Faults& faults) {
    if (std::abs(ball.low) > std::max(0x1p-52 * std::abs(ball.high), DBL_TRUE_MIN)) {
        faults.push_back({invalid, argument, field});
    }
}

double spaced_samples_of(const CertifiedRequest& request) {
    const double spacing = request.sample_spacing.high;
    const double duration = (request.end_time.high - request.start_time.high) +
                            (request.end_time.low - request.start_time.low);
    return spacing > 0 ? std::abs(duration) / spacing : 0;
}

void of_certified_times(const Call& call, std::string_view name, Faults& faults) {
    const auto request = call.get<CertifiedRequest>(name);
    of_ball(request.start_time, name, "start_time", faults);
    of_ball(request.end_time, name, "end_time", faults);
    of_ball(request.sample_spacing, name, "sample_spacing", faults);
    if (request.sample_spacing.high < 0) {
        faults.push_back({invalid, name, "sample_spacing"});
    }
    if (request.sample_spacing.high > 0 && request.sample_count != 0) {
        faults.push_back({invalid, name, "sample_count"});
    }
    if (const double count = spaced_samples_of(request); count > 0x1p39) {
        faults.push_back({invalid, name, "sample_spacing", count > 0x1p41});
    }

    std::vector<GivenBall> all = elements_of<GivenBall>(call["sample_times"]);
    std::vector<double> times;
    for (const GivenBall& time : all) {
        of_ball(time, "sample_times", {}, faults);
        times.push_back(time.high);
    }
    all.insert(all.end(), {request.start_time, request.end_time});
    const bool are_huge = std::ranges::any_of(
        all, [](const GivenBall& time) { return std::abs(time.high) + time.radius > 1e300; });
    // Low parts may break a tie or make one, and so may the rounding of a time since the start.
    const bool are_plain = !are_huge && std::ranges::all_of(all, [](const GivenBall& time) {
        return time.low == 0 && (time.high == 0 || std::abs(std::logb(time.high)) < 20);
    });
    if (!times.empty() &&
        (!are_plain || !follow_the_run(times, request.start_time.high, request.end_time.high))) {
        faults.push_back({invalid, "sample_times", {}, are_plain});
    }
    if (are_huge) {
        faults.push_back({overflow, name, {}, false});
    }
}

} // namespace

Word certified_workspace_of(const Engine& engine, const Call& call) {
    constexpr Word most_settings = 100;
    const std::vector<CertifiedSetting> listed = elements_of<CertifiedSetting>(call["settings"]);
    std::vector<CertifiedSetting> settings(
        listed.empty() ? 0 : std::min(call.word("request.setting_count"), most_settings));
    for (std::size_t i = 0; i < settings.size(); ++i) {
        settings[i] = listed[i % listed.size()];
    }
    auto request = versioned<CertifiedRequest>();
    request.precision = call.get<CertifiedRequest>("request").precision;
    request.model = call.model->words.data();
    request.model_count = call.model->words.size();
    request.settings = settings.data();
    request.setting_count = settings.size();
    std::size_t count = just_enough; // If it is refused, so is the call.
    ENGINE_FUNCTION(engine, math_engine_certified_workspace_count_f64)(&request, &count);
    return count;
}

bool has_endless_samples(const Call& call) {
    const auto request = call.get<CertifiedRequest>("request");
    return request.on_row == nullptr && spaced_samples_of(request) > 1000;
}

void of_certified_request(const Call& call, std::string_view name, Faults& faults) {
    of_model(call, name, faults);
    of_settings(call, faults);
    for (const CertifiedSetting& setting : elements_of<CertifiedSetting>(call["settings"])) {
        of_ball(setting.value, "settings", "value", faults);
    }
    of_certified_times(call, name, faults);
    if (call.name == certified_solve) {
        if (call.word("workspace_count") < call.model_workspace ||
            call.word("request.setting_count") > 100) {
            faults.push_back({MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL,
                              "workspace_count",
                              {},
                              call.word("workspace_count") < call.model_workspace});
        }
        add_adaptive_endings(faults);
    }
    if (call.word("request.setting_count") > MATH_ENGINE_CERTIFIED_MAX_COUNT / 2) {
        faults.push_back(possible(invalid_size));
    }
}

const char* by_decimal(const Call& call, const Outcome& outcome) {
    const auto ball = outcome.after.get<GivenBall>("out_ball");
    Faults faults;
    of_ball(ball, {}, {}, faults);
    const bool is_example = text_of(call["text"]) == example_decimal;
    return first_broken({{faults.empty(), "the low part is too large"},
                         {!is_example || (ball.high == -1.25 && ball.low == 0 && ball.radius == 0),
                          "a double is not given exactly"}});
}

const char* by_certified_request(const Call& call, const Outcome& outcome) {
    const auto written = outcome.after.get<CertifiedRequest>("out_request");
    auto expected = versioned<CertifiedRequest>();
    expected.precision = MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE;
    expected.model = written.model;
    expected.model_count =
        std::clamp(written.model_count, call.model->words.size(), call.word("model_count"));
    expected.start_time = {0.25, 0, 0};
    expected.end_time = {3.25, 0, std::clamp(written.end_time.radius, 0.0, 1e-29)};
    return written.model != nullptr && same_bits(written, expected)
               ? nullptr
               : "the output is not what the header says";
}

const char* by_certified_run(const Call& call, const Outcome& outcome) {
    const Call& after = outcome.after;
    const Trace& trace = outcome.trace;
    const bool was_refused = outcome.status == invalid || outcome.status == invalid_size ||
                             outcome.status == overflow ||
                             outcome.status == MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL;
    const bool is_unwritten = after["last_row"].bytes == call["last_row"].bytes;
    if (!(was_refused && is_unwritten) &&
        !are_enclosures(elements_of<math_engine_enclosure_f64_t>(after["last_row"]))) {
        return "last_row was not written, or holds no enclosures";
    }
    if (outcome.status != ok) {
        return nullptr;
    }
    const auto request = call.get<CertifiedRequest>("request");
    const auto result = after.get<math_engine_certified_result_f64_t>("out_result");
    const auto row = elements_of<math_engine_enclosure_f64_t>(after["out_row"]);
    const bool stopped = (result.flags & MATH_ENGINE_CERTIFIED_STOPPED) != 0;
    const char* const broken =
        first_broken({{are_enclosures(row), "out_row holds no enclosures"},
                      {call["last_row"].null || after["last_row"].bytes == after["out_row"].bytes,
                       "last_row is not the final row"}});
    return broken != nullptr || call["out_result"].null
               ? broken
               : first_broken(
                     {{stopped ? result.stop_index == 2
                               : result.stop_index == 0 &&
                                     row[0].value == request.end_time.high + request.end_time.low,
                       "the end is wrong"},
                      {result.step_count <= result.evaluation_count &&
                           result.evaluation_count <= call.word("context.max_evaluations"),
                       "a count of steps or of evaluations is wrong"},
                      {call.word("context.cancel") == 0 ||
                           trace.cancel_questions >= result.evaluation_count,
                       "cancel was not asked before each series"},
                      {stopped || request.sample_count == 0 ||
                           result.sample_count == request.sample_count,
                       "a sample was not reached"},
                      {request.on_row == nullptr || trace.calls_of(Callback::on_step) ==
                                                        result.sample_count + result.event_count,
                       "on_row was not shown each sample and event once"}});
}

} // namespace verify::contract
