// The adaptive methods on the rigid body. That of order 8 takes substeps long enough for the
// spinning chart to pay, and uses it where the spin's axis is steady at the start of a substep.
#include "ode/controller.hpp"
#include "ode/methods/dormand_prince_54.hpp"
#include "ode/methods/dormand_prince_853.hpp"
#include "rigid/adaptive/stages.hpp"

namespace math_engine::adaptive {
namespace {

/// How far a steady axis may move for each radian of spin. On a precessing top, the two charts need
/// equally many evaluations at about three times this, and the spinning one's are dearer.
constexpr double steady_drift = 0x1p-7;

/// Whether the spin's axis moves slowly beside the spin itself; if so, sets it. The test does not
/// look at the substep's length: short substeps in the plain chart would never grow out of it.
bool find_steady_axis(const AcceptedState& at, Vec3<double>& axis) {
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

template <class Scheme>
inline constexpr bool uses_spinning_chart = Scheme::Tableau::order >= 8;

/// A method's error estimate for a steady turn of 2 rad in the plain chart.
template <class Scheme>
inline constexpr double turn_error = 1e-7;
template <>
constexpr double turn_error<ode::DormandPrince54> = 97.0 / 120000;

template <class Scheme>
double first_turn(const AcceptedState& from, double tolerance) {
    Vec3<double> axis;
    return uses_spinning_chart<Scheme> && find_steady_axis(from, axis)
               ? DBL_MAX
               : 2 * ode::inverse_root(turn_error<Scheme> / tolerance, Scheme::Tableau::order);
}

template <class Scheme>
void choose_chart(Substep& substep) {
    substep.spinning = uses_spinning_chart<Scheme> && find_steady_axis(substep.from, substep.axis);
}

template <class Scheme>
Status attempt(RigidForce& force, const Tolerances& tolerances, Substep& substep) {
    const auto in = [&]<class Chart>(Chart) {
        return [&]<class L>() {
            return Scheme::attempt(
                Stages<typename Scheme::Tableau, Chart, L>{force, &tolerances, substep},
                substep.error);
        };
    };
    if constexpr (uses_spinning_chart<Scheme>) {
        choose_chart<Scheme>(substep);
        if (substep.spinning) {
            // Its substeps are few, so it is not worth compiling twice.
            return on_baseline(in(SpinningChart{}));
        }
    }
    return on_lanes(false, in(PlainChart{}));
}

template <class Tableau, class Chart>
[[gnu::flatten]] Status run_dense_stages(RigidForce& force, Substep& substep) {
    return Stages<Tableau, Chart, Narrow>{force, nullptr, substep}
        .template run<Tableau::result_stage + 1, Tableau::stages - 1>();
}

template <class Tableau>
Status make_dense(RigidForce& force, Substep& substep, DenseOutput& dense) {
    if constexpr (Tableau::stages > Tableau::result_stage + 1) {
        MATH_ENGINE_TRY(substep.spinning ? run_dense_stages<Tableau, SpinningChart>(force, substep)
                                         : run_dense_stages<Tableau, PlainChart>(force, substep));
    }
    on_lanes(false, [&]<class L>() {
        for (const Part p : {orientation, position, velocity, spin}) {
            ode::make_dense_rows<Tableau>(
                [&](std::size_t j) { return Quad<L>::load(substep.slopes[j].parts[p]); },
                [&](std::size_t index, const Quad<L>& row) {
                    row.store(dense.rows[index].parts[p]);
                });
        }
    });
    dense.row_count = ode::dense_rows<Tableau>();
    return ok;
}

template <class Scheme>
constexpr Method method{Scheme::Tableau::order, first_turn<Scheme>, choose_chart<Scheme>,
                        attempt<Scheme>, make_dense<typename Scheme::Tableau>};

} // namespace

constinit const Method dormand_prince_54 = method<ode::DormandPrince54>;
constinit const Method dormand_prince_853 = method<ode::DormandPrince853>;

} // namespace math_engine::adaptive
