// Dormand-Prince 5(4) on the 13 components.
#include "dynamics/tableaux/dormand_prince_54.hpp"
#include "dynamics/adaptive/controller.hpp"
#include "dynamics/adaptive/stages.hpp"

namespace math_engine::adaptive {
namespace {

using Tableau = tableaux::DormandPrince54;

double first_turn(const Waypoint& /*from*/, double tolerance) {
    // The estimate for a steady turn by an angle a is this times (a/2)^5.
    constexpr double error_constant = 97.0 / 120000;
    return 2 * inverse_root(error_constant / tolerance, Tableau::order);
}

Status attempt(RigidForce& force, const Tolerances& tolerances, Substep& substep) {
    return on_lanes(false, [&]<class L>() {
        constexpr std::size_t result = Tableau::result_stage;
        MATH_ENGINE_TRY(Stages<Tableau, PlainChart, L>::template run<0, result>(force, substep));
        substep.error = error_norm(weighted<L, row<Tableau::error>>(substep),
                                   allowance(tolerances, substep, Point<L>::load(substep.to.y)));
        return ok;
    });
}

Status make_dense(RigidForce& /*force*/, Substep& substep, DenseOutput& dense) {
    fill_dense<Tableau>(substep, dense);
    return ok;
}

} // namespace

constinit const Method dormand_prince_54{Tableau::order, first_turn, attempt, make_dense};

} // namespace math_engine::adaptive
