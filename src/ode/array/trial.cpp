#include "ode/array/trial.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/dense.hpp"

namespace math_engine::ode::array {

Status Trial::state_at(double fraction, double* out) const {
    const bool finite = on_lanes(false, [&]<class L>() {
        Quad<L> zero = 0.0;
        for (std::size_t i = 0; i < padded; i += block) {
            const auto row = [&](std::size_t r) { return Quad<L>::load(rows + r * stride + i); };
            const Quad<L> y0 = Quad<L>::load(origin + i);
            Quad<L> y = has_power_rows ? sum_powers(y0, row, row_count, fraction)
                                       : interpolate(y0, row, row_count, h, fraction).value;
            y.store(out + i);
            zero = zero * y;
        }
        return zero.all_at_most(0);
    });
    MATH_ENGINE_REQUIRE(finite, OVERFLOW, "a state between two steps overflows");
    return ok;
}

} // namespace math_engine::ode::array
