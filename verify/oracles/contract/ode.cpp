#include "verify/oracles/contract/ode.hpp"

#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/staging.hpp"

namespace verify::contract {
namespace {

using Outputs = math_engine_ode_outputs_f64_t;
using Progress = math_engine_ode_progress_f64_t;

/// The header leaves open which of two statuses refuses it.
void refuse(std::string_view name, bool certainly, Faults& faults) {
    faults.insert(faults.end(),
                  {{invalid, name, {}, certainly}, {invalid_size, name, {}, certainly}});
}

bool are_finite(std::span<const double> values) {
    return std::ranges::all_of(values, [](double x) { return std::isfinite(x); });
}

bool starts_with(std::span<const std::byte> whole, std::span<const std::byte> start) {
    return start.size() <= whole.size() && std::ranges::equal(whole.first(start.size()), start);
}

/// The direction of each event, and whether it is terminal.
std::pair<std::vector<Word>, std::vector<Word>> events_of(const Call& call) {
    if (!call.model) {
        return {column_of(call["events"], "direction"), column_of(call["events"], "flags")};
    }
    std::pair<std::vector<Word>, std::vector<Word>> events;
    for (const model::Item& item :
         std::span(call.model->items).last(call.model->info.event_count)) {
        events.first.push_back(item.direction);
        events.second.push_back(item.flags & MATH_ENGINE_MODEL_ITEM_STOPS);
    }
    return events;
}

/// What the progress record or the result counts is there, and is all up to `time`.
const char* by_outputs(const Call& call, const Outcome& outcome, double time, Word sample_count,
                       Word event_count, Word dense_count) {
    const auto problem = problem_of(call);
    const Call& after = outcome.after;
    const std::vector<double> times = elements_of<double>(call["sample_times"]);
    // A failure may come between the end of a step and a sample within rounding of it.
    const bool failed = outcome.status != ok;
    const double slack = 4 * unit_roundoff * std::max(std::abs(problem.start_time), std::abs(time));
    const double way = problem.end_time < problem.start_time ? -1 : 1;
    const auto reached = [&](double margin) {
        return static_cast<Word>(std::ranges::count_if(times, [&](double sampled) {
            return way * sampled <= way * time + (failed ? margin : 0);
        }));
    };
    const Word kept = after["event_records"].null ? 0 : event_count;
    std::vector<EventRecord> records = elements_of<EventRecord>(after["event_records"]);
    const bool started = !failed || time != problem.start_time;
    if (const char* broken = first_broken(
            {{follow_the_run({time}, problem.start_time, problem.end_time),
              "the time reached is outside the run"},
             {sample_count <= reached(slack) && (!started || sample_count >= reached(-slack)),
              "sample_count is not the number of times up to the end"},
             {call["outputs"].null || kept <= records.size(), "event_count exceeds the capacity"},
             {dense_count <= call.word("outputs.dense_capacity") &&
                  (!started || (dense_count != 0) == !after["dense"].bytes.empty()),
              "dense_count is wrong"}})) {
        return broken;
    }
    records.resize(std::min(kept, records.size()));
    const std::size_t written = sample_count * problem.state_count * sizeof(double);
    if (outcome.status == ok &&
        !std::ranges::equal(std::span(call["samples"].bytes).subspan(written),
                            std::span(after["samples"].bytes).subspan(written))) {
        return "a sample was written although it was not reached";
    }
    if (!are_finite(elements_of<double>(after["samples"])) ||
        !are_finite(elements_of<double>(after["event_states"]))) {
        return "a sample or the state at an event is not finite";
    }
    // Events are recorded within a step, which may then fail.
    return by_event_records(records, events_of(call).first, problem.start_time,
                            failed ? problem.end_time : time);
}

Method numbered(Word id) {
    constexpr Method methods[] = {
        {1, 4, 4, 0},  {2, 5, 0, 0}, {3, 8, 0, 0}, {4, MATH_ENGINE_MODEL_MAX_ORDER, 0, 0},
        {5, 13, 0, 0}, {6, 0, 0, 0}, {7, 4, 6, 0}, {8, 6, 15, 0},
        {9, 8, 20, 0}};
    return *std::ranges::find(methods, id, &Method::id);
}

/// The Taylor method chooses its order, and may leave a step to Dormand-Prince 8(5,3).
bool names_its_method(const OdeResult& result, const Method& method, bool is_model) {
    const bool found_stiff = (result.flags & MATH_ENGINE_ODE_FOUND_STIFF) != 0;
    if (method.id == MATH_ENGINE_ODE_AUTO_F64) {
        OdeResult alone = result;
        alone.flags = 0;
        const std::uint32_t last = found_stiff && result.method == MATH_ENGINE_ODE_RADAU_F64
                                       ? MATH_ENGINE_ODE_RADAU_F64
                                   : is_model ? MATH_ENGINE_ODE_TAYLOR_F64
                                              : MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64;
        return names_its_method(alone, numbered(last), is_model);
    }
    if (found_stiff) {
        return false;
    }
    if (method.id == MATH_ENGINE_ODE_RADAU_F64) {
        const std::uint32_t order = result.method_order;
        return result.method == method.id && (order == 5 || order == 9 || order == 13);
    }
    if (method.id != MATH_ENGINE_ODE_TAYLOR_F64) {
        return result.method == method.id && result.method_order == method.order;
    }
    return result.method == method.id
               ? result.method_order >= 1 && result.method_order <= method.order
               : result.method == MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64 &&
                     result.method_order == 8;
}

/// The elements of the Jacobian or its band; 0 for an explicit method.
double matrix_size_of(const Call& call) {
    const auto number = [&](std::string_view path) { return static_cast<double>(call.word(path)); };
    const bool is_banded =
        call.has("jacobian") && !call["jacobian"].null && call.word("jacobian.flags") != 0;
    const double states = number("problem.state_count");
    const double row =
        is_banded ? number("jacobian.lower_bandwidth") + 1 + number("jacobian.upper_bandwidth")
                  : states;
    return is_implicit(ode_method_of(call).id) ? states * row : 0;
}

double most_workspace_of(const Call& call) {
    const Word states = call.word("problem.state_count");
    const double matrix = matrix_size_of(call);
    return static_cast<double>(
               MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(states, call.word("problem.event_count"))) +
           (matrix > 0 ? 17 * matrix + 40 * static_cast<double>(states) : 0);
}

const char* by_result(const Call& call, const Outcome& outcome) {
    const auto problem = problem_of(call);
    const auto result = outcome.after.get<OdeResult>("out_result");
    const auto progress = outcome.after.get<Progress>("progress");
    const std::vector<Word> terminal = events_of(call).second;
    const Trace& trace = outcome.trace;
    const Method method = ode_method_of(call);
    const bool estimated = (result.flags & MATH_ENGINE_ODE_GLOBAL_ERROR_ESTIMATED) != 0;
    const bool watched = call.word("outputs.on_step") != 0 && !call.resumes;
    const char* broken = first_broken(
        {{names_its_method(result, method, call.has("model")), "the method or its order is wrong"},
         {estimated == !call["global_error"].bytes.empty() &&
              (estimated || result.end_time_error == 0),
          "the global error is not as it was asked for"},
         {(result.flags & MATH_ENGINE_ODE_STOPPED) != 0
              ? result.stop_index < terminal.size() && terminal[result.stop_index] != 0
              : result.stop_index == 0 && result.end_time == problem.end_time,
          "the end is wrong"},
         {call.resumes ||
              (call.model ? result.evaluation_count <= call.word("context.max_evaluations")
                          : result.evaluation_count == trace.evaluations()),
          "evaluation_count is wrong"},
         {method.evaluations == 0 ||
              (result.rejected_step_count == 0 && result.maximum_local_error_norm == 0),
          "a fixed method has rejected a step, or estimated its error"},
         {!watched || result.accepted_step_count == trace.calls_of(Callback::on_step),
          "on_step was not shown each accepted step once"},
         {call["progress"].null ||
              (progress.time == result.end_time && progress.sample_count == result.sample_count &&
               progress.event_count == result.event_count &&
               progress.dense_count == result.dense_count),
          "the progress record does not agree with the result"}});
    return broken != nullptr ? broken
                             : by_outputs(call, outcome, result.end_time, result.sample_count,
                                          result.event_count, result.dense_count);
}

} // namespace

OdeProblem problem_of(const Call& call) {
    if (!call.model) {
        return call.get<OdeProblem>("problem");
    }
    const auto posed = call.get<ModelProblem>("problem");
    auto problem = versioned<OdeProblem>();
    problem.state_count = call.word("width");
    problem.event_count = call.model->info.event_count;
    problem.start_time = posed.start_time;
    problem.end_time = posed.end_time;
    return problem;
}

Word evaluations_of(const Outcome& outcome) {
    const Call& call = outcome.after;
    return call.model ? call.word("out_result.evaluation_count") : outcome.trace.evaluations();
}

Method ode_method_of(const Call& call) {
    const Rule& known = call.number("options.method").rule;
    const Word by_default = call.has("model")      ? MATH_ENGINE_ODE_TAYLOR_F64
                            : call.has("jacobian") ? MATH_ENGINE_ODE_RADAU_F64
                                                   : MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64;
    const Word id = call["options"].null ? 0 : call.word("options.method");
    return numbered(known.verdict(id) == ok ? id : by_default);
}

Word dense_count_of(const Engine& engine, const Call& call, Word steps) {
    const auto options = call.get<OdeOptions>("options");
    const OdeOptions* const chosen = call["options"].null ? nullptr : &options;
    std::size_t count = 0;
    if (call.model) {
        const auto problem = sound_problem_of(call);
        ENGINE_FUNCTION(engine, math_engine_model_dense_count_f64)(&problem, chosen, steps, &count);
    } else {
        const OdeProblem problem = problem_of(call);
        ENGINE_FUNCTION(engine, math_engine_ode_dense_count_f64)(&problem, chosen, steps, &count);
    }
    return count;
}

void of_ode_sizes(const Call& call, std::string_view name, Faults& faults) {
    if (!call.has("model") && matrix_size_of(call) > 0x1p50) {
        faults.push_back({invalid_size, name, "state_count", false});
    }
}

const char* by_ode_workspace(const Call& call, const Outcome& outcome) {
    const Word count = outcome.after.word("out_workspace_count");
    return count >= call.word("problem.state_count") &&
                   static_cast<double>(count) <= most_workspace_of(call)
               ? nullptr
               : "the count exceeds the header's";
}

void of_ode_problem(const Call& call, std::string_view name, Faults& faults) {
    const auto problem = call.get<OdeProblem>(name);
    const Word workspace = call.word("workspace_count");
    of_ode_sizes(call, name, faults);
    if (static_cast<double>(workspace) < most_workspace_of(call)) {
        faults.push_back({MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL,
                          "workspace_count",
                          {},
                          workspace < problem.state_count});
    }
    if (call.name == second_order_solve && problem.state_count % 2 != 0) {
        faults.push_back({invalid_size, name, "state_count"});
    }
    if (!std::ranges::is_sorted(elements_of<double>(call["breakpoints"]))) {
        faults.push_back({invalid, "breakpoints"});
    }
    of_ode_run(call, name, faults);
}

void of_ode_run(const Call& call, std::string_view name, Faults& faults) {
    const auto problem = problem_of(call);
    const auto outputs = call.get<Outputs>("outputs");
    if (std::isinf(problem.end_time - problem.start_time)) {
        faults.push_back({overflow, name, {}, false});
    }
    if (!follow_the_run(elements_of<double>(call["sample_times"]), problem.start_time,
                        problem.end_time)) {
        faults.push_back({invalid, "sample_times"});
    }
    if (ode_method_of(call).evaluations != 0 && call.get<OdeOptions>("options").fixed_step == 0) {
        faults.push_back({invalid, "options", "fixed_step"});
    }
    if (outputs.event_records == nullptr && outputs.event_states != nullptr) {
        faults.push_back({invalid, "event_states"});
    }
    if (outputs.event_records == nullptr && outputs.event_capacity != 0) {
        refuse("event_capacity", true, faults);
    }
    // How little is too little is the engine's to say.
    if (outputs.dense == nullptr ? outputs.dense_capacity != 0 : outputs.dense_capacity < 600) {
        refuse("dense_capacity", outputs.dense == nullptr, faults);
    }
    if (outputs.event_records != nullptr || outputs.dense != nullptr) {
        faults.push_back(possible(output_full));
    }
    if (problem.event_count != 0) {
        faults.push_back(possible(MATH_ENGINE_STATUS_EVENTS_ACCUMULATE));
    }
    add_adaptive_endings(faults);
}

/// A step takes a double for each state at least, and no more than a workspace.
void of_dense_steps(const Call& call, std::string_view name, Faults& faults) {
    const Word states = problem_of(call).state_count;
    const auto steps = static_cast<double>(call.word(name));
    if (steps * static_cast<double>(MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(states, 0)) > 0x1p60) {
        faults.push_back({invalid_size, name, {}, steps * static_cast<double>(states) > 0x1p61});
    }
}

void of_dense_output(const Call& call, std::string_view name, Faults& faults) {
    const KeptRun run = call.kept_run.value();
    const auto time = call.get<double>("time");
    if (time < run.earliest || time > run.latest) {
        faults.push_back({invalid, "time", {}, !run.damaged});
    }
    if (call.word("state_count") != run.state_count) {
        faults.push_back({invalid_size, "state_count", {}, !run.damaged});
    }
    if (call.word(name) < run.dense_count) {
        faults.push_back({invalid_size, name, {}, !run.damaged});
        faults.push_back({invalid, "dense", {}, false});
    }
    if (run.damaged) {
        refuse({}, false, faults);
        faults.insert(faults.end(), {possible(non_finite), possible(overflow)});
    }
}

const char* by_ode_progress(const Call& call, const Outcome& outcome) {
    const auto problem = problem_of(call);
    const Trace& trace = outcome.trace;
    if (const char* broken = to_callbacks(call, trace, problem.start_time, problem.end_time)) {
        return broken;
    }
    // A call that has evaluated nothing may have been refused.
    const bool has_begun = call.model ? outcome.after["progress"].bytes != call["progress"].bytes
                                      : trace.evaluations() != 0;
    if (call["progress"].null || (outcome.status != ok && !has_begun)) {
        return nullptr;
    }
    const auto progress = outcome.after.get<Progress>("progress");
    const std::size_t width = 1 + problem.state_count;
    const auto shown = std::span(trace.steps).last(std::min(width, trace.steps.size()));
    const char* broken = first_broken(
        {{(progress.phase == MATH_ENGINE_ODE_PHASE_FINISHED) == (outcome.status == ok) &&
              progress.phase <= MATH_ENGINE_ODE_PHASE_FINISHED && progress.reserved0 == 0,
          "the phase is wrong"},
         {shown.empty() ||
              (shown[0] == progress.time &&
               starts_with(outcome.after["workspace"].bytes, std::as_bytes(shown.subspan(1)))),
          "the time and the workspace's first doubles are not the last step that was shown"}});
    return broken != nullptr ? broken
                             : by_outputs(call, outcome, progress.time, progress.sample_count,
                                          progress.event_count, progress.dense_count);
}

const char* by_ode_solution(const Call& call, const Outcome& outcome) {
    const auto problem = problem_of(call);
    const Trace& trace = outcome.trace;
    const Bytes& state = outcome.after["out_state"].bytes;
    const bool avoidable =
        ode_method_of(call).evaluations == 0 && (call.resumes || trace.first_poisoned != 1);
    const char* broken = first_broken(
        {{!trace.stop_poisoned && (trace.first_poisoned == 0 || avoidable),
          "a callback's value that is not finite went unnoticed"},
         {problem.start_time != problem.end_time ||
              ((call["initial"].null || state == call["initial"].bytes) &&
               trace.calls == decltype(trace.calls){}),
          "an interval of no length does more than copy the state"},
         {call["progress"].null || starts_with(outcome.after["workspace"].bytes, state),
          "the workspace does not start with the final state"}});
    broken = broken != nullptr ? broken : by_ode_progress(call, outcome);
    return broken != nullptr || call["out_result"].null ? broken : by_result(call, outcome);
}

Call evaluation_of(const Outcome& solved) {
    const auto problem = problem_of(solved.after);
    const auto progress = solved.after.get<Progress>("progress");
    Call call = *calls_of(dense_evaluation).front();
    call.largest_argument = solved.after.largest_argument;
    call["dense"].bytes = solved.after["dense"].bytes;
    call.set_word("dense_count", progress.dense_count);
    call.set_word("state_count", problem.state_count);
    call.set("time", {problem.start_time});
    call.kept_run = {problem.state_count, progress.dense_count,
                     std::min(problem.start_time, progress.time),
                     std::max(problem.start_time, progress.time)};
    return call;
}

Call with_dense_output(const Engine& engine, Call evaluation) {
    const Call whole =
        evaluation_of(Staging(*calls_of(ode_solve).front(), Edge::end).run(engine, false));
    const std::vector<Word> damage = elements_of<Word>(evaluation["dense"]);
    Bytes& dense = evaluation["dense"].bytes = whole["dense"].bytes;
    KeptRun run = whole.kept_run.value();
    for (std::size_t i = 0; i < damage.size(); ++i) {
        if (damage[i] != 0) {
            write(dense, i * sizeof(Word), any_real, damage[i]);
            run.damaged = true;
        }
    }
    evaluation.kept_run = run;
    return evaluation;
}

} // namespace verify::contract
