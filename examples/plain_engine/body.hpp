// A rigid body as an array of numbers, and the caller's force on it.
#pragma once

#include "step.hpp"

#include <array>

namespace plain {

/// Where each quantity starts in `Components`. Only Dormand-Prince 8(5,3) uses the angle.
enum : std::size_t { position = 0, velocity = 3, orientation = 6, spin = 10, angle = 13 };

using Components = std::array<double, 14>;
using Triple = std::array<double, 3>;
using Quaternion = std::array<double, 4>;

template <std::size_t count>
std::array<double, count> part(const Components& y, std::size_t first) {
    std::array<double, count> values{};
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = y[first + i];
    }
    return values;
}

template <std::size_t count>
void set_part(Components& y, std::size_t first, const std::array<double, count>& values) {
    for (std::size_t i = 0; i < count; ++i) {
        y[first + i] = values[i];
    }
}

/// y + h·rate.
Components moved(Components y, double h, const Components& rate);

Quaternion operator*(const Quaternion& a, const Quaternion& b);

/// The rotation by `radians` about a unit axis.
Quaternion rotation(const Triple& axis, double radians);

double length(const Triple& v);

/// The unit vector along v, or zero.
Triple direction(const Triple& v);

/// Whether a state is finite and has an orientation that can be normalised.
bool is_usable(const Components& y);

Components normalised(Components y);

Components components_of(const State& state);

/// The derivative of a state, given its accelerations in the places of its velocity and spin.
Components derivative(const Components& y, Components accelerations);

/// A body on its way through one step.
struct Body {
    Step& step;
    math_engine_rigid_acceleration_f64_fn acceleration;
    void* user_data;
    /// The last accepted state.
    State state;

    /// Asks the callback about a usable state. The accelerations may come back not finite.
    Status evaluate(double time, const Components& y, Components& out_accelerations);

    /// The same for a stage that cannot be retried, so that any trouble is a failure.
    Status evaluate_or_fail(double time, const Components& y, Components& out_accelerations);

    /// Makes y the accepted state, with the accelerations of the last evaluation.
    Status accept(const Components& y, const Components& accelerations);
};

} // namespace plain
