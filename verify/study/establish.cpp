#include "verify/study/establish.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "reference/ode/flow.hpp"
#include "reference/ode/point.hpp"
#include "reference/precision.hpp"
#include "verify/framework/random.hpp"
#include "verify/oracles/bits.hpp"

namespace verify::model_study {
namespace {

using reference::ode::Effort;
using reference::ode::Ending;
using reference::ode::Flow;
using reference::ode::Problem;
using reference::ode::Term;

/// Of its own scale, for each state: enough to measure the rounding of a double.
constexpr unsigned needed_digits = 17;
constexpr unsigned first_digits = 22;
constexpr unsigned most_digits = 80;

/// Where rounding alone grows past the first, methods are compared until it passes the second.
constexpr double hopeless = 1e-3;
constexpr double tolerable = 1e-7;

constexpr std::size_t most_events = 50'000;
constexpr double largest_state = 1e300;

double nearest(const Term& constant) {
    return reference::ode::value_of(constant).nearest;
}

/// A time that is easy to type, within 1% of the way short of `limit`.
double short_of(double start, double limit) {
    const double length = std::abs(limit - start) * (1 - 1e-6);
    const double unit = std::pow(10.0, std::floor(std::log10(length)) - 2);
    const double time = start + std::copysign(std::floor(length / unit) * unit, limit - start);
    const double tidy = std::strtod(fmt::format("{:.15g}", time).c_str(), nullptr);
    return !(length > 0) ? start : std::abs(tidy - start) <= length ? tidy : time;
}

/// One in each of so many equal parts. Equal distances could all fall on the zeros of a wave.
std::vector<double> checkpoints_between(double start, double end) {
    std::vector<double> times;
    for (std::size_t k = 0; k < checkpoint_count; ++k) {
        const auto part = static_cast<double>(k);
        const double within = std::fmod((part + 1) * std::numbers::phi, 1.0);
        times.push_back(std::lerp(start, end, (part + within) / checkpoint_count));
    }
    return times;
}

/// Up to the truth's end, or as far as the flow goes. Events beyond the model's own are left out.
Path path_of(Flow& flow, const Truth& truth) {
    Path path{.end_time = {truth.end}};
    for (const double time : truth.checkpoints) {
        if (auto state = flow.at(time)) {
            path.samples.push_back(std::move(*state));
        }
    }
    if (!flow.at(truth.end)) {
        path.end_time = flow.reach().time;
    }
    path.end_state = flow.at(path.end_time).value_or(std::vector<Wide>(truth.states.size(), {NAN}));
    path.event_times.resize(truth.events.size());
    for (const reference::ode::Firing& firing : flow.firings()) {
        if (firing.event < truth.events.size() &&
            std::abs(firing.time.nearest - truth.start) <= std::abs(truth.end - truth.start)) {
            path.event_times[firing.event].push_back(firing.time);
        }
    }
    return path;
}

class Surveyor {
  public:
    explicit Surveyor(const ModelFile& file) : file_(file), problem_(file.problem) {
        for (const auto& state : file.model.states()) {
            truth_.states.push_back(state.name);
        }
        for (std::size_t i = 0; i < problem_.events.size(); ++i) {
            const auto& event = problem_.events[i];
            const auto& item = file.model.events()[i];
            const bool assigns = !event.assignments.empty();
            truth_.events.push_back(
                {assigns ? fmt::format("{}, line {}", item.name, item.line) : item.name,
                 event.stops || assigns});
        }
        const Wide start = reference::ode::value_of(problem_.start_time);
        truth_.start = start.nearest;
        truth_.start_remainder = start.remainder;
        problem_.end_time = nearest(problem_.end_time);
        problem_.outputs.clear();
    }

    Truth conclusion() {
        solve(first_digits);
        resolve_small_states();
        Flow twin(rounded_problem(), {.digits = digits_ - 3, .work = 2});
        measure_rounding(twin);
        if (truth_.rounding.back() > hopeless) {
            end_before_rounding_rules(twin);
        }
        truth_.rate_noise = rate_noise();
        return truth_;
    }

  private:
    void solve(unsigned digits) {
        digits_ = digits;
        truth_.accuracy = std::pow(10.0, 1.0 - digits);
        flow_.emplace(problem_, Effort{.digits = digits});
        const reference::ode::Reach reach = flow_->finish();
        truth_.unknown = truth_.beyond_doubles = std::nullopt;
        double limit = reach.time.nearest;
        if (reach.gave_up()) {
            truth_.unknown = {limit, reach.cause()};
        }
        if (flow_->firings().size() > most_events) {
            limit = flow_->firings()[most_events].time.nearest;
            truth_.unknown = {limit, fmt::format("a study follows at most {} events", most_events)};
        }
        if (limit != truth_.start && !fits_doubles(short_of(truth_.start, limit))) {
            limit = overflow_before(limit);
            truth_.beyond_doubles = {limit, fmt::format("a state passes {:g}", largest_state)};
        }
        const auto& cut = truth_.beyond_doubles ? truth_.beyond_doubles : truth_.unknown;
        const double end = cut ? short_of(truth_.start, limit) : limit;
        if (end == truth_.start) {
            throw std::runtime_error(fmt::format(
                "{}: there is nothing to study, since at the start, t = {}, {}", file_.path, end,
                cut                               ? cut->cause
                : reach.ending == Ending::stopped ? "a stop ends the run"
                                                  : "the interval ends"));
        }
        end_at(end, !cut && reach.ending == Ending::stopped);
    }

    void end_before_rounding_rules(Flow& twin) {
        const Growth& rounding = truth_.rounding;
        const auto first_above = [&](double level) {
            return static_cast<std::size_t>(std::ranges::upper_bound(rounding, level) -
                                            rounding.begin());
        };
        const std::size_t lost = first_above(hopeless);
        const reference::ode::Reach& reach = twin.reach();
        if (!std::isinf(rounding[lost]) || !reach.gave_up()) {
            truth_.beyond_doubles = {
                truth_.time_of(lost),
                fmt::format("an error of one rounding grows to {:g}% of the solution",
                            100 * hopeless)};
        } else if (reach.ending == Ending::singular || reach.ending == Ending::accumulating ||
                   reach.ending == Ending::sliding) {
            truth_.beyond_doubles = {reach.time.nearest,
                                     "after an error of one rounding, " + reach.cause()};
        } else {
            truth_.unknown = {reach.time.nearest, reach.cause()};
        }
        if (const std::size_t k = first_above(tolerable); k > 0) {
            end_at(short_of(truth_.start, truth_.time_of(k - 1)));
            measure_rounding(twin);
        }
    }

    /// The error of the rates in 53 bits, at some of the checkpoints. One that a few roundings of
    /// the state would cause too is left out: the twin shows its effect, which a stiff model damps.
    double rate_noise() const {
        constexpr std::size_t count = 8;
        const std::vector<std::vector<Wide>>& samples = truth_.path.samples;
        Random random(2);
        double sum = 0;
        for (std::size_t k = 0; k < samples.size(); k += checkpoint_count / count) {
            const auto rates_in = [&](int bits, double roundings) {
                std::vector<Term> state;
                for (const Wide& x : samples[k]) {
                    const double nudge = roundings * unit_roundoff * random.uniform(-1, 1);
                    state.push_back(Wide{x.nearest, nudge * x.nearest}.term());
                }
                const reference::WorkingPrecision precision(bits);
                return reference::ode::values_at(problem_.rates, truth_.checkpoints[k], state);
            };
            const std::vector<Wide> exact = rates_in(256, 0);
            const std::vector<Wide> rounded = rates_in(53, 0);
            const std::array nudged{rates_in(256, 64), rates_in(256, 64)};
            double largest = 0;
            for (std::size_t i = 0; i < exact.size(); ++i) {
                const auto error_of = [&](const std::vector<Wide>& rates) {
                    return std::abs(exact[i].error_of(rates[i].nearest)) / truth_.scales[i];
                };
                const double error = error_of(rounded);
                if (std::isfinite(error) &&
                    error > std::max(error_of(nudged[0]), error_of(nudged[1]))) {
                    largest = std::max(largest, error);
                }
            }
            sum += largest;
        }
        return sum / count * truth_.length();
    }

    bool fits_doubles(double time) {
        return std::ranges::all_of(flow_->at(time).value_or(std::vector<Wide>{}),
                                   [](Wide x) { return std::abs(x.nearest) < largest_state; });
    }

    double overflow_before(double outside) {
        double inside = truth_.start;
        for (int halving = 0; halving < 50; ++halving) {
            const double middle = std::midpoint(inside, outside);
            (fits_doubles(middle) ? inside : outside) = middle;
        }
        return inside;
    }

    /// Samples the solution up to `end`. The engine has to find a stop by itself.
    void end_at(double end, bool stopped = false) {
        truth_.stopped = stopped;
        truth_.end = stopped ? nearest(problem_.end_time) : end;
        truth_.checkpoints = checkpoints_between(truth_.start, end);
        truth_.path = path_of(*flow_, truth_);

        sizes_.assign(truth_.states.size(), 0);
        const auto include = [&](const std::vector<Wide>& state) {
            for (std::size_t i = 0; i < sizes_.size(); ++i) {
                sizes_[i] = std::max(sizes_[i], std::abs(state[i].nearest));
            }
        };
        include(reference::ode::values_of(problem_.start));
        const bool starts_at_zero = std::ranges::max(sizes_) == 0;
        std::ranges::for_each(truth_.path.samples, include);
        include(truth_.path.end_state);

        // The reference counts its digits from 1, or from the largest state if that is smaller and
        // the start is not all zeros.
        truth_.unit = starts_at_zero ? 1 : std::min(1.0, std::ranges::max(sizes_));

        // A state that is zero, as far as the reference can tell, has no scale of its own.
        const double largest = std::ranges::max(sizes_) > 0 ? std::ranges::max(sizes_) : 1;
        truth_.scales = sizes_;
        for (double& scale : truth_.scales) {
            scale = scale > 0 && digits_for(scale) <= digits_ ? scale : largest;
        }
    }

    double digits_for(double size) const {
        return needed_digits + std::log10(truth_.unit) - std::log10(size);
    }

    /// What is merely the reference's own noise shrinks as the digits rise, and stays unresolved.
    void resolve_small_states() {
        double digits = 0;
        for (const double size : sizes_) {
            const double wanted = size > 0 ? digits_for(size) : 0;
            digits = wanted <= most_digits ? std::max(digits, wanted) : digits;
        }
        if (digits > digits_) {
            solve(static_cast<unsigned>(digits) + 2);
        }
    }

    /// The model as doubles hold it, with a few events that move the states by a rounding. Its
    /// start and its resting states stay as they are, since they may lie on a surface on purpose.
    Problem rounded_problem() {
        reference::model::Model model(file_.text, reference::model::Decimals::nearest_double);
        for (const Setting& setting : file_.settings) {
            model = model.with(setting.name, nearest(Term::decimal(setting.value)));
        }
        Problem problem = model.problem();
        problem.start_time = truth_.start;
        problem.end_time = truth_.end;
        problem.outputs.clear();
        Random random(1);
        for (const double share : {1.3e-6, 0.013, 0.31}) {
            const double time = std::lerp(truth_.start, truth_.path.end_time.nearest, share);
            const auto now = flow_->at(time);
            const auto later = flow_->at(std::lerp(truth_.start, time, 1.01));
            reference::ode::Event nudge{.formula = Term::time() - time};
            for (std::size_t i = 0; now && later && i < now->size(); ++i) {
                const double error = random.sign() * random.uniform(0.5, 1);
                if (!same_bits((*now)[i], (*later)[i])) {
                    const Term state = Term::component(i);
                    nudge.assignments.push_back({i, state + error * unit_roundoff * state});
                }
            }
            problem.events.push_back(nudge);
        }
        return problem;
    }

    /// The twin's error, plus what the states change by in one rounding of the time.
    void measure_rounding(Flow& twin) {
        const Path path = path_of(twin, truth_);
        const Growth errors = truth_.deviation(path, truth_.path).growth;
        const std::vector<std::vector<Wide>>& samples = truth_.path.samples;
        double variation = 1;
        for (std::size_t i = 0; i < truth_.scales.size(); ++i) {
            double sum = 0;
            for (std::size_t k = 1; k < samples.size(); ++k) {
                sum +=
                    std::abs(samples[k][i].nearest - samples[k - 1][i].nearest) / truth_.scales[i];
            }
            variation = std::max(variation, sum);
        }
        const double latest =
            std::max(std::abs(truth_.start), std::abs(truth_.path.end_time.nearest));
        const double of_time = unit_roundoff * std::max(1.0, latest / truth_.length() * variation);
        for (std::size_t k = 0; k < errors.size(); ++k) {
            const bool lost = path.end_time.nearest != truth_.end && twin.reach().gave_up() &&
                              k >= path.samples.size();
            truth_.rounding[k] = lost ? HUGE_VAL : errors[k] + of_time;
        }
    }

    const ModelFile& file_;
    Problem problem_;
    Truth truth_;
    unsigned digits_ = 0;
    std::optional<Flow> flow_;
    std::vector<double> sizes_;
};

} // namespace

Truth establish(const ModelFile& file) {
    return Surveyor(file).conclusion();
}

} // namespace verify::model_study
