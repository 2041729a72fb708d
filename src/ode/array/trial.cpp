#include "ode/array/trial.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/dense.hpp"

namespace math_engine::ode::array {

Status Trial::state_at(double fraction, double* out) const {
    const bool finite = on_lanes(false, [&]<class L>() {
        Quad<L> zero = 0.0;
        for (std::size_t i = 0; i < padded; i += block) {
            const auto row = [&](std::size_t r) { return Quad<L>::load(rows + r * stride + i); };
            Quad<L> y = interpolate(Quad<L>::load(origin + i), row, row_count, h, fraction).value;
            y.store(out + i);
            zero = zero * y;
        }
        return zero.all_at_most(0);
    });
    MATH_ENGINE_REQUIRE(finite, OVERFLOW, "a state between two steps overflows");
    return ok;
}

} // namespace math_engine::ode::array
