#include "verify/oracles/contract/catalogue.hpp"
#include "verify/oracles/contract/steps.hpp"

#include <array>

namespace verify::contract {
namespace {

using Request = math_engine_trajectory_request_f64_t;
using Condition = math_engine_stop_condition_f64_t;
using Progress = math_engine_trajectory_progress_f64_t;
using Result = math_engine_trajectory_result_f64_t;

constexpr Rule adaptive_method = one_of<5, 6, unsupported>;
constexpr Rule known_direction = one_of<1, 3>;

constexpr Field request_layout[] = {
    CONTRACT_HEADER(Request),
    CONTRACT_FIELD(Request, method, adaptive_method),
    CONTRACT_FIELD(Request, flags, one_flag),
    CONTRACT_FIELD(Request, local_start_seconds, finite_real),
    CONTRACT_FIELD(Request, local_end_seconds, finite_real),
    CONTRACT_FIELD(Request, absolute_tolerances, not_negative),
    CONTRACT_FIELD(Request, sample_times_seconds, any_address),
    CONTRACT_FIELD(Request, sample_count,
                   (between<Word, 0, SIZE_MAX / sizeof(State), invalid_size>)),
    CONTRACT_FIELD(Request, stop_conditions, any_address),
    CONTRACT_FIELD(Request, stop_condition_count, (between<Word, 0, 64, invalid_size>)),
    CONTRACT_FIELD(Request, reserved, reserved64),
};
static_assert(covers<Request>(request_layout));

constexpr Field condition_layout[] = {
    CONTRACT_HEADER(Condition),
    CONTRACT_FIELD(Condition, direction, known_direction),
    CONTRACT_FIELD(Condition, reserved0, reserved32),
    CONTRACT_FIELD(Condition, function, not_null),
    CONTRACT_FIELD(Condition, user_data, any_address),
    CONTRACT_FIELD(Condition, surface_tolerance, not_negative),
    CONTRACT_FIELD(Condition, reserved, reserved64),
};
static_assert(covers<Condition>(condition_layout));

constexpr Field progress_layout[] = {
    CONTRACT_HEADER(Progress),
    CONTRACT_FIELD(Progress, phase, (between<std::uint32_t, 0, UINT32_MAX>)),
};

Word sample_count(const Call& call) {
    return call.get<Request>("request").sample_count;
}

Word condition_count(const Call& call) {
    return call.get<Request>("request").stop_condition_count;
}

Condition condition(std::uint32_t direction, void* user_data) {
    auto fresh = versioned<Condition>();
    fresh.direction = direction;
    fresh.function = scripted_stop;
    fresh.user_data = user_data;
    fresh.surface_tolerance = 1e-9;
    return fresh;
}

void trajectory_relations(const Call& call, Faults& faults) {
    const auto request = call.get<Request>("request");
    const double start = request.local_start_seconds;
    const double end = request.local_end_seconds;
    require_binary_mode(call, faults);
    require_unit_orientation(call, "initial", faults);
    require_workspace(call, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64, faults);
    if (end < start) {
        faults.push_back({invalid, "request", "local_end_seconds"});
    }
    const std::vector<double> times = elements_of<double>(call["sample_times_seconds"]);
    if (!times.empty() &&
        (times.front() < start || times.back() > end || !std::ranges::is_sorted(times))) {
        faults.push_back({invalid, "sample_times_seconds"});
    }
    const auto progress = call.get<Progress>("progress");
    if (progress.phase != MATH_ENGINE_TRAJECTORY_PHASE_NOT_STARTED &&
        progress.phase != MATH_ENGINE_TRAJECTORY_PHASE_FINISHED) {
        // A record with no state in it is none that the engine wrote.
        faults.push_back({invalid, "progress", {}, progress.state.struct_size == 0});
    }
    faults.push_back(possible(overflow));
    add_adaptive_endings(faults);
}

const char* broken_by_samples(const Call& call, const Outcome& outcome, const Result& written) {
    const std::vector<double> times = elements_of<double>(call["sample_times_seconds"]);
    const std::vector<State> before = elements_of<State>(call["out_samples"]);
    const std::vector<State> after = elements_of<State>(outcome.after["out_samples"]);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool reached = i < written.sample_count;
        // A stop's time is rounded, so a sample at that very time may fall on either side.
        const bool on_the_edge = (written.flags & MATH_ENGINE_TRAJECTORY_STOPPED) != 0 &&
                                 times[i] == written.local_end_seconds;
        if (!on_the_edge && reached != (times[i] <= written.local_end_seconds)) {
            return "sample_count is not the number of times up to the end";
        }
        if (reached ? !is_engine_made(after[i]) && bytes_of(after[i]) != call["initial"].bytes
                    : bytes_of(after[i]) != bytes_of(before[i])) {
            return "a sample is invalid, or was written although it was not reached";
        }
    }
    return written.sample_count <= times.size() ? nullptr : "sample_count is too large";
}

const char* broken_by_trajectory(const Call& call, const Outcome& outcome) {
    const auto request = call.get<Request>("request");
    const auto written = outcome.after.get<Result>("out_result");
    const auto state = outcome.after.get<State>("out_state");
    const auto progress = outcome.after.get<Progress>("progress");
    const Trace& trace = outcome.trace;
    const double start = request.local_start_seconds;
    const double end = request.local_end_seconds;
    const bool stopped = (written.flags & MATH_ENGINE_TRAJECTORY_STOPPED) != 0;
    const bool estimated = (written.flags & MATH_ENGINE_TRAJECTORY_GLOBAL_ERROR_ESTIMATED) != 0;
    const bool resumed = call.get<Progress>("progress").state.struct_size != 0;
    const auto [position, velocity, attitude, spin] = written.global_error;
    const auto is_size = [&](double x) { return estimated ? x >= 0 && std::isfinite(x) : x == 0; };

    const std::pair<bool, const char*> promises[] = {
        {!trace.stop_poisoned && (resumed || trace.first_poisoned != 1),
         "a callback's value that is not finite went unnoticed"},
        {start == end ? bytes_of(state) == call["initial"].bytes && trace.evaluations == 0
                      : is_engine_made(state),
         "out_state is invalid, or no copy after an interval of no length"},
        {written.method == request.method &&
             written.method_order == (request.method == 5 ? 5U : 8U),
         "the method or its order is wrong"},
        {written.flags <= assignable_flags && estimated == (request.flags != 0),
         "the flags are wrong"},
        {stopped ? written.stop_index < request.stop_condition_count &&
                       written.local_end_seconds >= start && written.local_end_seconds <= end
                 : written.stop_index == 0 && written.local_end_seconds == end &&
                       written.elapsed_seconds == end - start,
         "the end is wrong"},
        {resumed || written.evaluation_count == trace.evaluations, "evaluation_count is wrong"},
        {written.maximum_local_error_norm >= 0 && written.maximum_local_error_norm <= 1,
         "maximum_local_error_norm is outside [0, 1]"},
        {is_size(position) && is_size(velocity) && is_size(attitude) && is_size(spin),
         "global_error is no size"},
        {std::ranges::count(written.reserved, Word{}) == std::ssize(written.reserved),
         "a reserved field is not 0"},
        {call["progress"].null || (progress.phase == MATH_ENGINE_TRAJECTORY_PHASE_FINISHED &&
                                   progress.sample_count == written.sample_count &&
                                   progress.local_time_seconds == written.local_end_seconds &&
                                   bytes_of(progress.state) == bytes_of(state)),
         "the progress record does not agree with the result"},
    };
    for (const auto& [kept, complaint] : promises) {
        if (!kept) {
            return complaint;
        }
    }
    const char* broken = broken_to_callbacks(call, trace, start, end);
    return broken != nullptr ? broken : broken_by_samples(call, outcome, written);
}

/// The body falls through the surface of scripted_stop() between the last two samples. In
/// GAME_FAST the second condition fires there, and the error is estimated.
Call trajectory(std::uint32_t method, std::uint32_t mode) {
    const bool eventful = mode == MATH_ENGINE_MODE_GAME_FAST;
    const std::array times{0.5, 0.625, 0.875};
    const std::array conditions{
        condition(MATH_ENGINE_STOP_RISING, &stop_data),
        condition(eventful ? MATH_ENGINE_STOP_FALLING : MATH_ENGINE_STOP_RISING, &stop_data)};
    auto request = versioned<Request>();
    request.method = method;
    request.flags = eventful ? MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR : 0;
    request.local_start_seconds = times.front();
    request.local_end_seconds = times.back();
    request.sample_count = times.size();
    request.stop_condition_count = conditions.size();
    return {CONTRACT_FUNCTION(trajectory_integrate_f64),
            {pointer("acceleration", scripted_rigid), pointer("user_data", &force_data).or_null(),
             state_argument("initial").kept_apart(), input("request", request, request_layout),
             context_argument(mode), workspace_argument(),
             value<any_count>("workspace_count", Word{MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64}),
             Argument{"progress", Role::record, bytes_of(versioned<Progress>()), progress_layout}
                 .or_null()
                 .kept_apart(),
             Argument{"out_samples", Role::record, Bytes(sizeof(State), std::byte{0xa5})}
                 .counted_by(sample_count, sizeof(State))
                 .kept_apart(),
             output<State>("out_state").kept_apart(), result<Result>("out_result").kept_apart(),
             input("sample_times_seconds", times, all<finite_real>)
                 .counted_by(sample_count)
                 .held_by("request", offsetof(Request, sample_times_seconds))
                 .kept_apart(),
             input("stop_conditions", conditions, condition_layout)
                 .counted_by(condition_count, sizeof(Condition))
                 .held_by("request", offsetof(Request, stop_conditions))
                 .kept_apart()},
            trajectory_relations,
            broken_by_trajectory};
}

Condition fresh_condition(const Call& call) {
    return condition(call.get<std::uint32_t>("direction"), call.get<void*>("user_data"));
}

Word workspace_count(const Call& /*call*/) {
    return MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64;
}

Request fresh_request(const Call& call) {
    auto fresh = versioned<Request>();
    fresh.method = call.get<std::uint32_t>("method");
    return fresh;
}

} // namespace

void add_trajectory_calls(std::vector<Call>& calls) {
    calls.push_back(
        {CONTRACT_FUNCTION(stop_condition_f64_init),
         {pointer("function", scripted_stop), pointer("user_data", &stop_data).or_null(),
          value<known_direction>("direction", 1U), output<Condition>("out_condition")},
         nullptr,
         writes<fresh_condition>});
    calls.push_back({CONTRACT_FUNCTION(trajectory_request_f64_init),
                     {value<adaptive_method>("method", 5U), output<Request>("out_request")},
                     nullptr,
                     writes<fresh_request>});
    calls.push_back(
        {CONTRACT_FUNCTION(trajectory_workspace_count_f64),
         {value<adaptive_method>("method", 5U), output<std::size_t>("out_workspace_count")},
         nullptr,
         writes<workspace_count>});
    calls.push_back({CONTRACT_FUNCTION(trajectory_progress_f64_init),
                     {output<Progress>("out_progress")},
                     nullptr,
                     writes<only_versioned<Progress>>});
    calls.push_back({CONTRACT_FUNCTION(trajectory_result_f64_init),
                     {output<Result>("out_result")},
                     nullptr,
                     writes<only_versioned<Result>>});
    for (const std::uint32_t mode : binary_modes) {
        calls.push_back(trajectory(MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64, mode));
        calls.push_back(trajectory(MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64, mode));
    }
}

} // namespace verify::contract
