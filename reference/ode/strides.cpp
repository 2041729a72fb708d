#include "reference/ode/strides.hpp"

#include <algorithm>
#include <utility>

namespace reference::ode {

std::optional<Strides::Stride> Strides::take(Series& f, const Number& time, const Numbers& y,
                                             int direction, Size unit, Size longest,
                                             const Alternative& taylor) {
    constexpr std::size_t most_unknowns = 2500; // Their matrix takes 100 MB.
    cost_ = cost_ == 0 ? 32 * taylor.work : cost_;
    const auto break_even = [&] { return taylor.length * std::max(2.0, cost_ / taylor.work); };
    if (length_ == 0) {
        saved_ = taylor.is_stiff ? saved_ + taylor.work : 0;
        if (saved_ < patience_ * cost_ || stages_ * y.size() > most_unknowns) {
            return std::nullopt;
        }
        saved_ = 0;
        length_ = break_even();
    } else if (length_ >= break_even()) {
        patience_ = 1;
    }
    if (!method_) {
        method_.emplace(stages_);
    }
    f.set_noise({});
    const auto slope = [&](const Number& offset, const Numbers& state) {
        return direction > 0 ? f.held_values(time + offset, state)
                             : -1 * f.held_values(time - offset, state);
    };
    for (Size least = break_even() / 2; length_ >= least && longest >= least;) {
        const Number step = number_of_size(std::min(length_, longest));
        const double before = f.work() + work();
        Collocation::Attempt attempt = method_->attempt(slope, y, step, tolerance_, unit);
        length_ = attempt.factor * step.size();
        if (!attempt.y.empty()) {
            cost_ = f.work() + work() - before;
            length_ = attempt.factor > 2 ? std::max(length_, break_even() / 2) : length_;
            return Stride{std::move(attempt.y), step, std::move(attempt.errors)};
        }
    }
    length_ = 0;
    patience_ *= 2;
    return std::nullopt;
}

} // namespace reference::ode
