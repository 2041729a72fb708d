#include "verify/study/trials.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>
#include <optional>

#include <fmt/format.h>

#include "verify/oracles/model/run.hpp"
#include "verify/runner/worker.hpp"

namespace verify::model_study {
namespace {

constexpr int loosest_digits = 3;
constexpr int tightest_digits = 15;
constexpr int most_halvings = 19;

// In seconds of processor time.
constexpr double longest_run = 1;
constexpr double longest_ladder = 2;
constexpr double hang = 10;

double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// The double that a user gets by typing it.
double decimal(const std::string& digits) {
    return std::strtod(digits.c_str(), nullptr);
}

void set_cause(Trial& trial, std::string_view cause) {
    cause.copy(trial.cause.data(), trial.cause.size() - 1);
}

/// Cancels a run that takes too long. Reading the clock costs more than a step, so it is rare.
struct Deadline {
    double seconds = processor_seconds() + longest_run;
    std::uint64_t calls = 0;

    static std::int32_t has_passed(void* data) {
        Deadline& self = *static_cast<Deadline*>(data);
        return ++self.calls % 256 == 0 && processor_seconds() > self.seconds ? 1 : 0;
    }
};

Path path_of(const model::Run& run, std::size_t event_count) {
    const auto exactly = [](const std::vector<double>& state) {
        std::vector<Wide> wide(state.size());
        std::ranges::transform(state, wide.begin(), [](double x) { return Wide{x}; });
        return wide;
    };
    Path path{.end_time = {run.reached.time}, .end_state = exactly(run.reached.state)};
    std::ranges::transform(run.samples, std::back_inserter(path.samples), exactly);
    path.event_times.resize(event_count);
    for (const ode::Firing& firing : run.firings) {
        path.event_times.at(firing.index).push_back({firing.time});
    }
    return path;
}

/// Without the samples, which can cost more than the steps: the best of three batches of runs.
double seconds_of(model::Run run, double first_seconds) {
    constexpr double batch_seconds = 1e-3;
    run.sample_times.clear();
    run.context.cancel = nullptr;
    double best = first_seconds;
    for (int batch = 0; batch < 3 && best < 50 * batch_seconds; ++batch) {
        const int count = 1 + static_cast<int>(batch_seconds / std::max(best, 1e-6));
        const double start = processor_seconds();
        for (int i = 0; i < count; ++i) {
            run.solve();
        }
        best = std::min(best, (processor_seconds() - start) / count);
    }
    return best;
}

/// The worker's side.
class Bench {
  public:
    Bench(const Method& method, const Task& task, const Truth& truth)
        : method_(method), task_(task), truth_(truth), engine_(task.engine_path),
          compiled_(engine_, task.text) {}

    Trial perform(Trial trial) {
        model::Run run = prepare(trial);
        Deadline deadline;
        run.context.cancel = Deadline::has_passed;
        run.context.cancel_user_data = &deadline;
        const double start = processor_seconds();
        const math_engine_status_t status = run.solve();
        trial.seconds = processor_seconds() - start;
        trial.reached = run.reached.time;
        if (status == MATH_ENGINE_STATUS_UNSUPPORTED) {
            trial.ending = Trial::Ending::unsupported;
            set_cause(trial, "does not apply");
        } else if (status == MATH_ENGINE_STATUS_CANCELLED) {
            trial.ending = Trial::Ending::out_of_time;
            set_cause(trial, fmt::format("ended after {} s, at t = {:.6g}", longest_run,
                                         run.reached.time));
        } else if (status != MATH_ENGINE_STATUS_OK) {
            trial.ending = Trial::Ending::gave_up;
            set_cause(trial, fmt::format("{} at t = {:.6g}",
                                         ENGINE_FUNCTION(engine_, math_engine_status_name)(status),
                                         run.reached.time));
        } else {
            measure(run, trial);
        }
        return trial;
    }

  private:
    model::Run prepare(const Trial& trial) const {
        model::Run run(compiled_, method_.number, trial.tolerance, trial.step);
        for (const auto& [name, digits] : task_.settings) {
            run.set(name, decimal(digits));
        }
        run.start_time = truth_.start;
        run.end_time = truth_.end;
        run.sample_times = truth_.checkpoints;
        run.context.max_evaluations = UINT64_MAX;
        if (trial.step > 0) {
            run.hold_step(trial.step);
        }
        run.context.absolute_tolerance = trial.absolute_tolerance;
        return run;
    }

    void measure(const model::Run& run, Trial& trial) {
        Path path = path_of(run, truth_.events.size());
        trial.ending = Trial::Ending::finished;
        trial.steps = run.result.accepted_step_count;
        trial.evaluations = run.result.evaluation_count;
        trial.events = path.event_count();
        trial.seconds = seconds_of(run, trial.seconds);
        trial.deviation = truth_.deviation(path, truth_.path);
        trial.change.fill(HUGE_VAL);
        if (previous_) {
            trial.change = truth_.deviation(*previous_, path).growth;
        }
        previous_ = std::move(path);
    }

    const Method& method_;
    const Task& task_;
    const Truth& truth_;
    Engine engine_;
    model::Compiled compiled_;
    std::optional<Path> previous_;
};

Trial at_tolerance(int digits, int size_exponent) {
    return {.tolerance = decimal(fmt::format("1e{}", -digits)),
            .absolute_tolerance = decimal(fmt::format("1e{}", size_exponent - digits))};
}

/// Powers of ten for the size below which a state's error counts as absolute: from the smallest
/// scale down to the least that any state ever is.
std::vector<int> size_exponents(const Truth& truth) {
    const auto exponent_of = [](double size) {
        return std::max(-290, static_cast<int>(std::floor(std::log10(size))));
    };
    const int top = exponent_of(std::ranges::min(truth.scales));
    int bottom = top;
    for (const std::vector<Wide>& state : truth.path.samples) {
        for (const Wide& x : state) {
            bottom = x.nearest == 0 ? bottom : std::min(bottom, exponent_of(std::abs(x.nearest)));
        }
    }
    std::vector<int> exponents{top};
    for (int drop = 2; exponents.back() > bottom; drop *= 2) {
        exponents.push_back(std::max(bottom, top - drop));
    }
    return exponents;
}

std::vector<Trial> halved_steps(const Truth& truth) {
    constexpr double never_rejects = 0x1p1000;
    const double longest = decimal(fmt::format("{:.0e}", truth.length() / 2));
    std::vector<Trial> ladder;
    for (int halvings = 0; halvings <= most_halvings; ++halvings) {
        ladder.push_back(
            {.absolute_tolerance = never_rejects, .step = std::ldexp(longest, -halvings)});
    }
    return ladder;
}

/// Shorter steps would show nothing more, or take too long.
bool ends_halving(const std::vector<Trial>& done, const Truth& truth) {
    const Trial& last = done.back();
    return last.step > 0 && last.finished() && done.size() >= 4 &&
           (last.error() <= truth.rounding_floor(last.steps) || 2 * last.seconds > longest_run);
}

std::vector<Trial> climb(const std::vector<Trial>& ladder, const Method& method, const Task& task,
                         const Truth& truth) {
    std::optional<Bench> bench;
    Worker worker(
        [&](std::uint64_t rung, Heartbeat&) {
            const Trial trial =
                (bench ? *bench : bench.emplace(method, task, truth)).perform(ladder[rung]);
            return std::string(reinterpret_cast<const char*>(&trial), sizeof trial);
        },
        hang);
    std::vector<Trial> done;
    for (double spent = 0; done.size() < ladder.size() && spent < longest_ladder;
         spent += worker.job_seconds()) {
        const Outcome outcome = worker.run(done.size());
        Trial& trial = done.emplace_back(ladder[done.size()]);
        if (!outcome.completed || outcome.text.size() != sizeof trial) {
            set_cause(trial, outcome.text);
            break;
        }
        std::memcpy(&trial, outcome.text.data(), sizeof trial);
        if (trial.ending == Trial::Ending::unsupported || ends_halving(done, truth)) {
            break;
        }
    }
    return done;
}

/// `solve` takes one absolute tolerance for all states. It must be small beside a state that is
/// small and grows later, but a needlessly small one costs steps. So a few are tried, and the
/// loosest is taken that comes within a factor of 10 of the best.
std::vector<Trial> tolerances(const Method& method, const Task& task, const Truth& truth) {
    constexpr int pilot_digits = 10;
    const std::vector<int> exponents = size_exponents(truth);
    std::vector<Trial> pilots;
    pilots.reserve(exponents.size());
    for (const int exponent : exponents) {
        pilots.push_back(at_tolerance(pilot_digits, exponent));
    }
    std::vector<double> errors;
    for (const Trial& pilot : climb(pilots, method, task, truth)) {
        errors.push_back(pilot.finished() ? std::max(pilot.error(), pilot.tolerance) : HUGE_VAL);
    }
    const double enough = 10 * std::ranges::min(errors);
    std::size_t chosen = 0;
    while (errors[chosen] > enough) {
        ++chosen;
    }
    std::vector<Trial> ladder;
    for (int digits = loosest_digits; digits <= tightest_digits; ++digits) {
        ladder.push_back(at_tolerance(digits, exponents[chosen]));
    }
    return ladder;
}

} // namespace

std::string disagreement(const Task& task, const Truth& truth) {
    const auto compile = [&]() -> std::string {
        const Engine engine(task.engine_path);
        const model::Compiled compiled(engine, task.text);
        if (!compiled.ok()) {
            return "the engine refuses the file: " + compiled.error();
        }
        if (compiled.info.state_count != truth.states.size() ||
            compiled.info.event_count != truth.events.size()) {
            return fmt::format("the engine finds {} states and {} events, the reference {} and {}",
                               compiled.info.state_count, compiled.info.event_count,
                               truth.states.size(), truth.events.size());
        }
        return "";
    };
    return isolated(compile, hang).text;
}

Trials try_method(const Method& method, const Task& task, const Truth& truth) {
    Trials trials{&method};
    if (method.adaptive) {
        trials.by_tolerance = climb(tolerances(method, task, truth), method, task, truth);
    }
    if (method.order > 0) {
        trials.by_step = climb(halved_steps(truth), method, task, truth);
    }
    return trials;
}

} // namespace verify::model_study
