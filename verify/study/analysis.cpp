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
bool is_rounding(const Trial& trial, const Truth& truth) {
    return trial.error() <=
           4 * truth.rounding_floor(static_cast<double>(trial.steps)) + 64 * truth.rounding.back();
}

} // namespace

double Order::mean() const {
    return std::accumulate(halvings.begin(), halvings.end(), 0.0) /
           static_cast<double>(halvings.size());
}

Order observed_order(const Trials& trials, const Truth& truth) {
    constexpr std::size_t most_halvings = 3;
    const std::vector<Trial>& runs = trials.by_step;
    Order order;
    for (std::size_t i = runs.size(); i-- > 1 && order.halvings.size() < most_halvings;) {
        const Trial& coarse = runs[i - 1];
        const Trial& fine = runs[i];
        if (coarse.finished() && fine.finished() &&
            std::max(coarse.error(), fine.error()) < gross && !is_rounding(coarse, truth) &&
            !is_rounding(fine, truth)) {
            order.halvings.insert(order.halvings.begin(), std::log2(coarse.error() / fine.error()));
        }
    }
    order.only_rounding = !runs.empty() && std::ranges::all_of(runs, [&](const Trial& trial) {
        return trial.finished() && is_rounding(trial, truth);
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
        const double limit = margin * (roundings * truth.rounding[k] +
                                       (trials.method->adaptive ? 0 : finest->change[k]));
        if (limit < gross && (!worst || error / limit > worst->error / worst->limit)) {
            worst =
                Excess{&*finest, error, limit,
                       k < checkpoint_count ? truth.checkpoints[k] : truth.path.end_time.nearest};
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
