#include "trajectory/path.hpp"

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

[[gnu::flatten]] bool Path::interpolate_unturned(double fraction, AcceptedState& out) const {
    if (fraction == 0 || fraction == 1) {
        return interpolate(fraction, out);
    }
    using Q = Quad<Narrow>;
    const auto along = [&](Part p) {
        return ode::interpolate(
            Q::load(substep.origin.parts[p]),
            [&](std::size_t row) { return Q::load(dense.rows[row].parts[p]); }, dense.row_count,
            substep.h, fraction);
    };
    const auto [v, linear] = along(velocity);
    const auto [omega, angular] = along(spin);
    const Point<Narrow> y{
        {Q::load(substep.origin.parts[orientation]), along(position).value.with_last(0), v, omega}};
    y.store(out.y);
    out.accelerations = {vector_of(linear), vector_of(angular)};
    return y.is_finite() && is_finite(out.accelerations);
}

} // namespace math_engine::trajectory
