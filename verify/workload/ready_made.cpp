#include "verify/workload/ready_made.hpp"

namespace verify::workload {
namespace {

using Coefficients = math_engine_aerodynamic_coefficients_f64_t;

constexpr double airspeeds[] = {0.5, 2, 9};
constexpr double spin_ratios[] = {0.1, 3};
constexpr Coefficients entries[] = {{0.5, 0.1, 0.2},  {0.6, 0.3, 0.1}, {0.4, 0.1, 0.3},
                                    {0.5, 0.2, -0.1}, {0.2, 0, 0.4},   {0.3, 0.3, 0}};
constexpr math_engine_aerodynamic_table_f64_t table{airspeeds, 3, spin_ratios, 2, entries};

/// A fit whose drag turns negative at a high speed, which the force refuses.
math_engine_status_t fitted(double airspeed, double spin_ratio, void* ledger, Coefficients* out) {
    static_cast<Ledger*>(ledger)->add(airspeed, spin_ratio);
    *out = {1 - airspeed / 32, 1 / (2 + spin_ratio), 0.1};
    return MATH_ENGINE_STATUS_OK;
}

} // namespace

ReadyMade::ReadyMade(Ledger& ledger, Numbers& numbers) : use_projectile_(numbers.chance(0.5)) {
    CALL(math_engine_projectile_f64_init, frame, &projectile);
    ledger.add(projectile);
    projectile.gravity_mps2 = numbers.vector();
    projectile.wind_mps = numbers.vector();
    if (numbers.chance(0.5)) {
        projectile.lift_reference_direction = numbers.vector();
    }
    projectile.fluid_density_kg_per_m3 = 1.2;
    projectile.reference_area_m2 = numbers.fraction();
    projectile.characteristic_length_m = numbers.fraction();
    projectile.mass_kg = numbers.scale(0, 2);
    projectile.spin_decay_per_second = numbers.fraction();
    projectile.coefficients = numbers.pick(entries);
    const int source = numbers.integer(1, 3);
    projectile.coefficients_table = source == 1 ? &table : nullptr;
    projectile.coefficients_callback = source == 2 ? fitted : nullptr;
    projectile.coefficients_user_data = &ledger;
    CALL(math_engine_projectile_f64_validate, &projectile);

    CALL(math_engine_rigid_body_f64_init, frame, &body);
    ledger.add(body);
    body.gravity_mps2 = numbers.vector();
    body.body_force_n = numbers.vector();
    body.body_torque_nm = numbers.vector();
    body.mass_kg = numbers.scale(0, 2);
    body.inertia_kg_m2 = {numbers.scale(1, 1), 3, 4, numbers.fraction(), -0.3, 0.2};
    CALL(math_engine_rigid_body_f64_validate, &body);
}

math_engine_rigid_acceleration_f64_fn
ReadyMade::function([[maybe_unused]] const Ledger& ledger) const {
    return use_projectile_ ? FUNCTION(math_engine_projectile_acceleration_f64)
                           : FUNCTION(math_engine_rigid_body_acceleration_f64);
}

} // namespace verify::workload
