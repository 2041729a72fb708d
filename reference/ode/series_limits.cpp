// How far the series of a tape hold.
#include <algorithm>
#include <cmath>
#include <optional>

#include "reference/ode/series.hpp"

namespace reference::ode {

std::vector<bool> Series::live_operations() const {
    using Kind = Term::Kind;
    std::vector<bool> live(tape_.operations.size());
    for (const std::size_t output : tape_.outputs) {
        live[output] = true;
    }
    for (std::size_t i = live.size(); i-- > 0;) {
        const Operation& c = tape_.operations[i];
        if (live[i] && c.pace != Operation::Pace::constant && c.kind != Kind::variable) {
            live[c.left] = true;
            if (c.kind != Kind::when || tape_.operations[c.left].series[0] == 1) {
                live[c.right] = true;
            }
            if (c.has_helper() && c.by_left < i) {
                live[c.by_left] = true;
            }
        }
    }
    return live;
}

std::vector<Switch*> Series::live_switches() {
    std::vector<Switch*> found;
    const std::vector<bool> live = live_operations();
    for (Switch& one : switches_) {
        if (live[one.operation]) {
            found.push_back(&one);
        }
    }
    return found;
}

Size Series::step_of_waves(Size tolerance) const {
    Size step = HUGE_VALL;
    const std::vector<bool> live = live_operations();
    for (std::size_t i = 0; i < live.size(); ++i) {
        if (const Operation& c = tape_.operations[i];
            live[i] && c.varies() && (c.kind == Term::Kind::sin || c.kind == Term::Kind::cos) &&
            is_finite(c.series)) {
            step = std::min(step, convergent_step(c.series, tolerance));
        }
    }
    return step;
}

std::vector<Polynomial> Series::limits() const {
    using Kind = Term::Kind;
    std::vector<Polynomial> found;
    const auto add = [&](std::size_t operation, const Number& level) {
        found.push_back(series_of(operation));
        found.back()[0] = found.back()[0] - level;
    };
    const std::vector<bool> live = live_operations();
    for (const Switch& one : switches_) {
        if (const Operation& c = tape_.operations[one.operation];
            live[one.operation] && c.kind == Kind::floor) {
            add(c.left, one.level - 0.75);
            add(c.left, one.level + 0.75);
        }
    }
    // Far from a pulse or a smooth jump, its series is too small to shorten the step. So an
    // exponent that has come within reach may move towards 0 only by what a series can follow.
    const auto nearest_exponent = [&](const Number& exponent) {
        const Number least = std::min<Number>(abs(exponent), 2 * WorkingPrecision::bits()) -
                             static_cast<double>(order_) / 3;
        return least > 0 ? std::optional(exponent.sign() * least) : std::nullopt;
    };
    for (std::size_t i = 0; i < live.size(); ++i) {
        const Operation& c = tape_.operations[i];
        if (!live[i] || !c.varies() || c.kind == Kind::variable) {
            continue;
        }
        const Number& a = tape_.operations[c.left].series[0];
        const Number& b = tape_.operations[c.right].series[0];
        if (c.kind == Kind::sqrt || c.kind == Kind::power) {
            add(c.left, 0);
        }
        if (c.kind == Kind::sqrt || (c.kind == Kind::power && abs(b) <= 8)) {
            add(i, 0); // The series of sqrt(v^2) is that of v, also past the zero of v.
        } else if (c.kind == Kind::atan2) {
            add(c.right, 0); // The way may lead through the origin.
        } else if (c.kind == Kind::exp || c.kind == Kind::sinh || c.kind == Kind::cosh) {
            if (const auto level = nearest_exponent(a)) {
                add(c.left, *level);
            }
        } else if (c.kind == Kind::power) {
            if (const auto level = nearest_exponent(b * log(abs(a)))) {
                add(c.left, exp(*level / b));
                add(c.left, -exp(*level / b));
            }
        }
    }
    return found;
}

} // namespace reference::ode
