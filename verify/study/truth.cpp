#include "verify/study/truth.hpp"

#include <algorithm>
#include <cmath>

namespace verify::model_study {
namespace {

/// Infinite for NaN, so that it is never taken for a small error.
double distance(const Wide& a, const Wide& b) {
    const double difference = (a.nearest - b.nearest) + (a.remainder - b.remainder);
    return std::isnan(difference) ? HUGE_VAL : std::abs(difference);
}

/// An event that a path lacks is taken to come at its end. So one that rounding has moved just past
/// the end has a small error, and one that was missed a large one.
Wide event_time(const Path& path, std::size_t event, std::size_t occurrence) {
    const std::vector<Wide>& times = path.event_times[event];
    return occurrence < times.size() ? times[occurrence] : path.end_time;
}

} // namespace

std::size_t Path::event_count() const {
    std::size_t count = 0;
    for (const std::vector<Wide>& times : event_times) {
        count += times.size();
    }
    return count;
}

double Truth::length() const {
    return distance(path.end_time, {start});
}

double Truth::time_of(std::size_t k) const {
    return k < checkpoints.size() ? checkpoints[k] : path.end_time.nearest;
}

std::size_t Truth::calm() const {
    const double most = std::max(1e-11, 1e3 * rounding.front());
    return static_cast<std::size_t>(std::ranges::upper_bound(rounding, most) - rounding.begin()) -
           1;
}

double Truth::rounding_floor(std::uint64_t steps, std::size_t k) const {
    const double walk = std::sqrt(static_cast<double>(std::max<std::uint64_t>(steps, 1)));
    return rounding[k] * walk + rate_noise / walk;
}

Deviation Truth::deviation(const Path& computed, const Path& exact) const {
    const auto elapsed = [&](double time) { return std::abs(time - start); };
    const auto state_error = [&](const std::vector<Wide>& a, const std::vector<Wide>& b) {
        double largest = 0;
        for (std::size_t i = 0; i < scales.size(); ++i) {
            largest = std::max(largest, distance(a[i], b[i]) / scales[i]);
        }
        return largest;
    };

    Deviation found;
    Growth& errors = found.growth;
    for (std::size_t k = 0; k < std::min(computed.samples.size(), exact.samples.size()); ++k) {
        errors[k] = state_error(computed.samples[k], exact.samples[k]);
    }
    errors.back() = state_error(computed.end_state, exact.end_state);

    // Between the two times of one assignment, only one path has jumped. There the error is that of
    // the time, not the size of the jump.
    Growth late{};
    late.back() = distance(computed.end_time, exact.end_time) / length();
    for (std::size_t event = 0; event < events.size(); ++event) {
        const auto [fewer, more] =
            std::minmax({computed.event_times[event].size(), exact.event_times[event].size()});
        for (std::size_t i = 0; i < more; ++i) {
            const Wide ours = event_time(computed, event, i);
            const Wide theirs = event_time(exact, event, i);
            const double error = distance(ours, theirs);
            found.event_time = std::max(found.event_time, error);
            found.same_events &= i < fewer || (i == fewer && error < length() / checkpoint_count);
            if (!events[event].acts) {
                continue;
            }
            const auto [first, last] =
                std::minmax({elapsed(ours.nearest), elapsed(theirs.nearest)});
            auto k = static_cast<std::size_t>(
                std::ranges::lower_bound(checkpoints, first, {}, elapsed) - checkpoints.begin());
            late[k] = std::max(late[k], error / length());
            for (; k < checkpoints.size() && elapsed(checkpoints[k]) <= last; ++k) {
                errors[k] = 0;
            }
            if (i >= fewer) {
                errors.back() = 0;
            }
        }
    }
    for (std::size_t k = 0; k < errors.size(); ++k) {
        errors[k] = std::max({errors[k], late[k], k == 0 ? 0 : errors[k - 1]});
    }
    return found;
}

} // namespace verify::model_study
