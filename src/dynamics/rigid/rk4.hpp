// Classical Runge-Kutta on the 13 components. Each stage needs only the slope before it.
#pragma once

#include "dynamics/rigid/body.hpp"
#include "dynamics/tableaux/rk4.hpp"

namespace math_engine::rigid {

/// A fixed method; fixed_step.hpp says what its members mean.
struct Rk4 {
    using Tableau = tableaux::Rk4;
    static constexpr const auto& nodes = Tableau::c;

    template <class T>
    struct Memory {
        Body<T> stage; ///< Not normalised.
        Body<T> change;
    };

    template <std::size_t Stage, class T>
    static Body<T> advance(const Body<T>& start, const Accelerations<T>& a, double h,
                           Memory<T>& memory) {
        Body<T> k = slope(Stage == 0 ? start : memory.stage, a);
        if constexpr (Stage == 0) {
            memory.change = (h * Tableau::b[Stage]) * k;
        } else {
            memory.change = memory.change + (h * Tableau::b[Stage]) * k;
        }
        if constexpr (Stage + 1 < Tableau::stages) {
            memory.stage = start + (h * Tableau::a[Stage + 1][Stage]) * k;
            return memory.stage;
        } else {
            return start + memory.change;
        }
    }
};

} // namespace math_engine::rigid
