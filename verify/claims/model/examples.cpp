#include "verify/claims/model/examples.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace verify::model {
namespace {

/// Short enough that RK4's own error is below the tightest tolerance, and in no ratio to the times
/// of the examples. A step across a kink would err by its square.
constexpr double fixed_step = 0.00071;

class Trial {
  public:
    Trial(const Example& example, const Run& run, Findings& findings)
        : example_(example), run_(run), findings_(findings) {}

    void compare_state(std::span<const double> expected) const {
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const double start = run_.start.empty() ? 0 : std::abs(run_.start[i]);
            compare(run_.reached.state.at(i), expected[i], 1 + start, "the final state");
        }
    }

    void compare_events(const std::vector<double>& times) const {
        if (findings_.holds("right", run_.firings.size() == times.size(), "the count of events")) {
            for (std::size_t i = 0; i < times.size(); ++i) {
                compare(run_.firings[i].time, times[i], duration(), "an event's time");
            }
        }
    }

    void compare_switches() const {
        for (const double time : example_.switches) {
            const auto nearest = std::ranges::min_element(
                run_.steps, {}, [&](const ode::Moment& it) { return std::abs(it.time - time); });
            compare(run_.steps.empty() ? NAN : nearest->time, time, duration(),
                    "the end of a step at a switch");
        }
    }

  private:
    double duration() const { return std::abs(run_.end_time - run_.start_time); }

    /// Each step may use up its tolerance. RK4 is allowed as much as one such step.
    void compare(double value, double expected, double unit, const char* what) const {
        const double steps = run_.options.method == MATH_ENGINE_ODE_RK4_F64
                                 ? 1
                                 : static_cast<double>(run_.result.accepted_step_count);
        const double limit = std::max(4.0, example_.gain) * std::max(steps, 1.0) *
                             run_.context.relative_tolerance * (unit + std::abs(expected));
        if (!findings_.within("right", std::abs(value - expected), limit, what) &&
            findings_.explaining()) {
            findings_.note(fmt::format("{} is {}, not {}", what, value, expected));
        }
    }

    const Example& example_;
    const Run& run_;
    Findings& findings_;
};

bool ends_as(Ending ending, Run& run, Findings& findings) {
    const math_engine_status_t status = run.solve();
    if (findings.explaining()) {
        findings.note(fmt::format("At {}: status {} at time {}, after {} steps and {} events",
                                  run.context.relative_tolerance, status, run.reached.time,
                                  run.result.accepted_step_count, run.firings.size()));
    }
    switch (ending) {
    case Ending::solved_or_refused:
        return status == abi::ok;
    case Ending::slides:
        return findings.holds("right", status == MATH_ENGINE_STATUS_EVENTS_ACCUMULATE,
                              "the status");
    case Ending::refused:
        findings.holds("right", status != abi::ok, "the status");
        return false;
    default:
        return findings.holds("right", status == abi::ok, "the status");
    }
}

void judge_run(const Example& example, Run run, Findings& findings) {
    run.keeps_steps = !example.switches.empty();
    run.context.max_evaluations = 300'000;
    for (const char* name : example.by) {
        run.differentiate_by(name);
    }
    if (!ends_as(example.ending, run, findings)) {
        return;
    }
    const Trial trial(example, run, findings);
    trial.compare_state(example.end);
    trial.compare_events(example.events);
    trial.compare_switches();
    findings.result_bytes(run.reached.state.data(), run.width() * sizeof(double));
    if (example.ending != Ending::reversible) {
        return;
    }
    const std::vector<double> start = run.initial().values;
    run.start = example.end;
    std::swap(run.start_time, run.end_time);
    if (ends_as(Ending::solved, run, findings)) {
        trial.compare_state(start);
        trial.compare_events({example.events.rbegin(), example.events.rend()});
        trial.compare_switches();
    }
}

} // namespace

void judge_example(const Example& example, const Method& method, const Engine& engine,
                   Findings& findings) {
    findings.note(example.text);
    const Compiled model(engine, example.text);
    if (!findings.holds("right", model.ok(), "compiling")) {
        findings.note(model.error());
        return;
    }
    if (method.number != MATH_ENGINE_ODE_RK4_F64) {
        judge_run(example, Run(model, method.number, 1e-6), findings);
        judge_run(example, Run(model, method.number, 1e-9), findings);
    }
    const bool is_first_order = example.is_abrupt && method.number == MATH_ENGINE_ODE_RK4_F64;
    judge_run(example,
              Run(model, method.number, is_first_order ? fixed_step / 4 : 1e-12, fixed_step),
              findings);
}

void add_topic(std::vector<Study>& studies, const Topic& topic) {
    const std::uint64_t count = topic.examples.size();
    for (const Method& method : topic.methods) {
        studies.push_back(
            {.id = fmt::format("model.{}.{}", method.id, topic.id),
             .subject = fmt::format("Models: {}", method.name),
             .claims = {{.id = "right", .sentence = topic.sentence, .tier = topic.tier}},
             .cases = {count, count, count},
             .judge =
                 [=](const Engine& engine, const Input& in, Findings& findings) {
                     judge_example(topic.examples.at(static_cast<std::size_t>(in[0])), method,
                                   engine, findings);
                 },
             .since = since});
    }
}

} // namespace verify::model
