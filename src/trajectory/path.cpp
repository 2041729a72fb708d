#include "trajectory/path.hpp"

#include "numeric/lanes_dispatch.hpp"

namespace math_engine::trajectory {

using namespace adaptive;

[[gnu::flatten]] bool Path::interpolate(double fraction, AcceptedState& out) const {
    if (fraction == 0 || fraction == 1) {
        out = fraction == 0 ? substep.from : substep.to;
        return true;
    }

    using P = Point<Narrow>;
    const auto [y, slope] = ode::interpolate(
        P::load(substep.origin), [this](std::size_t row) { return P::load(dense.rows[row]); },
        dense.row_count, substep.h, fraction);
    Attitude attitude = substep.spinning
                            ? SpinningChart::attitude(y[orientation], y.half_angle(), substep.axis)
                            : PlainChart::attitude(y[orientation], y.half_angle(), substep.axis);
    attitude.settle(y).store(out.y);
    out.accelerations = {vector_of(slope[velocity]), vector_of(slope[spin])};
    return attitude.valid && y.is_finite() && slope.is_finite();
}

bool Path::interpolate(double fraction, Wanted wanted, AcceptedState& out) const {
    if (wanted == Wanted::everything || fraction == 0 || fraction == 1) {
        return interpolate(fraction, out);
    }
    return on_lanes(false, [&]<class L>() {
        const auto along = [&](Part p) {
            return ode::interpolate(
                Quad<L>::load(substep.origin.parts[p]),
                [&](std::size_t row) { return Quad<L>::load(dense.rows[row].parts[p]); },
                dense.row_count, substep.h, fraction);
        };
        Point<L> y = Point<L>::load(substep.origin);
        y.parts[position] = along(position).value.with_last(0);
        out.accelerations = substep.from.accelerations;
        if (wanted != Wanted::position) {
            const auto [v, linear] = along(velocity);
            const auto [omega, angular] = along(spin);
            y.parts[velocity] = v;
            y.parts[spin] = omega;
            out.accelerations = {vector_of(linear), vector_of(angular)};
        }
        y.store(out.y);
        return y.is_finite() && is_finite(out.accelerations);
    });
}

} // namespace math_engine::trajectory
