#include "verify/oracles/ode/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace verify::ode {

Study study_of(const Method& method, const std::string& topic, Study study, const Judge& judge) {
    study.id = std::string("ode.") + method.id + "." + topic;
    study.subject = method.subject();
    study.since = {1, 1};
    study.claims.push_back({"status", "A valid problem is solved, forward and backward."});
    study.cases = {2 * study.cases.quick, 2 * study.cases.standard, 2 * study.cases.deep};
    if (!study.draw) {
        study.fields = {"case"};
    }
    study.fields.emplace_back("direction");
    study.draw = [draw = study.draw](Random& random, std::uint64_t index) {
        const std::uint64_t pair = index / 2;
        Input input = draw ? draw(random, pair) : Input{static_cast<double>(pair)};
        input.push_back(index % 2 == 0 ? 1 : -1);
        return input;
    };
    study.judge = [&method, judge](const Engine& engine, const Input& in, Findings& findings) {
        judge({engine, method, in.back() < 0 ? -1.0 : 1.0}, {in.begin(), in.end() - 1}, findings);
    };
    return study;
}

void add_for(std::span<const Method> chosen, std::vector<Study>& studies, const std::string& topic,
             const Study& study, const Judge& judge) {
    for (const Method& method : chosen) {
        studies.push_back(study_of(method, topic, study, judge));
    }
}

/// A run as the engine sees it, through the mirror.
struct Run::Call {
    struct Watch {
        const Event& event;
        double mirror;
    };

    explicit Call(Run& owner) : run(owner) {
        problem.rate = rate;
        problem.user_data = this;
        problem.state_count = count;
        problem.start_time = mirror * run.start_time;
        problem.end_time = mirror * run.end_time;
        std::ranges::sort(breakpoints);
        problem.breakpoints = breakpoints.data();
        problem.breakpoint_count = breakpoints.size();
        watches.reserve(run.events.size());
        for (const Event& event : run.events) {
            watches.push_back({event, mirror});
            auto& added = events.emplace_back(abi::versioned<math_engine_ode_event_f64_t>());
            added.direction = mirrored(event.direction);
            added.flags = event.terminal ? std::uint32_t{MATH_ENGINE_ODE_EVENT_TERMINAL} : 0;
            added.function = function;
            added.action = event.action ? action : nullptr;
            added.user_data = &watches.back();
            added.surface_tolerance = event.surface_tolerance;
        }
        problem.events = events.data();
        problem.event_count = events.size();

        outputs.sample_times = sample_times.data();
        outputs.sample_count = sample_times.size();
        outputs.samples = samples.data();
        outputs.global_error = run.estimates_error ? run.global_error.data() : nullptr;
        outputs.on_step = run.keeps_steps ? on_step : nullptr;
        outputs.user_data = this;
    }

    std::vector<double> mirrored(std::vector<double> times) const {
        for (double& time : times) {
            time *= mirror;
        }
        return times;
    }

    std::uint32_t mirrored(std::uint32_t direction) const {
        constexpr std::uint32_t either = MATH_ENGINE_EVENT_EITHER;
        return mirror > 0 || direction == either ? direction : either - direction;
    }

    void make_room(std::size_t capacity) {
        if (!events.empty()) {
            records.resize(capacity);
            event_states.resize(capacity * count);
            outputs.event_records = records.data();
            outputs.event_states = event_states.data();
            outputs.event_capacity = capacity;
        }
        if (run.keeps_dense) {
            ENGINE_FUNCTION(run.solver_.engine, math_engine_ode_dense_count_f64)
            (&problem, &run.options, capacity, &outputs.dense_capacity);
            run.dense_.resize(outputs.dense_capacity);
            outputs.dense = run.dense_.data();
        }
    }

    std::vector<double> row(const std::vector<double>& states, std::size_t index) const {
        const State state = State(states).subspan(index * count, count);
        return {state.begin(), state.end()};
    }

    static math_engine_status_t rate(double time, const double* state, std::size_t n, void* data,
                                     double* out) {
        const Call& call = *static_cast<const Call*>(data);
        call.run.rate(call.mirror * time, {state, n}, {out, n});
        for (double& component : std::span(out, n)) {
            component *= call.mirror;
        }
        return MATH_ENGINE_STATUS_OK;
    }

    static math_engine_status_t function(double time, const double* state, std::size_t n,
                                         void* data, double* out) {
        const Watch& watch = *static_cast<const Watch*>(data);
        *out = watch.event.function(watch.mirror * time, {state, n});
        return MATH_ENGINE_STATUS_OK;
    }

    static math_engine_status_t action(double /*time*/, double* state, std::size_t n, void* data) {
        static_cast<const Watch*>(data)->event.action({state, n});
        return MATH_ENGINE_STATUS_OK;
    }

    static math_engine_status_t on_step(double time, const double* state, std::size_t n,
                                        void* data) {
        const Call& call = *static_cast<const Call*>(data);
        call.run.steps.push_back({call.mirror * time, {state, state + n}});
        return MATH_ENGINE_STATUS_OK;
    }

    Run& run;
    const double mirror = run.solver_.mirror;
    const std::size_t count = run.start.size();
    std::vector<double> breakpoints = mirrored(run.breakpoints);
    std::vector<double> sample_times = mirrored(run.sample_times);
    std::vector<double> samples = std::vector<double>(count * sample_times.size(), NAN);
    std::vector<Watch> watches;
    std::vector<math_engine_ode_event_f64_t> events;
    std::vector<math_engine_event_record_f64_t> records;
    std::vector<double> event_states;
    math_engine_ode_problem_f64_t problem = abi::versioned<decltype(problem)>();
    math_engine_ode_outputs_f64_t outputs = abi::versioned<decltype(outputs)>();
};

Run::Run(const Solver& solver, Rate<double> f, std::vector<double> initial, double end,
         double tolerance, double fixed_step)
    : rate(std::move(f)), start(std::move(initial)), end_time(end), solver_(solver) {
    context.absolute_tolerance = tolerance;
    context.relative_tolerance = tolerance;
    context.max_evaluations = 10'000'000;
    options.method = solver.method.number;
    options.fixed_step = fixed_step;
}

void Run::hold_step(double length) {
    context.absolute_tolerance = 0x1p100;
    options.first_step = length;
    options.longest_step = length;
    options.fixed_step = length;
}

math_engine_status_t Run::solve() {
    constexpr std::size_t most_records = 1U << 16;
    steps.clear();
    firings.clear();
    samples.clear();
    global_error.assign(start.size(), NAN);
    reached.state.assign(start.size(), NAN);
    Call call(*this);
    std::vector<double> workspace(MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(start.size(), events.size()),
                                  NAN);
    auto progress = abi::versioned<math_engine_ode_progress_f64_t>();
    math_engine_status_t status = MATH_ENGINE_STATUS_OUTPUT_FULL;
    for (std::size_t room = 64; status == MATH_ENGINE_STATUS_OUTPUT_FULL && room <= most_records;
         room *= 4) {
        call.make_room(room);
        status = ENGINE_FUNCTION(solver_.engine, math_engine_ode_solve_f64)(
            &call.problem, start.data(), &options, &context, workspace.data(), workspace.size(),
            &progress, &call.outputs, reached.state.data(), &result);
    }

    reached.time = call.mirror * result.end_time;
    if (status != MATH_ENGINE_STATUS_OK) {
        reached = {call.mirror * progress.time, call.row(workspace, 0)};
    }
    dense_.resize(std::min(dense_.size(), progress.dense_count));
    for (std::size_t i = 0; i < std::min(progress.sample_count, sample_times.size()); ++i) {
        samples.push_back(call.row(call.samples, i));
    }
    for (std::size_t i = 0; i < progress.event_count && i < call.records.size(); ++i) {
        const auto& record = call.records[i];
        firings.push_back({{call.mirror * record.time, call.row(call.event_states, i)},
                           record.index,
                           call.mirrored(record.direction)});
    }
    return status;
}

bool Run::succeeds(Findings& findings, std::string_view what) {
    const math_engine_status_t status = solve();
    if (status != MATH_ENGINE_STATUS_OK && findings.explaining()) {
        findings.note(fmt::format("{}: status {} at time {}", what, status, reached.time));
    }
    return findings.holds("status", status == MATH_ENGINE_STATUS_OK, what);
}

std::vector<double> Run::dense_at(double time) const {
    std::vector<double> state(start.size(), NAN);
    ENGINE_FUNCTION(solver_.engine, math_engine_ode_dense_evaluate_f64)
    (dense_.data(), dense_.size(), solver_.mirror * time, state.size(), state.data());
    return state;
}

} // namespace verify::ode
