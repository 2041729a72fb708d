// The projectile's force on a block of bodies.
#include "batch/footprint.hpp"
#include "batch/sweep.hpp"
#include "forces/coefficients.hpp"

namespace math_engine::batch {
namespace {

using Projectiles = math_engine_batch_projectile_f64_t;
using forces::AbiProjectile;

/// The ABI's projectile with any scalar for its numbers.
template <class T>
struct Numbers {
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

/// As in core/checks.hpp.
template <class L>
L zero_if_finite(const Vec3<L>& v) {
    return 0.0 * v.x * v.y * v.z;
}

/// The limits of a projectile's numbers. Any other that is not finite shows in the accelerations.
template <class L>
bool is_valid(const Numbers<L>& p) {
    const L poison = zero_if_finite(p.lift_reference_direction) * p.mass_kg;
    return all(poison == 0.0 && p.mass_kg > 0.0 && 0.0 <= p.fluid_density_kg_per_m3 &&
               0.0 <= p.reference_area_m2 && 0.0 <= p.characteristic_length_m &&
               0.0 <= p.spin_decay_per_second && 0.0 <= p.coefficients.drag &&
               0.0 <= p.coefficients.lift);
}

/// With `AllShared`, the compiler takes the work on the parameters out of the loop.
template <bool AllShared>
struct ForceJob {
    math_engine_batch_const_vec3_f64_t velocity, spin;
    Vectors out_linear, out_angular;
    const Projectiles* arrays;
    std::size_t first;
    const AbiProjectile* shared;
    HostTraps traps;

    template <class L>
    auto for_lanes() const {
        const auto numbers_at = [*this](const Projectiles& given, At at) {
            Numbers<L> p;
            for_each_field([&](auto&... field) { at.read_or_share(field...); }, given, *shared, p);
            return p;
        };
        if constexpr (AllShared) {
            return [*this, p = numbers_at({}, At{})](At at) { return in_lanes(at, p); };
        } else {
            return [*this, numbers_at](At at) {
                const Numbers<L> p = numbers_at(*arrays, At{first + at.index});
                return is_valid(p) && in_lanes(at, p);
            };
        }
    }

    template <class L>
    bool in_lanes(At at, const Numbers<L>& p) const {
        Vec3<L> v;
        Vec3<L> w;
        at.read(velocity, v);
        at.read(spin, w);
        const Vec3<L> flow = v - p.wind_mps;
        const Accelerations<L> a = forces::projectile_accelerations<L>(
            {p.gravity_mps2, p.wind_mps, p.lift_reference_direction, p.fluid_density_kg_per_m3,
             p.reference_area_m2, p.characteristic_length_m, p.mass_kg, p.spin_decay_per_second},
            p.coefficients, flow, sqrt(dot(flow, flow)), w);
        if (!all(zero_if_finite(a.linear) * zero_if_finite(a.angular) == 0.0)) {
            return false;
        }
        at.write(out_linear, a.linear);
        at.write(out_angular, a.angular);
        return true;
    }

    Status alone(At at) const {
        AbiProjectile own = *shared;
        for_each_field([&](auto&... field) { At{first + at.index}.read_given(field...); }, *arrays,
                       own);
        State state = state_at_rest(own.frame_id);
        at.read(velocity, state.linear_velocity_mps);
        at.read(spin, state.angular_velocity_radps);
        math_engine_vec3_f64_t linear;
        math_engine_vec3_f64_t angular;
        MATH_ENGINE_TRY(forces::accelerate_projectile(&state, &own, traps, &linear, &angular));
        at.write(out_linear, linear);
        at.write(out_angular, angular);
        return ok;
    }
};

template <bool AllShared>
void evaluate(const Block& block, const Projectiles& projectiles, HostTraps traps,
              const Vectors& out_linear, const Vectors& out_angular, Status* out_statuses) {
    const ForceJob<AllShared> job{block.linear_velocity_mps,
                                  block.angular_velocity_radps,
                                  out_linear,
                                  out_angular,
                                  &projectiles,
                                  block.first,
                                  projectiles.shared,
                                  traps};
    const bool constant_coefficients =
        job.shared->coefficients_table == nullptr && job.shared->coefficients_callback == nullptr;
    sweep(job, constant_coefficients, block.flags, 0, block.count, out_statuses);
}

} // namespace
} // namespace math_engine::batch

using namespace math_engine;
using namespace math_engine::batch;

Status math_engine_batch_projectile_acceleration_f64(double /*local_time_seconds*/,
                                                     const Block* block, void* projectiles,
                                                     const Vectors* out_linear_acceleration_mps2,
                                                     const Vectors* out_angular_acceleration_radps2,
                                                     Status* out_statuses) {
    const SuspendedTraps traps;
    const auto* const arrays = static_cast<const Projectiles*>(projectiles);
    MATH_ENGINE_TRY(check_bodies<"block">(block));
    MATH_ENGINE_TRY(check_header<"projectiles">(arrays));
    MATH_ENGINE_REQUIRE(arrays->shared != nullptr, INVALID_ARGUMENT,
                        "projectiles.shared must point to a projectile");
    MATH_ENGINE_TRY(forces::check_projectile(arrays->shared));
    MATH_ENGINE_REQUIRE(block->frame_id == arrays->shared->frame_id, INVALID_ARGUMENT,
                        "block.frame_id must equal projectile.frame_id");
    MATH_ENGINE_TRY(check_pointer<"out_linear_acceleration_mps2">(out_linear_acceleration_mps2));
    MATH_ENGINE_TRY(
        check_pointer<"out_angular_acceleration_radps2">(out_angular_acceleration_radps2));
    Footprint footprint(block->first, block->count);
    for_each_field([&](const auto& field) { footprint.may_read(field); }, *arrays);
    const bool all_shared = footprint.reads_nothing();
    footprint.start_at(0);
    footprint.reads<"block.linear_velocity_mps">(block->linear_velocity_mps);
    footprint.reads<"block.angular_velocity_radps">(block->angular_velocity_radps);
    footprint.writes<"out_linear_acceleration_mps2">(*out_linear_acceleration_mps2);
    footprint.writes<"out_angular_acceleration_radps2">(*out_angular_acceleration_radps2);
    footprint.writes<"out_statuses">(out_statuses);
    MATH_ENGINE_TRY(footprint.check());

    (all_shared ? evaluate<true> : evaluate<false>)(*block, *arrays, traps,
                                                    *out_linear_acceleration_mps2,
                                                    *out_angular_acceleration_radps2, out_statuses);
    return ok;
}
