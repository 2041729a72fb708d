// Euler's equations. They are solved in the body's frame, where the inertia is constant. The
// angular acceleration then only needs turning: the frame's own rotation adds w x w = 0.
#include <math_engine/math_engine_forces.h>

#include "core/traps.hpp"
#include "forces/call.hpp"
#include "forces/trapless.hpp"
#include "inertial/mass.hpp"

using namespace math_engine;
using namespace math_engine::forces;

namespace {

using RigidBody = math_engine_rigid_body_f64_t;
using Inertia = math_engine_inertia_f64_t;

Vec3<double> times(const Inertia& i, const Vec3<double>& v) {
    return {dot(Vec3{i.xx, i.xy, i.xz}, v), dot(Vec3{i.xy, i.yy, i.yz}, v),
            dot(Vec3{i.xz, i.yz, i.zz}, v)};
}

/// L D L^T, which unlike a determinant keeps to the scale of the entries. The tensor is positive
/// definite when the pivots are positive.
struct Factors {
    Vec3<double> pivots;
    double yx, zx, zy;

    static Factors of(const Inertia& i) {
        const double yx = i.xy / i.xx;
        const double zx = i.xz / i.xx;
        const double second = i.yy - yx * i.xy;
        const double coupling = i.yz - zx * i.xy;
        const double zy = coupling / second;
        return {{i.xx, second, i.zz - zx * i.xz - zy * coupling}, yx, zx, zy};
    }

    [[nodiscard]] Vec3<double> solve(const Vec3<double>& b) const {
        const double forward_y = b.y - yx * b.x;
        const double z = (b.z - zx * b.x - zy * forward_y) / pivots.z;
        const double y = forward_y / pivots.y - zy * z;
        return {b.x / pivots.x - yx * y - zx * z, y, z};
    }
};

/// All but the mass and the inertia.
Status check_loads(const RigidBody* body) {
    MATH_ENGINE_TRY(check_input_header<"body">(body));
    MATH_ENGINE_TRY(check_zero<"body.reserved0">(body->reserved0));
    MATH_ENGINE_TRY(check_finite<"body.gravity_mps2">(body->gravity_mps2));
    MATH_ENGINE_TRY(check_finite<"body.body_force_n">(body->body_force_n));
    return check_finite<"body.body_torque_nm">(body->body_torque_nm);
}

Status check_body(const RigidBody* body, Factors& factors) {
    MATH_ENGINE_TRY(check_loads(body));
    MATH_ENGINE_TRY(check_positive<"body.mass_kg">(body->mass_kg));
    const Inertia& i = body->inertia_kg_m2;
    MATH_ENGINE_REQUIRE(all_finite(i.xx, i.yy, i.zz, i.xy, i.xz, i.yz), NON_FINITE,
                        "body.inertia_kg_m2 must be finite");
    factors = Factors::of(i);
    MATH_ENGINE_REQUIRE(factors.pivots.x > 0 && factors.pivots.y > 0 && factors.pivots.z > 0,
                        INVALID_ARGUMENT, "body.inertia_kg_m2 must be positive definite");
    return ok;
}

} // namespace

Status forces::trapless_rigid_body(double /*time*/, const State* state, void* body,
                                   Vector* out_linear, Vector* out_angular) {
    const auto* const b = static_cast<const RigidBody*>(body);
    Factors factors;
    MATH_ENGINE_TRY(check_body(b, factors));
    MATH_ENGINE_TRY(check_call<"body">(state, b->frame_id, out_linear, out_angular));

    const Quaternion<double> q = normalized(from_abi(state->orientation));
    const Vec3 spin = rotate(conjugate(q), from_abi(state->angular_velocity_radps));
    const Vec3 torque = from_abi(b->body_torque_nm) - cross(spin, times(b->inertia_kg_m2, spin));
    return commit({from_abi(b->gravity_mps2) + rotate(q, from_abi(b->body_force_n) / b->mass_kg),
                   rotate(q, factors.solve(torque))},
                  *out_linear, *out_angular);
}

Status math_engine_rigid_body_f64_init(uint64_t frame_id, RigidBody* out_body) {
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(check_pointer<"out_body">(out_body));
    *out_body = input_in_frame<RigidBody>(frame_id);
    return ok;
}

Status math_engine_rigid_body_f64_validate(const RigidBody* body) {
    const SuspendedTraps traps;
    Factors factors;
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
    const auto* const b = static_cast<const RigidBody*>(body);
    MATH_ENGINE_TRY(inertial::check_mass(properties));
    MATH_ENGINE_TRY(check_loads(b));
    MATH_ENGINE_TRY(check_load_call<"body">(state, b->frame_id, out_force_n, out_torque_nm));

    const Quaternion<double> q = normalized(from_abi(state->orientation));
    return commit_load(
        {properties->mass_kg * from_abi(b->gravity_mps2) + rotate(q, from_abi(b->body_force_n)),
         rotate(q, from_abi(b->body_torque_nm))},
        *out_force_n, *out_torque_nm);
}
