// The projectiles of a batch, a group of lanes at a time.
#pragma once

#include "batch/arguments.hpp"
#include "batch/arrays.hpp"
#include "forces/coefficients.hpp"
#include "forces/table.hpp"

namespace math_engine::batch {

using Projectiles = math_engine_batch_projectile_f64_t;
using forces::AbiProjectile;

/// The ABI's projectile with any scalar for its numbers.
template <class T>
struct ProjectileNumbers {
    Vec3<T> gravity_mps2, wind_mps, lift_reference_direction;
    T fluid_density_kg_per_m3, reference_area_m2, characteristic_length_m, mass_kg;
    T spin_decay_per_second;
    forces::Coefficients<T> coefficients;
};

template <class Visit, class... Projectile>
void for_each_field(Visit visit, const Projectiles& arrays, Projectile&... p) {
    visit(arrays.gravity_mps2, p.gravity_mps2...);
    visit(arrays.wind_mps, p.wind_mps...);
    visit(arrays.lift_reference_direction, p.lift_reference_direction...);
    visit(arrays.fluid_density_kg_per_m3, p.fluid_density_kg_per_m3...);
    visit(arrays.reference_area_m2, p.reference_area_m2...);
    visit(arrays.characteristic_length_m, p.characteristic_length_m...);
    visit(arrays.mass_kg, p.mass_kg...);
    visit(arrays.spin_decay_per_second, p.spin_decay_per_second...);
    visit(arrays.drag_coefficient, p.coefficients.drag...);
    visit(arrays.lift_coefficient, p.coefficients.lift...);
    visit(arrays.magnus_coefficient, p.coefficients.magnus...);
}

template <class L>
ProjectileNumbers<L> numbers_at(At at, const Projectiles& given, const AbiProjectile& shared) {
    ProjectileNumbers<L> p;
    for_each_field([&](auto&... field) { at.read_or_share(field...); }, given, shared, p);
    return p;
}

/// Returns the lanes that the table, if there is one, has served.
template <class L>
auto accelerate(const ProjectileNumbers<L>& p, const forces::Table* table, const Vec3<L>& velocity,
                const Vec3<L>& spin, Accelerations<L>& out) {
    const Vec3<L> flow = velocity - p.wind_mps;
    const L speed = sqrt(dot(flow, flow));
    const forces::Projectile<L> numbers{p.gravity_mps2,
                                        p.wind_mps,
                                        p.lift_reference_direction,
                                        p.fluid_density_kg_per_m3,
                                        p.reference_area_m2,
                                        p.characteristic_length_m,
                                        p.mass_kg,
                                        p.spin_decay_per_second};
    if (table != nullptr) {
        return forces::tabulated_accelerations(*table, numbers, p.coefficients, flow, speed, spin,
                                               out);
    }
    out = forces::projectile_accelerations(numbers, p.coefficients, flow, speed, spin);
    return L::Condition::everywhere();
}

/// Checks the structs of a force's call on bodies in this frame.
Status check_projectiles(const Projectiles* arrays, std::uint64_t frame_id,
                         forces::OwnMass own_mass);

} // namespace math_engine::batch
