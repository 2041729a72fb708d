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

[[gnu::flatten]] Status attempt(RigidForce& force, const Tolerances& tolerances, Substep& substep) {
    MATH_ENGINE_TRY(Stages<Tableau, PlainChart>::run<0, Tableau::result_stage>(force, substep));
    substep.error = error_norm(weighted<row<Tableau::error>>(substep),
                               allowance(tolerances, substep.from.y, substep.to.y));
    return ok;
}

Status make_dense(RigidForce& /*force*/, Substep& substep, DenseOutput& dense) {
    fill_dense<Tableau>(substep, dense);
    return ok;
}

} // namespace

constinit const Method dormand_prince_54{Tableau::order, first_turn, attempt, make_dense};

} // namespace math_engine::adaptive
