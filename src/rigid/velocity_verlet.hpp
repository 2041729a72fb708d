// Velocity Verlet for a rigid body. The force at the end sees the velocities that Euler predicts.
#pragma once

#include "rigid/body.hpp"

namespace math_engine::rigid {

/// A fixed method; fixed_step.hpp says what its members mean.
struct VelocityVerlet {
    static constexpr double nodes[] = {0, 1};

    template <class T>
    struct Memory {
        Vec3<T> position;
        Quaternion<T> orientation;
        Vec3<T> velocity_kick;
        Vec3<T> spin_kick;
    };

    template <std::size_t Stage, class T>
    static Body<T> advance(const Body<T>& start, const Body<T>& /*shown*/,
                           const Accelerations<T>& a, double h, Memory<T>& first) {
        Vec3<T> velocity_kick = (0.5 * h) * a.linear;
        Vec3<T> spin_kick = (0.5 * h) * a.angular;
        if constexpr (Stage == 0) {
            first = {start.position + h * (start.velocity + velocity_kick),
                     turned(start.orientation, h * (start.spin + spin_kick)), velocity_kick,
                     spin_kick};
        }
        // In the first stage both kicks are the same, and their sum is the prediction.
        return {first.position, start.velocity + (first.velocity_kick + velocity_kick),
                first.orientation, start.spin + (first.spin_kick + spin_kick)};
    }
};

} // namespace math_engine::rigid
