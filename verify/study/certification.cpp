#include "verify/study/certification.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>

#include <fmt/format.h>

#include "verify/oracles/model/certificate.hpp"
#include "verify/runner/worker.hpp"

namespace verify::model_study {
namespace {

/// A step cannot be cancelled, and its cost grows as the cube of the states.
constexpr std::size_t most_certified_states = 300;

// In seconds of processor time.
constexpr std::clock_t longest_certification = 3;
constexpr double certification_hangs = 30;

void set_text(Certification::Text& text, std::string_view words) {
    words.copy(text.data(), text.size() - 1);
}

Certification without_run(Extent extent, std::string_view cause) {
    Certification found{.extent = extent};
    set_text(found.cause, cause);
    return found;
}

/// Holds what a certificate says against the true solution.
class Examiner {
  public:
    Examiner(const Truth& truth, Certification& found) : truth_(truth), found_(found) {}

    void examine(const model::Certificate& certificate) {
        const Path& path = truth_.path;
        const bool whole = certificate.status == abi::ok;
        for (std::size_t k = 0; k < std::min(certificate.samples.size(), path.samples.size());
             ++k) {
            read(certificate.samples[k], {truth_.checkpoints[k]}, path.samples[k]);
        }
        examine_events(certificate.events, whole);
        if (whole) {
            read(certificate.last, path.end_time, path.end_state);
        }
    }

  private:
    void read(const model::CertifiedRow& row, Wide time, const std::vector<Wide>& state) {
        auto reading =
            found_.count == 0 ? Certification::Reading{} : found_.readings[found_.count - 1];
        reading.time = time.nearest;
        hold_time("the time", row.at(0), time);
        for (std::size_t i = 0; i < state.size(); ++i) {
            const model::Enclosure& enclosure = row.at(1 + i);
            const double size = std::max(truth_.unit, std::abs(state[i].nearest));
            hold(truth_.states[i], time, enclosure, state[i], size);
            const auto raise = [&](double& largest, double value) {
                largest = std::max(largest, std::abs(value) / truth_.scales[i]);
            };
            raise(reading.radius, enclosure.radius);
            raise(reading.fine_radius, enclosure.fine_radius);
            raise(reading.error, state[i].error_of(enclosure.value));
        }
        found_.readings[found_.count++] = reading;
    }

    void examine_events(const std::vector<model::CertifiedEvent>& events, bool whole) {
        std::vector<std::size_t> seen(truth_.events.size());
        for (const auto& [index, row] : events) {
            const std::vector<Wide>& times = truth_.path.event_times.at(index);
            const std::string& name = truth_.events[index].name;
            if (seen[index] < times.size()) {
                hold_time("the time of " + name, row.at(0), times[seen[index]++]);
            } else {
                contradict(
                    fmt::format("the event {} at t = {} does not happen", name, row.at(0).value));
            }
        }
        for (std::size_t i = 0; whole && i < seen.size(); ++i) {
            // One that rounds to the end may lie past it.
            const std::vector<Wide>& times = truth_.path.event_times[i];
            if (seen[i] < times.size() && times[seen[i]].nearest != truth_.end) {
                contradict(fmt::format("the event {} at t = {} is missing", truth_.events[i].name,
                                       times[seen[i]].nearest));
            }
        }
    }

    void hold_time(std::string_view what, const model::Enclosure& enclosure, Wide time) {
        hold(what, time, enclosure, time, std::max({1.0, truth_.length(), std::abs(time.nearest)}));
    }

    /// The reference's digits count from `size`. The rest of the doubt is the rounding of a Wide
    /// and of the distances.
    void hold(std::string_view what, Wide time, const model::Enclosure& enclosure, Wide exact,
              double size) {
        const double error = exact.error_of(enclosure.value);
        for (const auto& [distance, radius] :
             {std::pair(std::abs(error), enclosure.radius),
              std::pair(std::abs(error + enclosure.correction), enclosure.fine_radius)}) {
            const double doubt = truth_.accuracy * size + 0x1p-104 * std::abs(exact.nearest) +
                                 0x1p-51 * std::abs(error);
            if (!(distance <= radius + doubt)) {
                contradict(
                    fmt::format("at t = {:.6g}, {} is off by {:.3g}, with a radius of {:.3g}",
                                time.nearest, what, distance, radius));
            }
        }
    }

    void contradict(std::string_view falsehood) {
        if (!found_.is_false()) {
            set_text(found_.falsehood, falsehood);
        }
    }

    const Truth& truth_;
    Certification& found_;
};

/// The problem that the reference solved: its decimals and its start are exact, and its end and its
/// checkpoints are doubles.
model::CertifiedRun posed(const model::Compiled& compiled, const Task& task, const Truth& truth) {
    model::CertifiedRun run(compiled, MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE);
    for (const auto& [name, digits] : task.settings) {
        run.set(name, model::ball_of(*compiled.engine, digits));
    }
    run.request.start_time = {truth.start, truth.start_remainder,
                              0x1p-52 * std::abs(truth.start_remainder)};
    run.request.end_time = {truth.end, 0, 0};
    for (const double time : truth.checkpoints) {
        run.sample_times.push_back({time, 0, 0});
    }
    return run;
}

bool is_uncertain(const model::Compiled& compiled, const Task& task) {
    std::vector<model::Item> items = compiled.items;
    for (const auto& setting : task.settings) {
        items.at(compiled.find(setting.first).value()).radius = 0;
    }
    return std::ranges::any_of(items, [](const model::Item& item) { return item.radius > 0; });
}

/// The worker's side.
Certification certify(const Task& task, const Truth& truth) {
    const Engine engine(task.engine_path);
    const model::Compiled compiled(engine, task.text);
    model::CertifiedRun run = posed(compiled, task, truth);
    std::clock_t deadline = std::clock() + longest_certification * CLOCKS_PER_SEC;
    run.context.max_evaluations = UINT64_MAX;
    run.context.cancel_user_data = &deadline;
    run.context.cancel = [](void* time) -> std::int32_t {
        return std::clock() > *static_cast<std::clock_t*>(time) ? 1 : 0;
    };
    const model::Certificate certificate = run.solve();

    Certification found{.extent = Extent::whole, .reached = truth.start};
    if (certificate.status == MATH_ENGINE_STATUS_CANCELLED) {
        set_text(found.cause,
                 fmt::format("a study ends the run after {} s", longest_certification));
    } else if (certificate.status != abi::ok) {
        set_text(found.cause, ENGINE_FUNCTION(engine, math_engine_last_error_message)());
    }
    found.uncertain = is_uncertain(compiled, task);
    Examiner(truth, found).examine(certificate);

    // A run that fails within a step may have certified samples past the step's start.
    for (const double time : {certificate.last.front().value,
                              found.count > 0 ? found.readings[found.count - 1].time : NAN}) {
        if (std::abs(time - truth.start) > std::abs(found.reached - truth.start)) {
            found.reached = time;
        }
    }
    if (certificate.status != abi::ok) {
        found.extent = found.reached == truth.start ? Extent::none : Extent::part;
    }
    return found;
}

} // namespace

Certification try_certifying(const Task& task, const Truth& truth) {
    if (truth.states.size() > most_certified_states) {
        return without_run(Extent::none, fmt::format("a study certifies at most {} states",
                                                     most_certified_states));
    }
    const Outcome outcome = isolated(
        [&] {
            const Certification found = certify(task, truth);
            return std::string(reinterpret_cast<const char*>(&found), sizeof found);
        },
        certification_hangs);
    Certification found;
    if (!outcome.completed || outcome.text.size() != sizeof found) {
        return without_run(Extent::lost, outcome.text);
    }
    std::memcpy(&found, outcome.text.data(), sizeof found);
    return found;
}

} // namespace verify::model_study
