// What a success must write and show its callbacks, beyond keeping the rule of each number.
#include "verify/oracles/contract/certified.hpp"
#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/ode.hpp"

#include <array>

namespace verify::contract {
namespace {

/// Whether the last argument has become `expected`.
template <class T>
const char* unless_written(const Outcome& outcome, const T& expected) {
    return same_bits(outcome.after.get<T>(outcome.after.arguments.back().name), expected)
               ? nullptr
               : "the output is not what the header says";
}

const char* by_init(const Call& call, const Outcome& outcome) {
    const Layout& layout = *call.arguments.back().layout;
    Bytes expected = layout.initial();
    for (const Number& number : layout.numbers) {
        if (call.has(number.path)) {
            write(expected, number.offset, number.rule, call.word(number.path));
        }
    }
    return outcome.after.arguments.back().bytes == expected
               ? nullptr
               : "the output is not what the header says";
}

/// All of a step's result that the request and the trace decide.
const char* by_step_result(const Call& call, const Outcome& outcome) {
    const auto request = call.get<math_engine_integrator_step_request_f64_t>("request");
    const auto written = outcome.after.get<math_engine_integrator_step_result_f64_t>("out_result");
    const Method method = method_of(call);
    const Trace& trace = outcome.trace;
    const double start = request.local_start_seconds;
    const double end = request.flags != 0 ? request.event_boundary_local_seconds
                                          : start + request.requested_step_seconds;
    const bool moved = end != start;
    const bool fixed = method.evaluations != 0;
    const auto flagged = [&](std::uint32_t bit) { return (written.flags & bit) != 0; };
    const char* broken = first_broken(
        {{written.method == method.id && written.method_order == method.order,
          "the method or its order is wrong"},
         {flagged(MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED) == moved &&
              flagged(MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED) == (request.flags != 0) &&
              flagged(MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE) == (moved && !fixed) &&
              flagged(MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED) == fixed,
          "the flags are wrong"},
         {moved && !fixed ? written.accepted_step_count != 0
                          : written.accepted_step_count == (moved ? substeps_of(call) : 0) &&
                                written.rejected_step_count == 0 &&
                                same_bits(written.maximum_local_error_norm, 0.0) &&
                                trace.evaluations() == (moved ? method.evaluations : 0),
          "the substeps, their error or the number of evaluations is wrong"},
         {written.evaluation_count == trace.evaluations(), "evaluation_count is wrong"},
         {same_bits(std::array{written.local_start_seconds, written.local_end_seconds,
                               written.requested_step_seconds, written.accepted_step_seconds},
                    {start, end, request.requested_step_seconds, end - start}),
          "the times are wrong"},
         {!moved || method.evaluations == 1 || trace.last_evaluated == end,
          "the last evaluation is not at the end exactly"}});
    return broken != nullptr ? broken : to_callbacks(call, trace, start, end);
}

constexpr const char* unnoticed = "a callback's value that is not finite went unnoticed";

const char* by_second_order(const Call& call, const Outcome& outcome) {
    const bool trusted =
        call.word("context.mode") == MATH_ENGINE_MODE_GAME_FAST && outcome.trace.left_unwritten;
    const char* broken =
        first_broken({{outcome.trace.first_poisoned == 0 || trusted, unnoticed},
                      {call.has("substep_count") ||
                           outcome.after["out_previous_position"].bytes == call["position"].bytes,
                       "out_previous_position is no copy of position"}});
    return broken != nullptr ? broken : by_step_result(call, outcome);
}

const char* by_rigid(const Call& call, const Outcome& outcome) {
    const Trace& trace = outcome.trace;
    const auto before = call.get<State>("current");
    const auto state = outcome.after.get<State>("out_state");
    const char* broken = first_broken(
        {{method_of(call).evaluations != 0 ? trace.first_poisoned == 0 : trace.first_poisoned != 1,
          unnoticed},
         {trace.evaluations() == 0 ? same_bits(state, before)
                                   : is_engine_made(state) && state.frame_id == before.frame_id,
          "out_state is invalid, or no copy after a step of no length"}});
    return broken != nullptr ? broken : by_step_result(call, outcome);
}

const char* by_force(const Call& /*call*/, const Outcome& outcome) {
    return outcome.trace.first_poisoned == 0 ? nullptr : unnoticed;
}

const char* by_samples(const Call& call, const Outcome& outcome, double way,
                       const math_engine_trajectory_result_f64_t& written) {
    const std::vector<double> times = elements_of<double>(call["sample_times_seconds"]);
    const std::vector<State> before = elements_of<State>(call["out_samples"]);
    const std::vector<State> after = elements_of<State>(outcome.after["out_samples"]);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool reached = i < written.sample_count;
        // A stop's time is rounded, so a sample at that very time may fall on either side.
        const bool on_the_edge = (written.flags & MATH_ENGINE_TRAJECTORY_STOPPED) != 0 &&
                                 times[i] == written.local_end_seconds;
        if (!on_the_edge && reached != (way * times[i] <= way * written.local_end_seconds)) {
            return "sample_count is not the number of times up to the end";
        }
        if (reached ? !is_engine_made(after[i]) && !same_bits(after[i], call.get<State>("initial"))
                    : !same_bits(after[i], before[i])) {
            return "a sample is invalid, or was written although it was not reached";
        }
    }
    return written.sample_count <= times.size() ? nullptr : "sample_count is too large";
}

const char* by_trajectory(const Call& call, const Outcome& outcome) {
    const auto request = call.get<math_engine_trajectory_request_f64_t>("request");
    const auto written = outcome.after.get<math_engine_trajectory_result_f64_t>("out_result");
    const auto state = outcome.after.get<State>("out_state");
    const auto progress = outcome.after.get<math_engine_trajectory_progress_f64_t>("progress");
    const Trace& trace = outcome.trace;
    const double start = request.local_start_seconds;
    const double end = request.local_end_seconds;
    const bool stopped = (written.flags & MATH_ENGINE_TRAJECTORY_STOPPED) != 0;
    const bool estimated = (written.flags & MATH_ENGINE_TRAJECTORY_GLOBAL_ERROR_ESTIMATED) != 0;
    const bool resumed = call.resumes;
    const auto [position, velocity, attitude, spin] = written.global_error;
    const char* broken = first_broken(
        {{!trace.stop_poisoned && (resumed || trace.first_poisoned != 1), unnoticed},
         {start == end ? same_bits(state, call.get<State>("initial")) && trace.evaluations() == 0
                       : is_engine_made(state),
          "out_state is invalid, or no copy after an interval of no length"},
         {written.method == request.method && written.method_order == method_of(call).order,
          "the method or its order is wrong"},
         {estimated ==
              ((request.flags & MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR) != 0),
          "the flags are wrong"},
         {stopped ? written.stop_index < request.stop_condition_count &&
                        follow_the_run({written.local_end_seconds}, start, end)
                  : written.stop_index == 0 && written.local_end_seconds == end &&
                        written.elapsed_seconds == std::abs(end - start),
          "the end is wrong"},
         {resumed || written.evaluation_count == trace.evaluations(), "evaluation_count is wrong"},
         {estimated || position + velocity + attitude + spin == 0,
          "global_error was not asked for"},
         {call["progress"].null || (progress.phase == MATH_ENGINE_TRAJECTORY_PHASE_FINISHED &&
                                    progress.sample_count == written.sample_count &&
                                    progress.local_time_seconds == written.local_end_seconds &&
                                    same_bits(progress.state, state)),
          "the progress record does not agree with the result"}});
    broken = broken != nullptr ? broken : to_callbacks(call, trace, start, end);
    return broken != nullptr ? broken : by_samples(call, outcome, end < start ? -1 : 1, written);
}

const char* by_log(const Call& call, const Outcome& outcome) {
    const auto written = outcome.after.get<math_engine_trajectory_result_f64_t>("out_result");
    const Word count = outcome.after.word("log.count");
    std::vector<EventRecord> records = elements_of<EventRecord>(outcome.after["records"]);
    if (count > records.size()) {
        return "the log counts more records than it has room for";
    }
    records.resize(count);
    const std::vector<State> states = elements_of<State>(outcome.after["states"]);
    const auto is_the_stop = [&](const EventRecord& record) {
        return record.index == written.stop_index && record.time == written.local_end_seconds;
    };
    Call expected = call;
    expected.set_word("log.count", count);
    const char* broken = first_broken(
        {{outcome.after["log"].bytes == expected["log"].bytes, "more than the log's count changed"},
         {states.empty() || std::ranges::all_of(std::span(states).first(count), is_engine_made),
          "a logged state is invalid"},
         {(written.flags & MATH_ENGINE_TRAJECTORY_STOPPED) == 0 ||
              std::ranges::any_of(records, is_the_stop),
          "the stop is not in the log"}});
    const auto start = std::bit_cast<double>(call.word("request.local_start_seconds"));
    broken = broken != nullptr ? broken : by_trajectory(call, outcome);
    return broken != nullptr
               ? broken
               : by_event_records(records, column_of(call["stop_conditions"], "direction"), start,
                                  written.local_end_seconds);
}

/// A difference, a product and two sums round each term, and a product may underflow.
const char* by_plane(const Call& call, const Outcome& outcome) {
    const auto [point, normal] = call.get<math_engine_plane_f64_t>("plane");
    const Vec3 position = call.get<State>("state").position_m;
    long double sum = 0;
    long double size = 0;
    for (const auto part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const auto term = (static_cast<long double>(position.*part) - point.*part) * normal.*part;
        sum += term;
        size += std::abs(term);
    }
    return std::abs(outcome.after.get<double>("out_value") - sum) <=
                   5 * unit_roundoff * size + 2 * DBL_TRUE_MIN
               ? nullptr
               : "the value is not normal . (position - point)";
}

/// By function. Any other `_init` writes what the description says.
constexpr std::pair<std::string_view, const char* (*)(const Call&, const Outcome&)> promises[] = {
    {"context_init",
     [](const Call& call, const Outcome& outcome) {
         return unless_written(outcome,
                               default_context(static_cast<std::uint32_t>(call.word("mode"))));
     }},
    {"trajectory_progress_f64_init",
     [](const Call&, const Outcome& outcome) {
         return unless_written(outcome, versioned<math_engine_trajectory_progress_f64_t>());
     }},
    {"second_order_workspace_count_f64",
     [](const Call& call, const Outcome& outcome) {
         return unless_written(outcome, method_of(call).workspace);
     }},
    {"rigid_integrator_workspace_count_f64",
     [](const Call& call, const Outcome& outcome) {
         return unless_written(outcome, rigid_methods[call.word("method")].workspace);
     }},
    {"trajectory_workspace_count_f64",
     [](const Call&, const Outcome& outcome) {
         return unless_written(outcome, Word{MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64});
     }},
    {"batch_rigid_workspace_count_f64",
     [](const Call&, const Outcome& outcome) {
         return unless_written(outcome, batch_workspace_count);
     }},
    {"rigid_integrator_default_method_f64",
     [](const Call& call, const Outcome& outcome) {
         return unless_written(outcome, method_of(call).id);
     }},
    {"second_order_step_f64", by_second_order},
    {"second_order_substeps_f64", by_second_order},
    {"rigid_integrator_step_f64", by_rigid},
    {"inertial_step_f64", by_rigid},
    {"projectile_acceleration_f64", by_force},
    {"projectile_load_f64", by_force},
    {"trajectory_integrate_f64", by_trajectory},
    {"trajectory_record_f64", by_log},
    {"plane_stop_f64", by_plane},
    {"ode_workspace_count_f64", by_ode_workspace},
    {"ode_stiff_workspace_count_f64", by_ode_workspace},
    {stiff_solve, by_ode_solution},
    {ode_solve, by_ode_solution},
    {second_order_solve, by_ode_solution},
    {"model_check_second_order_f64", by_second_order_form},
    {"model_compile", by_compilation},
    {"model_describe", by_description},
    {"model_find", by_finding},
    {"ball_f64_from_decimal", by_decimal},
    {"certified_request_f64_init", by_certified_request},
    {"model_problem_f64_init", by_model_problem},
    {model_solve, by_ode_solution}};

} // namespace

const char* first_broken(Promises listed) {
    const auto* broken = std::ranges::find(listed, false, &Promises::value_type::first);
    return broken != listed.end() ? broken->second : nullptr;
}

const char* to_callbacks(const Call& call, const Trace& trace, double start, double end) {
    const auto context = call.get<Context>("context");
    return first_broken(
        {{trace.evaluations() <= context.max_evaluations,
          "the callback ran more often than max_evaluations allows"},
         {context.cancel == nullptr || trace.evaluations() == 0 || trace.cancel_questions != 0,
          "cancel was never asked"},
         {trace.earliest >= std::min(start, end) && trace.latest <= std::max(start, end),
          "the callback was asked about a time outside the step"}});
}

std::vector<Word> column_of(const Argument& array, std::string_view field) {
    const Number& number = *array.layout->find(field);
    std::vector<Word> column;
    for (std::size_t at = 0; at < array.bytes.size(); at += array.layout->size) {
        column.push_back(read(array.bytes, at + number.offset, number.rule));
    }
    return column;
}

const char* by_event_records(std::span<const EventRecord> records, std::span<const Word> directions,
                             double start, double end) {
    std::vector<double> times;
    for (const EventRecord& record : records) {
        const Word wanted = record.index < directions.size() ? directions[record.index] : 0;
        if (one_of(1, 2).verdict(record.direction) != ok || (record.direction & wanted) == 0) {
            return "a record is of no event, or of a direction that its event does not have";
        }
        times.push_back(record.time);
    }
    return follow_the_run(times, start, end) ? nullptr : "the records do not follow the run";
}

const char* broken_promise(const Call& call, const Outcome& outcome) {
    if (call.name == certified_solve) {
        return by_certified_run(call, outcome);
    }
    if (outcome.status != ok) {
        return is_solver(call)          ? by_ode_progress(call, outcome)
               : call.has("diagnostic") ? by_refusal(call, outcome)
                                        : nullptr;
    }
    for (const auto& [function, broken] : promises) {
        if (function == call.name) {
            return broken(call, outcome);
        }
    }
    return call.name.ends_with("_init") ? by_init(call, outcome) : nullptr;
}

} // namespace verify::contract
