#include "trajectory/path.hpp"

namespace math_engine::trajectory {

using namespace adaptive;

[[gnu::flatten]] bool Path::interpolate(double fraction, Waypoint& out) const {
    if (fraction == 0 || fraction == 1) {
        out = fraction == 0 ? substep.from : substep.to;
        return true;
    }

    // Horner's rule for the nested sum and its derivative, from the innermost row out.
    const double s = fraction;
    constexpr bool followed_by_s[] = {true, false, false, true, false, true};
    using P = Point<Narrow>;
    P sum = P::load(dense.rows[dense.row_count - 1]);
    P rate = P::load({});
    for (std::size_t row = dense.row_count - 1; row-- > 0;) {
        const double factor = followed_by_s[row] ? s : 1 - s;
        rate = factor * rate + (followed_by_s[row] ? 1 : -1) * sum;
        sum = P::load(dense.rows[row]) + factor * sum;
    }
    P y = P::load(substep.origin) + (substep.length * s) * sum;
    P slope = sum + s * rate;

    Attitude attitude = substep.spinning
                            ? SpinningChart::attitude(y[orientation], y.half_angle(), substep.axis)
                            : PlainChart::attitude(y[orientation], y.half_angle(), substep.axis);
    attitude.settle(y).store(out.y);
    out.accelerations = {vector_of(slope[velocity]), vector_of(slope[spin])};
    return attitude.valid && y.is_finite() && slope.is_finite();
}

} // namespace math_engine::trajectory
