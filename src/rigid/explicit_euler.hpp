// Explicit Euler for a rigid body: everything follows its slope at the start.
#pragma once

#include "rigid/body.hpp"

namespace math_engine::rigid {

/// A fixed method; fixed_step.hpp says what its members mean.
struct ExplicitEuler {
    static constexpr double nodes[] = {0};

    template <class T>
    struct Memory {};

    template <std::size_t Stage, class T>
    static Body<T> advance(const Body<T>& start, const Body<T>& /*shown*/,
                           const Accelerations<T>& a, double h, Memory<T>&) {
        return start + h * slope(start, a);
    }
};

} // namespace math_engine::rigid
