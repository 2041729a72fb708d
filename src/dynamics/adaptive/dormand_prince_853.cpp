// Dormand-Prince 8(5,3), in the chart that suits the spin at the start of each substep.
#include "dynamics/tableaux/dormand_prince_853.hpp"
#include "dynamics/adaptive/controller.hpp"
#include "dynamics/adaptive/stages.hpp"

namespace math_engine::adaptive {
namespace {

using Tableau = tableaux::DormandPrince853;

/// How far a steady axis may move for each radian of spin. On a precessing top, the two charts need
/// equally many evaluations at about three times this, and the spinning one's are dearer.
constexpr double steady_drift = 0x1p-7;

/// Whether the spin's axis moves slowly beside the spin itself; if so, sets it. The test does not
/// look at the substep's length: short substeps in the plain chart would never grow out of it.
bool find_steady_axis(const Waypoint& at, Vec3<double>& axis) {
    const Vec3 spin = body_of(at.y).spin;
    const double scale = max_norm(spin);
    if (scale == 0) {
        return false;
    }
    const Vec3 direction = spin / scale;
    if (!(max_norm(cross(direction, at.accelerations.angular)) / scale <= steady_drift * scale)) {
        return false;
    }
    axis = direction / sqrt(dot(direction, direction));
    return true;
}

double first_turn(const Waypoint& from, double tolerance) {
    // About what the estimate is for a turn of 2 rad in the plain chart.
    constexpr double error_constant = 1e-7;
    Vec3<double> axis;
    return find_steady_axis(from, axis)
               ? DBL_MAX
               : 2 * inverse_root(error_constant / tolerance, Tableau::order);
}

/// The estimate of order 5 is discounted to order 8 by its ratio to that of order 3, which takes
/// the motion to be smooth. A weak force that turns with the body would hide behind a smooth one,
/// so the discount ends as the turn grows; past two turns the stages see such a force as noise,
/// which the weights pick up four times as strongly as the estimate does.
double combined_error(double fifth, double third, double turn) {
    // From the ratio, since a tiny tolerance makes the squares of the two overflow.
    const double ratio = min(third, DBL_MAX) / (fifth + DBL_MIN);
    const double smooth = 1 / sqrt(1 + 0.01 * ratio * ratio);
    const double unresolved = turn / 8;
    return fifth * max(smooth, min(unresolved * unresolved * unresolved, 4));
}

template <class Chart, class L>
Status attempt_in(RigidForce& force, const Tolerances& tolerances, Substep& substep) {
    using Steps = Stages<Tableau, Chart, L>;
    constexpr std::size_t result = Tableau::result_stage;
    MATH_ENGINE_TRY(Steps::template run<0, result - 1>(force, substep));

    Point<L> change = weighted<L, row_of<Tableau::a, result>>(substep);
    Point<L> end = Point<L>::load(substep.origin) + change;
    end.parts[position] = end[position].with_last(0);
    Point<L> allowed = allowance(tolerances, substep, end);
    substep.error = combined_error(
        error_norm(weighted<L, row<Tableau::error>>(substep), allowed),
        error_norm(change - weighted<L, row<Tableau::third_order>>(substep), allowed),
        2 * abs(change.half_angle()));

    // The estimates do without the result's own slope, so a rejection saves an evaluation.
    return substep.error <= 1 ? Steps::template run<result, result>(force, substep) : ok;
}

Status attempt(RigidForce& force, const Tolerances& tolerances, Substep& substep) {
    substep.spinning = find_steady_axis(substep.from, substep.axis);
    if (substep.spinning) {
        // Its substeps are few, so it is not worth compiling twice.
        return on_baseline(
            [&]<class L>() { return attempt_in<SpinningChart, L>(force, tolerances, substep); });
    }
    return on_lanes(
        false, [&]<class L>() { return attempt_in<PlainChart, L>(force, tolerances, substep); });
}

template <class Chart>
[[gnu::flatten]] Status run_dense_stages(RigidForce& force, Substep& substep) {
    using Steps = Stages<Tableau, Chart, Narrow>;
    return Steps::template run<Tableau::result_stage + 1, Tableau::stages - 1>(force, substep);
}

Status make_dense(RigidForce& force, Substep& substep, DenseOutput& dense) {
    MATH_ENGINE_TRY(substep.spinning ? run_dense_stages<SpinningChart>(force, substep)
                                     : run_dense_stages<PlainChart>(force, substep));
    fill_dense<Tableau>(substep, dense);
    return ok;
}

} // namespace

constinit const Method dormand_prince_853{Tableau::order, first_turn, attempt, make_dense};

} // namespace math_engine::adaptive
