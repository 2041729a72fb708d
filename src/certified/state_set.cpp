#include "certified/state_set.hpp"

#include <algorithm>

namespace math_engine::certified {

StateSet::StateSet(const Problem& problem, const Inputs& inputs, Allotment& memory)
    : inputs_(inputs), state_count_(problem.tape.state_count), ellipsoid_(state_count_, memory),
      centres_(memory.take<DoubleWord<double>>(state_count_)),
      linear_(memory.take(state_count_ * problem.uncertain_count)),
      new_centres_(memory.take<DoubleWord<double>>(state_count_)),
      new_linear_(memory.take(state_count_ * problem.uncertain_count)),
      jacobian_(memory.take(state_count_ * state_count_)), errors_(memory.take(state_count_)) {}

void StateSet::clear() {
    std::fill_n(centres_, state_count_, DoubleWord<double>{0});
    std::fill_n(linear_, state_count_ * inputs_.variable_count, 0);
    ellipsoid_.clear();
}

Fine StateSet::range(std::size_t i) const {
    return {centres_[i],
            (extent_of(linear_ + i * inputs_.variable_count) + ellipsoid_.extent(i)).most};
}

Fine StateSet::range(const Form& form) const {
    const Bound error = split(form, new_linear_, jacobian_);
    return {form.centre.mid,
            (error + extent_of(new_linear_) + ellipsoid_.extent_along(jacobian_)).most};
}

bool StateSet::has_blown_up() {
    double error = 0;
    for (std::size_t i = 0; i < state_count_; ++i) {
        const Bound spread = extent_of(linear_ + i * inputs_.variable_count);
        greatest_size_ = max(abs(centres_[i].hi) + spread.most, greatest_size_);
        error = max(ellipsoid_.extent(i).most, error);
    }
    return error > greatest_size_ && error <= DBL_MAX;
}

Bound StateSet::split(const Form& form, double* linear, double* weights) const {
    Bound error = Bound{form.centre.radius} + Bound{form.gradient.radius()};
    const double* const mids = form.gradient.mids();
    std::copy_n(mids, state_count_, weights);
    const std::size_t variable_count = inputs_.variable_count;
    for (std::size_t j = 0; j < variable_count; ++j) {
        const std::size_t column = state_count_ + j;
        Coarse sum = Coarse::exactly(column < form.column_count ? mids[column] : 0);
        for (std::size_t i = 0; i < state_count_; ++i) {
            sum = sum + Coarse::exactly(mids[i]) * Coarse::exactly(linear_[i * variable_count + j]);
        }
        linear[j] = sum.mid;
        error = error + Bound{sum.radius};
    }
    return error;
}

Bound StateSet::extent_of(const double* linear) const {
    Bound sum;
    for (const double weight : std::span(linear, inputs_.variable_count)) {
        sum = sum + Bound{abs(weight)};
    }
    return sum;
}

} // namespace math_engine::certified
