#include "verify/study/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "verify/oracles/bits.hpp"

namespace verify::model_study {
namespace {

/// Beyond this an error says nothing of a method's order, and a limit nothing of its health.
constexpr double gross = 0.1;

/// The large coefficients of a method of high order cost dozens of roundings even in one step.
bool is_rounding(const Trial& trial, const Truth& truth, std::size_t k) {
    return trial.deviation.growth[k] <=
           4 * truth.rounding_floor(trial.steps, k) + 64 * truth.rounding[k] + truth.rate_noise;
}

} // namespace

bool is_low(double order, const Method& method) {
    return order < method.order - 0.75;
}

double Order::mean() const {
    return std::accumulate(halvings.begin(), halvings.end(), 0.0) /
           static_cast<double>(halvings.size());
}

Order observed_order(const Trials& trials, const Truth& truth) {
    constexpr std::size_t most_halvings = 3;
    const std::vector<Trial>& runs = trials.by_step;
    const std::size_t k = truth.calm();
    const auto shows_order = [&](const Trial& trial) {
        return trial.finished() && trial.deviation.growth[k] < gross &&
               !is_rounding(trial, truth, k);
    };
    Order order;
    for (std::size_t i = runs.size(); i-- > 1 && order.halvings.size() < most_halvings;) {
        if (!shows_order(runs[i - 1]) || !shows_order(runs[i])) {
            continue;
        }
        const double error = runs[i].deviation.growth[k];
        const double slope = std::log2(runs[i - 1].deviation.growth[k] / error);
        // Roundings that all have one sign level a curve off sooner.
        const bool levels_off = order.halvings.empty() && is_low(slope, *trials.method) &&
                                error <= static_cast<double>(runs[i].steps) * truth.rounding[k];
        if (!levels_off) {
            order.halvings.insert(order.halvings.begin(), slope);
        }
    }
    order.only_rounding = !runs.empty() && std::ranges::all_of(runs, [&](const Trial& trial) {
        return trial.finished() && is_rounding(trial, truth, k);
    });
    return order;
}

// Each step may add its tolerance and a rounding, and the model magnifies both alike. A fixed step
// has no tolerance, but the change from the run before it exceeds the error that is left. The
// margin is for directions in which the model magnifies more than in the one that was tried.
std::optional<Excess> excess_of(const Trials& trials, const Truth& truth) {
    constexpr double margin = 100;
    const std::vector<Trial>& runs = trials.choices();
    const auto finest = std::find_if(runs.rbegin(), runs.rend(), std::mem_fn(&Trial::finished));
    if (finest == runs.rend()) {
        return std::nullopt;
    }
    const double roundings = static_cast<double>(std::max<std::uint64_t>(finest->steps, 1)) *
                             (1 + finest->tolerance / unit_roundoff);
    std::optional<Excess> worst;
    for (std::size_t k = 0; k < truth.rounding.size(); ++k) {
        const double error = finest->deviation.growth[k];
        const double limit = margin * (roundings * truth.rounding[k] + truth.rate_noise +
                                       (trials.method->adaptive ? 0 : finest->change[k]));
        if (limit < gross && (!worst || error / limit > worst->error / worst->limit)) {
            worst = Excess{&*finest, error, limit, truth.time_of(k)};
        }
    }
    return worst;
}

const Trial* lost_run(const Trials& trials) {
    for (const auto* ladder : {&trials.by_tolerance, &trials.by_step}) {
        if (!ladder->empty() && ladder->back().ending == Trial::Ending::lost) {
            return &ladder->back();
        }
    }
    return nullptr;
}

std::vector<Trials> sound(std::vector<Trials> all, const Truth& truth) {
    std::erase_if(all, [&](const Trials& trials) {
        const std::optional<Excess> excess = excess_of(trials, truth);
        return lost_run(trials) != nullptr || (excess && excess->error > excess->limit);
    });
    return all;
}

std::optional<Pick> quickest(std::span<const Trials> all, double accuracy) {
    const auto rank = [](const Trial& trial) {
        return std::pair(!trial.deviation.same_events, trial.seconds);
    };
    std::optional<Pick> best;
    for (const Trials& trials : all) {
        for (auto run = trials.choices().rbegin(); run != trials.choices().rend(); ++run) {
            if (!run->finished()) {
                continue;
            }
            if (run->error() > accuracy) {
                break;
            }
            if (!best || rank(*run) < rank(*best->trial)) {
                best = Pick{trials.method, &*run};
            }
        }
    }
    return best;
}

std::optional<Pick> most_accurate(std::span<const Trials> all) {
    std::optional<Pick> best;
    for (const Trials& trials : all) {
        for (const Trial& trial : trials.choices()) {
            if (trial.finished() && (!best || trial.error() < best->trial->error())) {
                best = Pick{trials.method, &trial};
            }
        }
    }
    return best;
}

} // namespace verify::model_study
