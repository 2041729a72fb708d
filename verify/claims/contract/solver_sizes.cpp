// The general solver at many counts of states and events, in exactly the workspace that it asks
// for.
#include "verify/oracles/contract/guarded.hpp"
#include "verify/oracles/contract/ode.hpp"
#include "verify/oracles/pooled.hpp"

#include <cstring>
#include <deque>

namespace verify::contract::solver_sizes_claims {
namespace {

enum Field { method, states, events, edge };

Input draw(Random& random, std::uint64_t index) {
    const auto up_to = [&](int bits) {
        return static_cast<double>(random.below(Word{2} << random.integer(0, bits - 1)));
    };
    const bool many_events = index % 8 == 7;
    return {static_cast<double>(1 + index % 3), 1 + up_to(many_events ? 3 : 12),
            many_events ? 1000 + up_to(10) : up_to(4), static_cast<double>(random.below(2))};
}

/// Arrays that each touch a guard page.
class Arrays {
  public:
    explicit Arrays(Edge side) : side_(side) {}

    template <class T>
    std::span<T> make(std::size_t count) {
        const std::size_t size = count * sizeof(T);
        std::byte* start =
            pages_.emplace_back(size / GuardedPages::capacity + 1).against(side_, size);
        std::memset(start, 0xff, size);
        return {reinterpret_cast<T*>(start), count};
    }

  private:
    Edge side_;
    std::deque<GuardedPages> pages_;
};

/// State i is (i + 1) (1 + t^2), which every method and its dense output give to rounding.
Status rate(double time, const double* /*state*/, std::size_t count, void* /*user_data*/,
            double* out_rate) {
    for (std::size_t i = 0; i < count; ++i) {
        out_rate[i] = 2 * time * static_cast<double>(i + 1);
    }
    return ok;
}

double error_of(std::span<const double> state, double time) {
    double error = 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
        const double own = std::abs(state[i] / static_cast<double>(i + 1) - (1 + time * time));
        error = own <= error || std::isnan(error) ? error : own;
    }
    return error;
}

/// Event calls since cancel was last asked.
struct Patience {
    Word calls = 0, most = 0;
};

/// The events fire at four times, the later indices first.
struct Alarm {
    double time;
    Patience* patience;

    static Status value(double /*time*/, const double* state, std::size_t /*count*/, void* alarm,
                        double* out_value) {
        const auto& [time, patience] = *static_cast<Alarm*>(alarm);
        patience->most = std::max(patience->most, ++patience->calls);
        *out_value = state[0] - (1 + time * time);
        return ok;
    }
};

void judge_sizes(const Engine& engine, const Input& in, Findings& findings) {
    const auto state_count = static_cast<std::size_t>(in[states]);
    const auto event_count = static_cast<std::size_t>(in[events]);
    Arrays arrays(in[edge] == 0 ? Edge::start : Edge::end);
    Patience patience;
    std::vector<Alarm> alarms(event_count);
    const auto all_events = arrays.make<math_engine_ode_event_f64_t>(event_count);
    for (std::size_t i = 0; i < event_count; ++i) {
        const std::size_t quarter = 4 * i / event_count;
        alarms[i] = {0.9 - 0.2 * static_cast<double>(quarter), &patience};
        all_events[i] = versioned<math_engine_ode_event_f64_t>();
        all_events[i].direction = MATH_ENGINE_EVENT_RISING;
        all_events[i].function = Alarm::value;
        all_events[i].user_data = &alarms[i];
    }
    auto problem = versioned<OdeProblem>();
    problem.rate = rate;
    problem.state_count = state_count;
    problem.end_time = 1;
    problem.events = all_events.data();
    problem.event_count = event_count;
    auto options = versioned<OdeOptions>();
    options.method = static_cast<std::uint32_t>(in[method]);
    options.first_step = options.longest_step = options.fixed_step = 0.5;
    Context context = default_context(MATH_ENGINE_MODE_PC_PRECISION);
    context.cancel_user_data = &patience;
    context.cancel = [](void* asked) -> std::int32_t {
        static_cast<Patience*>(asked)->calls = 0;
        return 0;
    };

    std::size_t needed = 0;
    std::size_t dense_count = 0;
    if (!findings.holds("status", ENGINE_FUNCTION(engine, math_engine_ode_workspace_count_f64)(
                                      &problem, &options, &needed) == ok &&
                                      ENGINE_FUNCTION(engine, math_engine_ode_dense_count_f64)(
                                          &problem, &options, 8, &dense_count) == ok) ||
        !findings.holds("macro",
                        needed <= MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(state_count, event_count))) {
        return;
    }
    const auto workspace = arrays.make<double>(needed);
    const auto state = arrays.make<double>(state_count);
    const auto sample = arrays.make<double>(state_count);
    const auto error = arrays.make<double>(state_count);
    const auto records = arrays.make<EventRecord>(event_count);
    const auto event_states = arrays.make<double>(event_count * state_count);
    for (std::size_t i = 0; i < state_count; ++i) {
        state[i] = static_cast<double>(i + 1);
    }
    const double sample_time = 0.625;
    auto outputs = versioned<math_engine_ode_outputs_f64_t>();
    outputs.sample_times = &sample_time;
    outputs.sample_count = 1;
    outputs.samples = sample.data();
    outputs.event_records = records.data();
    outputs.event_states = event_states.data();
    outputs.event_capacity = event_count;
    outputs.dense = arrays.make<double>(dense_count).data();
    outputs.dense_capacity = dense_count;
    outputs.global_error = error.data();
    auto result = versioned<OdeResult>();
    const auto solve = [&](std::size_t workspace_count) {
        return ENGINE_FUNCTION(engine, math_engine_ode_solve_f64)(
            &problem, state.data(), &options, &context, workspace.data(), workspace_count, nullptr,
            &outputs, state.data(), &result);
    };
    findings.holds("too_small", solve(needed - 1) == MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL);
    if (!findings.holds("status", solve(needed) == ok && result.event_count == event_count)) {
        return;
    }

    constexpr double rounding = 1e-13;
    findings.within("right", error_of(state, 1), rounding, "the final state");
    findings.within("right", error_of(sample, sample_time), rounding, "the sample");
    findings.within("right", std::ranges::max(error), rounding * in[states], "the global error");
    findings.holds("status",
                   ENGINE_FUNCTION(engine, math_engine_ode_dense_evaluate_f64)(
                       outputs.dense, result.dense_count, 0.25, state_count, sample.data()) == ok);
    findings.within("right", error_of(sample, 0.25), rounding, "the dense output");
    for (std::size_t i = 0; i < event_count; ++i) {
        const auto [time, index, direction] = records[i];
        findings.within("right", std::abs(time - alarms.at(index).time), rounding, "an event");
        findings.within("right", error_of(event_states.subspan(i * state_count, state_count), time),
                        rounding, "the state at an event");
        findings.holds("right",
                       i == 0 || std::pair(records[i - 1].time, records[i - 1].index) <
                                     std::pair(time, index),
                       "the order of the events");
    }
    findings.within("cancel", static_cast<double>(patience.most), 1024 + 24 * in[events]);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "contract.solver.sizes",
         .subject = "Corner cases",
         .claims = {{"macro", "The header's macro gives at least the workspace that a run needs."},
                    {"too_small", "One double less is WORKSPACE_TOO_SMALL."},
                    {"status", "A run succeeds in place, with each array of just the length that "
                               "it needs and against a guard page."},
                    {"right", "With thousands of states or events, each output of a quadratic is "
                              "right to rounding, and tied events are listed by index."},
                    engine_claim("cancel", "Cancel is asked within 1,024 calls of event functions, "
                                           "besides the 24 or fewer of each that set it up.")},
         .cases = {24, 120, 3'000},
         .fields = {"method", "states", "events", "edge"},
         .draw = draw,
         .judge = judge_sizes,
         .since = {1, 1}});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::solver_sizes_claims
