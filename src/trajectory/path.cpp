#include "trajectory/path.hpp"

namespace math_engine::trajectory {

using namespace adaptive;

Status Path::waypoint_at(double fraction, Waypoint& out) const {
    if (fraction == 0 || fraction == 1) {
        out = fraction == 0 ? substep.from : substep.to;
        return ok;
    }

    // Horner's rule for the nested sum and its derivative, from the innermost row out.
    const double s = fraction;
    constexpr bool followed_by_s[] = {true, false, false, true, false, true};
    Components sum = dense.rows[dense.row_count - 1];
    Components rate{};
    for (std::size_t row = dense.row_count - 1; row-- > 0;) {
        const double factor = followed_by_s[row] ? s : 1 - s;
        rate = factor * rate + (followed_by_s[row] ? 1 : -1) * sum;
        sum = dense.rows[row] + factor * sum;
    }
    const Components y = substep.from.y + (substep.length * s) * sum;
    const Body<double> slope = body_of(sum + s * rate);

    const Attitude attitude = substep.spinning ? SpinningChart::attitude(y, substep.axis)
                                               : PlainChart::attitude(y, substep.axis);
    out = {settled(y, attitude.unit), {slope.velocity, slope.spin}};
    MATH_ENGINE_REQUIRE(sum_of_squares(0 * out.y) == 0 && is_finite(out.accelerations), OVERFLOW,
                        "a state between two substeps overflows");
    return ok;
}

} // namespace math_engine::trajectory
