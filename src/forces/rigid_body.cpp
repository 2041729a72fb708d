// The rigid body's entry points: check, compute, commit.
#include "forces/rigid_body.hpp"

#include "core/traps.hpp"
#include "forces/call.hpp"
#include "forces/trapless.hpp"
#include "inertial/mass.hpp"

using namespace math_engine;
using namespace math_engine::forces;

namespace {

using AbiBody = math_engine_rigid_body_f64_t;

/// All but the mass and the inertia.
Status check_loads(const AbiBody* body) {
    MATH_ENGINE_TRY(check_input_header<"body">(body));
    MATH_ENGINE_TRY(check_zero<"body.reserved0">(body->reserved0));
    MATH_ENGINE_TRY(check_finite<"body.gravity_mps2">(body->gravity_mps2));
    MATH_ENGINE_TRY(check_finite<"body.body_force_n">(body->body_force_n));
    return check_finite<"body.body_torque_nm">(body->body_torque_nm);
}

Status check_body(const AbiBody* body, Factors<double>& factors) {
    MATH_ENGINE_TRY(check_loads(body));
    MATH_ENGINE_TRY(check_positive<"body.mass_kg">(body->mass_kg));
    const math_engine_inertia_f64_t& i = body->inertia_kg_m2;
    MATH_ENGINE_REQUIRE(all_finite(i.xx, i.yy, i.zz, i.xy, i.xz, i.yz), NON_FINITE,
                        "body.inertia_kg_m2 must be finite");
    factors = factors_of(i);
    MATH_ENGINE_REQUIRE(factors.pivots.x > 0 && factors.pivots.y > 0 && factors.pivots.z > 0,
                        INVALID_ARGUMENT, "body.inertia_kg_m2 must be positive definite");
    return ok;
}

} // namespace

Status forces::trapless_rigid_body(double /*time*/, const State* state, void* body,
                                   Vector* out_linear, Vector* out_angular) {
    const auto* const b = static_cast<const AbiBody*>(body);
    Factors<double> factors;
    MATH_ENGINE_TRY(check_body(b, factors));
    MATH_ENGINE_TRY(check_call<"body">(state, b->frame_id, out_linear, out_angular));

    return commit(
        numbers_of(*b, factors)
            .accelerations(from_abi(state->orientation), from_abi(state->angular_velocity_radps)),
        *out_linear, *out_angular);
}

Status math_engine_rigid_body_f64_init(uint64_t frame_id, AbiBody* out_body) {
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(check_pointer<"out_body">(out_body));
    *out_body = input_in_frame<AbiBody>(frame_id);
    return ok;
}

Status math_engine_rigid_body_f64_validate(const AbiBody* body) {
    const SuspendedTraps traps;
    Factors<double> factors;
    return check_body(body, factors);
}

Status math_engine_rigid_body_acceleration_f64(double local_time_seconds, const State* state,
                                               void* body, Vector* out_linear_acceleration_mps2,
                                               Vector* out_angular_acceleration_radps2) {
    const SuspendedTraps traps;
    return trapless_rigid_body(local_time_seconds, state, body, out_linear_acceleration_mps2,
                               out_angular_acceleration_radps2);
}

Status math_engine_rigid_body_load_f64(double /*local_time_seconds*/, const State* state,
                                       const inertial::AbiMass* properties, void* body,
                                       Vector* out_force_n, Vector* out_torque_nm) {
    const SuspendedTraps traps;
    const auto* const b = static_cast<const AbiBody*>(body);
    MATH_ENGINE_TRY(inertial::check_mass(properties));
    MATH_ENGINE_TRY(check_loads(b));
    MATH_ENGINE_TRY(check_load_call<"body">(state, b->frame_id, out_force_n, out_torque_nm));

    const Quaternion<double> q = normalized(from_abi(state->orientation));
    return commit_load(
        {properties->mass_kg * from_abi(b->gravity_mps2) + rotate(q, from_abi(b->body_force_n)),
         rotate(q, from_abi(b->body_torque_nm))},
        *out_force_n, *out_torque_nm);
}
