// How long the general solver's steps may be: the caps on all of them, and the first.
#pragma once

#include "ode/array/request.hpp"
#include "ode/controller.hpp"

namespace math_engine::ode::array {

struct StepCaps {
    double longest;
    /// A step is at most this times the first step and a quarter of the elapsed time.
    double growth;

    /// For a method whose stages leave gaps of this share of a step.
    static StepCaps of(const Plan& plan, double widest_gap) {
        if (plan.limits.longest_step > 0) {
            return {plan.limits.longest_step, std::numeric_limits<double>::infinity()};
        }
        // Over a coast the error estimate is 0, and steps would grow until one hid a whole pulse.
        const double growth = 0.5 / widest_gap;
        return {max(growth * (plan.interval.length / 25), least_subnormal), growth};
    }

    [[nodiscard]] double cap(double length, double first_step, double elapsed) const {
        return min(min(length, longest), growth * (first_step + elapsed / 4));
    }
};

/// The first two derivatives, in tolerances, are taken for those of an oscillation. That gives its
/// amplitude and time scale whatever the units are, and the step whose error is one tolerance.
struct FirstStep {
    double horizon;
    double speed;
    double probe; ///< The time after which the slope is found again.

    /// `size` and `speed` are the state and its slope, in tolerances.
    static FirstStep of(const Segment& interval, const Segment& segment, double size,
                        double speed) {
        // The end may be a guess, and "until it stops" may be written as 1e300. A first step that
        // is too short costs ten more steps for each decade; one that is too long can hide the
        // whole solution.
        const double horizon = min(interval.length, 0x1p30);
        return {horizon, speed,
                min(0.01 * max(size, 1) / speed, min(0x1p-26 * horizon, segment.length))};
    }

    /// Where they show no time scale, it starts short.
    [[nodiscard]] double shortest() const { return max(0x1p-30 * horizon, DBL_MIN); }

    /// Given the change of the slope over `probe`, in tolerances.
    [[nodiscard]] double length(double change, int order) const {
        const double bend = change / probe;
        const double amplitude = max(speed / bend * speed, 1);
        const double found = sqrt(amplitude / bend) * inverse_root(amplitude, order);
        return found > 0 && found <= DBL_MAX ? found : shortest();
    }
};

} // namespace math_engine::ode::array
