// Where a projectile's coefficients come from: its constants, a table or a callback.
#pragma once

#include <math_engine/math_engine_inertial.h>

#include "core/checks.hpp"
#include "core/traps.hpp"
#include "forces/projectile.hpp"

namespace math_engine::forces {

using AbiProjectile = math_engine_projectile_f64_t;

inline Projectile<double> numbers_of(const AbiProjectile& p, double mass) {
    return {from_abi(p.gravity_mps2),
            from_abi(p.wind_mps),
            from_abi(p.lift_reference_direction),
            p.fluid_density_kg_per_m3,
            p.reference_area_m2,
            p.characteristic_length_m,
            mass,
            p.spin_decay_per_second};
}

/// A load takes the mass from the step's mass properties.
enum class OwnMass { used, ignored };

/// Checks all of a projectile but the entries of its table.
Status check_projectile(const AbiProjectile* projectile, OwnMass own_mass = OwnMass::used);

/// Checks the three sources, but not the entries of the table, which may be many.
Status check_coefficients(const AbiProjectile& projectile);

/// Checks those entries, once the rest has passed.
Status check_table_entries(const math_engine_aerodynamic_table_f64_t& table);

/// For a checked projectile. At zero speed nothing is looked up.
Status find_coefficients(const AbiProjectile& projectile, double speed, const Vec3<double>& spin,
                         HostTraps traps, Coefficients<double>& out);

/// math_engine_projectile_acceleration_f64(), once `traps` are suspended.
Status accelerate_projectile(const math_engine_motion_state_f64_t* state,
                             const AbiProjectile* projectile, HostTraps traps,
                             math_engine_vec3_f64_t* out_linear,
                             math_engine_vec3_f64_t* out_angular);

/// Likewise math_engine_projectile_load_f64().
Status load_projectile(const math_engine_motion_state_f64_t* state,
                       const math_engine_mass_properties_f64_t* properties,
                       const AbiProjectile* projectile, HostTraps traps,
                       math_engine_vec3_f64_t* out_force, math_engine_vec3_f64_t* out_torque);

} // namespace math_engine::forces
