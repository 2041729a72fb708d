// The projectile's entry points: check, compute, commit.
#include "forces/call.hpp"
#include "forces/coefficients.hpp"
#include "forces/trapless.hpp"
#include "inertial/mass.hpp"

using namespace math_engine;
using namespace math_engine::forces;

namespace {

[[gnu::always_inline]] inline Status find_accelerations(const State& state,
                                                        const AbiProjectile& projectile,
                                                        double mass, HostTraps traps,
                                                        Accelerations<double>& out) {
    const Projectile<double> numbers = numbers_of(projectile, mass);
    const Vec3 spin = from_abi(state.angular_velocity_radps);
    const Vec3 flow = from_abi(state.linear_velocity_mps) - numbers.wind;
    const double speed = math_engine::sqrt(dot(flow, flow));
    Coefficients<double> coefficients;
    MATH_ENGINE_TRY(find_coefficients(projectile, speed, spin, traps, coefficients));
    out = projectile_accelerations(numbers, coefficients, flow, speed, spin);
    return ok;
}

} // namespace

Status forces::check_projectile(const AbiProjectile* p, OwnMass own_mass) {
    MATH_ENGINE_TRY(check_input_header<"projectile">(p));
    MATH_ENGINE_TRY(check_zero<"projectile.reserved0">(p->reserved0));
    MATH_ENGINE_TRY(check_finite<"projectile.gravity_mps2">(p->gravity_mps2));
    MATH_ENGINE_TRY(check_finite<"projectile.wind_mps">(p->wind_mps));
    MATH_ENGINE_TRY(
        check_finite<"projectile.lift_reference_direction">(p->lift_reference_direction));
    MATH_ENGINE_TRY(
        check_not_negative<"projectile.fluid_density_kg_per_m3">(p->fluid_density_kg_per_m3));
    MATH_ENGINE_TRY(check_not_negative<"projectile.reference_area_m2">(p->reference_area_m2));
    MATH_ENGINE_TRY(
        check_not_negative<"projectile.characteristic_length_m">(p->characteristic_length_m));
    if (own_mass == OwnMass::used) {
        MATH_ENGINE_TRY(check_positive<"projectile.mass_kg">(p->mass_kg));
    }
    MATH_ENGINE_TRY(
        check_not_negative<"projectile.spin_decay_per_second">(p->spin_decay_per_second));
    return check_coefficients(*p);
}

Status forces::accelerate_projectile(const State* state, const AbiProjectile* projectile,
                                     HostTraps traps, Vector* out_linear, Vector* out_angular) {
    MATH_ENGINE_TRY(check_projectile(projectile));
    MATH_ENGINE_TRY(check_call<"projectile">(state, projectile->frame_id, out_linear, out_angular));

    Accelerations<double> accelerations;
    MATH_ENGINE_TRY(
        find_accelerations(*state, *projectile, projectile->mass_kg, traps, accelerations));
    return commit(accelerations, *out_linear, *out_angular);
}

Status forces::load_projectile(const State* state, const inertial::AbiMass* properties,
                               const AbiProjectile* projectile, HostTraps traps, Vector* out_force,
                               Vector* out_torque) {
    MATH_ENGINE_TRY(inertial::check_mass(properties));
    MATH_ENGINE_TRY(check_projectile(projectile, OwnMass::ignored));
    MATH_ENGINE_TRY(
        check_load_call<"projectile">(state, projectile->frame_id, out_force, out_torque));

    const inertial::Mass<double> mass = inertial::mass_of(*properties);
    Accelerations<double> accelerations;
    MATH_ENGINE_TRY(find_accelerations(*state, *projectile, mass.mass_kg, traps, accelerations));
    return commit_load(load_for(accelerations, mass, from_abi(state->orientation)), *out_force,
                       *out_torque);
}

Status forces::trapless_projectile(double /*time*/, const State* state, void* projectile,
                                   Vector* out_linear, Vector* out_angular) {
    return accelerate_projectile(state, static_cast<const AbiProjectile*>(projectile), {},
                                 out_linear, out_angular);
}

Status math_engine_projectile_f64_init(uint64_t frame_id, AbiProjectile* out_projectile) {
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(check_pointer<"out_projectile">(out_projectile));
    *out_projectile = input_in_frame<AbiProjectile>(frame_id);
    return ok;
}

Status math_engine_projectile_f64_validate(const AbiProjectile* projectile) {
    const SuspendedTraps traps;
    MATH_ENGINE_TRY(check_projectile(projectile));
    const auto* const table = projectile->coefficients_table;
    return table == nullptr ? ok : check_table_entries(*table);
}

Status math_engine_projectile_acceleration_f64(double /*local_time_seconds*/, const State* state,
                                               void* projectile,
                                               Vector* out_linear_acceleration_mps2,
                                               Vector* out_angular_acceleration_radps2) {
    const SuspendedTraps traps;
    return accelerate_projectile(state, static_cast<const AbiProjectile*>(projectile), traps,
                                 out_linear_acceleration_mps2, out_angular_acceleration_radps2);
}

Status math_engine_projectile_load_f64(double /*local_time_seconds*/, const State* state,
                                       const inertial::AbiMass* properties, void* projectile,
                                       Vector* out_force_n, Vector* out_torque_nm) {
    const SuspendedTraps traps;
    return load_projectile(state, properties, static_cast<const AbiProjectile*>(projectile), traps,
                           out_force_n, out_torque_nm);
}
