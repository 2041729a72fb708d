// The polynomials of a step, with every switch on its right side.
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "reference/ode/stepper.hpp"

namespace reference::ode {
namespace {

std::size_t finite_length(const Polynomial& p) {
    return static_cast<std::size_t>(std::ranges::find_if_not(p, &Number::is_finite) - p.begin());
}

} // namespace

/// A polynomial would allow any.
Size Stepper::longest_step() const {
    return stagger() * std::max<Size>(1, 2 * elapsed_.size());
}

Size Stepper::convergent_step_of_state(Plan& plan) {
    Size step = longest_step();
    const Polynomial* slowest = nullptr;
    for (const Polynomial& p : plan.y) {
        const Size own = convergent_step(p, tolerance_ * std::max(unit(), p[0].size()));
        slowest = own < step ? &p : slowest;
        step = std::min(step, own);
    }
    if (slowest != nullptr) {
        const Size scale = std::max(unit(), (*slowest)[0].size());
        const auto is_steep = [&](const Polynomial& p) {
            return p[1].size() * elapsed_.size() > 1e6L * std::max(unit(), p[0].size());
        };
        if (step < 0x1p-50L * elapsed_.size() && std::ranges::any_of(plan.y, is_steep)) {
            throw Impasse{Ending::singular};
        }
        // Terms fall evenly when accuracy sets the step. A stiff mode shows in the last ones alone.
        plan.is_stiff = largest_term(*slowest, number_of_size(step), order_ / 2) <
                        std::pow(tolerance_, 0.75L) * scale;
        ++steps_;
        stiff_steps_ += plan.is_stiff ? 1 : 0;
    }
    return step;
}

Size Stepper::convergent_step_of_guards(const Plan& plan) const {
    Size step = HUGE_VALL;
    // Ahead of a wave that enters a chain at rest, a guard is all last terms, however short the
    // step.
    const Size least = tolerance_ * tolerance_ * unit();
    for (const Guard& guard : plan.guards) {
        step = std::min(step,
                        convergent_step(guard.series, std::max(guard.of->band, least), tolerance_));
    }
    // A guard such as sin^2 + cos^2 - 1 is all rounding, which grows with the terms of its parts.
    if (std::ranges::any_of(plan.guards, [](const Guard& guard) { return guard.of->on_surface; })) {
        step = std::min(step, f_.step_of_waves(tolerance_));
    }
    for (std::size_t i = 0; i < plan.events.size(); ++i) {
        step = std::min(step, convergent_step(plan.events[i], f_.noise(y_.size() + i), tolerance_));
    }
    return step;
}

void Stepper::collect_guards(Plan& plan) {
    for (Switch* one : f_.live_switches()) {
        plan.guards.push_back({one, f_.guard(*one)});
    }
    for (std::size_t i = 0; i < watches_.size(); ++i) {
        plan.events.push_back(f_.output(y_.size() + i));
    }
}

Stepper::Plan Stepper::expand() {
    f_.set_noise(noise_);
    Plan plan{.y = f_.solution(time_at(elapsed_), y_, direction_, order_)};
    collect_guards(plan);
    const auto for_each_series = [&](const auto& visit) {
        std::ranges::for_each(plan.y, visit);
        std::ranges::for_each(plan.guards, visit, &Guard::series);
        std::ranges::for_each(plan.events, visit);
    };
    std::size_t length = order_ + 1;
    for_each_series([&](const Polynomial& p) {
        length = std::min(length, finite_length(p));
        work_ += 8 * static_cast<double>(order_);
    });
    if (length == 0 || std::ranges::any_of(plan.y, [](auto& p) { return !p[1].is_finite(); })) {
        throw Impasse{Ending::singular};
    }

    Size trial = std::sqrt(tolerance_) * std::max<Size>(1, elapsed_.size());
    if (length > order_) {
        trial = std::min(convergent_step_of_state(plan), convergent_step_of_guards(plan));
        length = trial < noise_[0] ? 1 : length; // A guard that fast is seen only at the ends.
        trial = std::max(trial, noise_[0]);
    }
    plan.trial = number_of_size(trial);
    plan.hops = length <= order_;
    if (plan.hops) {
        for_each_series([&](Polynomial& p) { p.resize(length); });
        for (std::size_t i = 0; length == 1 && i < y_.size(); ++i) {
            plan.y[i].push_back(direction_ * f_.output(i)[0]);
        }
    }
    return plan;
}

// A switch on its surface must be on the side to which the solution then goes, and on neither if it
// stays there. If no such sides are found, the values on the switches get their chance.
Stepper::Plan Stepper::settle() {
    std::set<std::vector<int>> tried;
    bool last_chance = false;
    for (std::size_t round = 0; round < 8 * order_; ++round) {
        Plan plan = expand();
        std::vector<int> sides;
        std::vector<Switch*> unsettled;
        for (auto& [of, series, way] : plan.guards) {
            way = passage(series, plan.trial, of->band, of->on_surface ? 0 : of->side);
            const bool stays = !plan.hops && !last_chance;
            sides.push_back(of->side);
            of->wanted = way.side != 0 || stays ? way.side : of->side;
            if (of->wanted != of->side) {
                unsettled.push_back(of);
            }
        }
        if (unsettled.empty()) {
            return plan;
        }
        if (!tried.insert(sides).second) {
            if (std::exchange(last_chance, true)) {
                break;
            }
            tried.clear();
            for (Switch* one : unsettled) {
                one->wanted = 0;
            }
        }
    }
    throw Impasse{Ending::sliding};
}

// The Taylor series have settled the switches. A stride is taken only if it agrees with them.
Stepper::Plan Stepper::stride_or(Plan taylor, double its_work) {
    if (taylor.hops) {
        return taylor;
    }
    const double work_before = f_.work();
    const Number time = time_at(elapsed_);
    if (auto stride = strides_.take(f_, time, y_, direction_, unit(), longest_step(),
                                    {taylor.trial.size(), its_work, taylor.is_stiff})) {
        Plan plan{.y = std::move(stride->y), .stride_errors = std::move(stride->errors)};
        for (Polynomial& p : plan.y) {
            p.resize(order_ + 1);
        }
        f_.set_noise(noise_);
        f_.follow(time, plan.y, direction_);
        collect_guards(plan);
        if (std::ranges::all_of(plan.guards, is_finite, &Guard::series) &&
            std::ranges::all_of(plan.events, is_finite)) {
            plan.trial = std::min(stride->length, number_of_size(convergent_step_of_guards(plan)));
            bool agrees = plan.trial > taylor.trial;
            for (auto& [of, series, way] : plan.guards) {
                way = passage(series, plan.trial, of->band, of->on_surface ? 0 : of->side);
                agrees = agrees && (way.side == 0 || way.side == of->side);
            }
            if (agrees) {
                return plan;
            }
        }
        strides_.cut_short(taylor.trial.size());
    }
    return f_.work() == work_before ? std::move(taylor) : settle(); // An attempt overwrites f_.
}

} // namespace reference::ode
