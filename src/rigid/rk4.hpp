// Classical Runge-Kutta on the 13 components. Each stage needs only the slope before it.
#pragma once

#include "ode/tableaux/rk4.hpp"
#include "rigid/body.hpp"

namespace math_engine::rigid {

/// A fixed method; fixed_step.hpp says what its members mean.
struct Rk4 {
    using Tableau = tableaux::Rk4;
    static constexpr const auto& nodes = Tableau::c;

    template <class T>
    struct Memory {
        Quaternion<T> orientation; ///< The stage's, before it was normalised.
        Body<T> change;
    };

    template <std::size_t Stage, class T>
    static Body<T> advance(const Body<T>& start, const Body<T>& shown, const Accelerations<T>& a,
                           double h, Memory<T>& memory) {
        // Part by part, since all 13 slopes at once would not fit in the registers.
        const auto next = [h](const auto& from, const auto& slope, auto& change) {
            const auto share = (h * Tableau::b[Stage]) * slope;
            if constexpr (Stage + 1 == Tableau::stages) {
                return from + (change + share);
            } else {
                change = Stage == 0 ? share : change + share;
                return from + (h * Tableau::a[Stage + 1][Stage]) * slope;
            }
        };
        Body<T>& change = memory.change;
        memory.orientation =
            next(start.orientation,
                 orientation_rate(shown.spin, Stage == 0 ? start.orientation : memory.orientation),
                 change.orientation);
        return {next(start.position, shown.velocity, change.position),
                next(start.velocity, a.linear, change.velocity), memory.orientation,
                next(start.spin, a.angular, change.spin)};
    }
};

} // namespace math_engine::rigid
