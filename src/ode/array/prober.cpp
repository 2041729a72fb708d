#include "ode/array/prober.hpp"

#include "model/system.hpp"

#include <algorithm>

namespace math_engine::ode::array {

Prober::Prober(const Stepper& stepper, const Plan& plan, Workspace& workspace)
    : EventCalls(stepper.budget()), step(stepper.step), stepper_(stepper), events_(plan.events),
      system_(plan.system), first_switch_(plan.shown_event_count), interval_(plan.interval) {
    if (!events_.empty()) {
        probed_ = workspace.take();
        before_ = workspace.take();
        past_ = workspace.take();
    }
}

/// The two ends are the accepted states themselves, so that neighbouring steps agree.
Status Prober::move_to(double fraction) {
    time_ = step.time_at(fraction);
    show(fraction == 0 ? step.origin : fraction == 1 ? step.result : probed_);
    return shown_ == probed_ ? step.state_at(fraction, probed_) : ok;
}

double Prober::simple_until(double fraction) const {
    const auto polynomial_of = [this](std::size_t index) {
        return system_->event_polynomial(index, step.origin, step.row_count);
    };
    return end_of_simple_window(events_.size(), polynomial_of, fraction, step.h / step.unit);
}

double Prober::root(std::size_t index, double left, double right) const {
    const double units = step.h / step.unit;
    return system_->event_polynomial(index, step.origin, step.row_count)
               .root(left * units, right * units, false) /
           units;
}

Status Prober::evaluate(std::size_t index, double& out_value) {
    if (system_ != nullptr && !std::exchange(system_is_shown_, true)) {
        MATH_ENGINE_TRY(system_->evaluate_events(time_, shown_));
    }
    return call_function(index, time_, shown_, out_value);
}

Status Prober::evaluate(std::size_t index, double time, const double* state, double& out_value) {
    system_is_shown_ = false;
    MATH_ENGINE_TRY(system_ != nullptr ? system_->evaluate_events(time, state) : ok);
    return call_function(index, time, state, out_value);
}

Status Prober::call_function(std::size_t index, double time, const double* state,
                             double& out_value) {
    const Event& event = events_[index];
    return call<"problem.events.function">(out_value, event.function, time, state, step.rate.count,
                                           event.user_data);
}

Status Prober::rounding_at(std::size_t index, const Probe& probe, double& out) {
    MATH_ENGINE_TRY(move_to(probe.fraction));
    const std::size_t count = step.rate.count;
    const double elapsed = probe.fraction * step.length;
    double value = 0;
    out = 0;
    for (std::size_t bit = std::bit_ceil(count); bit != 0; bit >>= 1) {
        for (std::size_t i = 0; i < count; ++i) {
            const double move =
                rounding_move_of(shown_[i], step.origin[i], step.slopes[0][i], elapsed);
            const double moved = shown_[i] + rounding_sign(i, bit) * move;
            step.stage[i] = all_finite(moved) ? moved : shown_[i];
        }
        MATH_ENGINE_TRY(evaluate(index, time_, step.stage, value));
        out = max(out, rounding_effect(probe.value, value));
    }
    MATH_ENGINE_TRY(
        evaluate(index, interval_.later(time_, rounding_move * abs(time_)), shown_, value));
    out += rounding_effect(probe.value, value);
    return ok;
}

// A central difference, which the curvature of the surface does not enter.
Status Prober::rise_along(Tangent tangent, std::size_t index, double reach, double& out) {
    const std::size_t count = step.rate.count;
    const double earliest = min(interval_.start, interval_.end);
    const double latest = max(interval_.start, interval_.end);
    out = 0;
    for (const double side : {-1.0, 1.0}) {
        const double h = side * interval_.direction * reach;
        for (std::size_t i = 0; i < count; ++i) {
            step.stage[i] = tangent.state[i] + h * tangent.slope[i];
        }
        if (!is_finite(step.stage, count)) {
            out = 0;
            return ok;
        }
        const double time = min(max(step.time_at(0) + h, earliest), latest);
        double value = 0;
        MATH_ENGINE_TRY(evaluate(index, time, step.stage, value));
        out += side * value;
    }
    return ok;
}

Status Prober::heading_along(Tangent tangent, std::size_t index, double rounding, double reach,
                             double& out) {
    out = 0;
    for (double share = 0x1p-40; share <= 1; share *= 0x1p8) {
        double rise = 0;
        MATH_ENGINE_TRY(rise_along(tangent, index, share * reach, rise));
        if (abs(rise) > 4 * rounding) {
            // The tangent to a wavy floor leaves it as the cube of the time, which is no heading.
            double farther = 0;
            MATH_ENGINE_TRY(
                share < 0x1p-16 ? ok : rise_along(tangent, index, 2 * share * reach, farther));
            out = abs(farther) > 5 * abs(rise) ? 0 : rise > 0 ? 1 : -1;
            break;
        }
    }
    return ok;
}

Status Prober::copy_state_at(double fraction, double* out) {
    MATH_ENGINE_TRY(move_to(fraction));
    std::copy_n(shown_, step.padded, out);
    return ok;
}

Status Prober::bracket(double before, double past) {
    MATH_ENGINE_TRY(copy_state_at(before, before_));
    return copy_state_at(past, past_);
}

bool Prober::move_to_middle() {
    for (std::size_t i = 0; i < step.padded; ++i) {
        probed_[i] = middle_of(before_[i], past_[i]);
    }
    show(probed_);
    const auto is_middle = [this](const double* end) {
        return std::equal(end, end + step.padded, probed_);
    };
    return !is_middle(before_) && !is_middle(past_);
}

double* Prober::begin_actions() {
    show(past_);
    std::copy_n(past_, step.padded, probed_);
    return probed_;
}

} // namespace math_engine::ode::array
