// Semi-implicit Euler for a rigid body: the pose follows the new velocities.
#pragma once

#include "rigid/body.hpp"

namespace math_engine::rigid {

/// A fixed method; fixed_step.hpp says what its members mean.
struct SemiImplicitEuler {
    static constexpr double nodes[] = {0};

    template <class T>
    struct Memory {};

    template <std::size_t Stage, class T>
    static Body<T> advance(const Body<T>& start, const Body<T>& /*shown*/,
                           const Accelerations<T>& a, double h, Memory<T>&) {
        Vec3<T> velocity = start.velocity + h * a.linear;
        Vec3<T> spin = start.spin + h * a.angular;
        return {start.position + h * velocity, velocity, turned(start.orientation, h * spin), spin};
    }
};

} // namespace math_engine::rigid
