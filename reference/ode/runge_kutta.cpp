#include "reference/ode/runge_kutta.hpp"

#include <numeric>
#include <utility>

namespace reference::ode {

RungeKuttaStep::RungeKuttaStep(const Tableau& tableau, Series& f, Number time, Number step,
                               Numbers state)
    : tableau_(tableau), f_(f), time_(std::move(time)), step_(std::move(step)),
      start_(std::move(state)) {}

Numbers RungeKuttaStep::change(const Numbers& weights) {
    while (slopes_.size() < weights.size()) {
        const Numbers& row = tableau_.stages.at(slopes_.size());
        const Number node = std::accumulate(row.begin(), row.end(), Number());
        slopes_.push_back(f_.values(time_ + node * step_, start_ + change(row)));
    }
    Numbers sum(start_.size());
    for (std::size_t j = 0; j < weights.size(); ++j) {
        if (weights[j] != 0) {
            sum = std::move(sum) + weights[j] * slopes_[j];
        }
    }
    return step_ * std::move(sum);
}

Numbers RungeKuttaStep::at(const Number& share) {
    const Number& s = share;
    const Number r = 1 - s;
    // Hermite's basis, as weights of the slopes.
    Numbers weights = (s * s * (3 - 2 * s)) * tableau_.stages[tableau_.result];
    weights[0] += s * r * r;
    weights.push_back(-(s * s * r));

    Numbers state = start_ + change(weights);
    Number factor = s * s * r * r;
    for (std::size_t j = 0; j < tableau_.dense.size(); ++j) {
        state = std::move(state) + factor * change(tableau_.dense[j]);
        factor *= j % 2 == 0 ? s : r;
    }
    return state;
}

} // namespace reference::ode
