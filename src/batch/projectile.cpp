// The projectile's force on a block of bodies, as accelerations or as a load.
#include "batch/projectile.hpp"

#include "batch/masses.hpp"
#include "batch/sweep.hpp"

namespace math_engine::batch {
namespace {

/// The limits of a projectile's numbers. Any other that is not finite shows in the accelerations.
template <class L>
bool is_valid(const ProjectileNumbers<L>& p) {
    const auto& [drag, lift, magnus] = p.coefficients; // A table would hide them.
    const L poison = zero_if_finite(p.lift_reference_direction) * p.mass_kg * drag * lift * magnus;
    return all(poison == 0.0 && p.mass_kg > 0.0 && 0.0 <= p.fluid_density_kg_per_m3 &&
               0.0 <= p.reference_area_m2 && 0.0 <= p.characteristic_length_m &&
               0.0 <= p.spin_decay_per_second && 0.0 <= drag && 0.0 <= lift);
}

/// A call that has passed its checks.
struct Flock {
    math_engine_batch_const_vec3_f64_t velocity, spin;
    Vectors out_linear, out_angular;
    const Projectiles* arrays;
    std::size_t first;
    const AbiProjectile* shared;
    const forces::Table* table;
    HostTraps traps;

    template <class L>
    bool accelerate(At at, const ProjectileNumbers<L>& p, Accelerations<L>& out) const {
        Vec3<L> v;
        Vec3<L> w;
        at.read(velocity, v);
        at.read(spin, w);
        return all(batch::accelerate(p, table, v, w, out));
    }

    template <class L>
    bool write_if_finite(At at, const Accelerations<L>& a) const {
        if (!all(zero_if_finite(a.linear) * zero_if_finite(a.angular) == 0.0)) {
            return false;
        }
        at.write(out_linear, a.linear);
        at.write(out_angular, a.angular);
        return true;
    }

    /// `single(state, projectile, out_linear, out_angular)` is the single call.
    template <class Single>
    Status alone(At at, Single single) const {
        AbiProjectile own = *shared;
        for_each_field([&](auto&... field) { At{first + at.index}.read_given(field...); }, *arrays,
                       own);
        State state = state_at_rest(own.frame_id);
        at.read(velocity, state.linear_velocity_mps);
        at.read(spin, state.angular_velocity_radps);
        math_engine_vec3_f64_t linear;
        math_engine_vec3_f64_t angular;
        MATH_ENGINE_TRY(single(state, own, linear, angular));
        at.write(out_linear, linear);
        at.write(out_angular, angular);
        return ok;
    }
};

/// With `AllShared`, the compiler takes the work on the parameters out of the loop.
template <bool AllShared>
struct ForceJob {
    Flock flock;

    template <class L>
    auto for_lanes() const {
        if constexpr (AllShared) {
            return [f = flock, p = numbers_at<L>(At{}, {}, *flock.shared)](At at) {
                Accelerations<L> a;
                return f.accelerate(at, p, a) && f.write_if_finite(at, a);
            };
        } else {
            return [f = flock](At at) {
                const ProjectileNumbers<L> p =
                    numbers_at<L>(At{f.first + at.index}, *f.arrays, *f.shared);
                Accelerations<L> a;
                return is_valid(p) && f.accelerate(at, p, a) && f.write_if_finite(at, a);
            };
        }
    }

    Status alone(At at) const {
        return flock.alone(
            at, [&](const State& state, const AbiProjectile& own, auto& linear, auto& angular) {
                return forces::accelerate_projectile(&state, &own, flock.traps, &linear, &angular);
            });
    }
};

template <bool AllShared>
struct LoadJob {
    Flock flock;
    math_engine_batch_const_quat_f64_t orientation;
    Masses masses;

    template <class L>
    auto for_lanes() const {
        const auto in_lanes = [f = flock, arrays = orientation](At at, ProjectileNumbers<L> p,
                                                                const inertial::Mass<L>& mass) {
            p.mass_kg = mass.mass_kg;
            Quaternion<L> q;
            at.read(arrays, q);
            Accelerations<L> a;
            return (AllShared || (is_valid(p) && all(is_valid(mass)))) &&
                   all(has_unit_length(q, default_unit_tolerance)) && f.accelerate(at, p, a) &&
                   f.write_if_finite(at, load_for(a, mass, q));
        };
        if constexpr (AllShared) {
            return [in_lanes, p = numbers_at<L>(At{}, {}, *flock.shared),
                    mass = masses.of_shared<L>()](At at) { return in_lanes(at, p, mass); };
        } else {
            return [*this, in_lanes](At at) {
                const At body{flock.first + at.index};
                return in_lanes(at, numbers_at<L>(body, *flock.arrays, *flock.shared),
                                masses.of_group<L>(body));
            };
        }
    }

    Status alone(At at) const {
        const inertial::AbiMass mass = masses.of_body(At{flock.first + at.index});
        return flock.alone(
            at, [&](State& state, const AbiProjectile& own, auto& force, auto& torque) {
                at.read(orientation, state.orientation);
                return forces::load_projectile(&state, &mass, &own, flock.traps, &force, &torque);
            });
    }
};

template <class Job>
void evaluate(const Job& job, const Block& block, Status* out_statuses) {
    const bool suits_lanes = job.flock.shared->coefficients_callback == nullptr;
    sweep(job, suits_lanes, block.flags, 0, block.count, out_statuses);
}

/// `footprint` has the arrays of the parameters already, and now counts from the block's start.
template <Text Linear, Text Angular>
Status check_arrays(const Block& block, const Vectors* out_linear, const Vectors* out_angular,
                    const Status* out_statuses, Footprint& footprint) {
    MATH_ENGINE_TRY(check_pointer<Linear>(out_linear));
    MATH_ENGINE_TRY(check_pointer<Angular>(out_angular));
    footprint.reads<"block.linear_velocity_mps">(block.linear_velocity_mps);
    footprint.reads<"block.angular_velocity_radps">(block.angular_velocity_radps);
    footprint.writes<Linear>(*out_linear);
    footprint.writes<Angular>(*out_angular);
    footprint.writes<"out_statuses">(out_statuses);
    return footprint.check();
}

Flock flock_of(const Block& block, const Projectiles& arrays, const Vectors& out_linear,
               const Vectors& out_angular, HostTraps traps) {
    return {block.linear_velocity_mps,
            block.angular_velocity_radps,
            out_linear,
            out_angular,
            &arrays,
            block.first,
            arrays.shared,
            arrays.shared->coefficients_table,
            traps};
}

} // namespace

Status check_projectiles(const Projectiles* arrays, std::uint64_t frame_id,
                         forces::OwnMass own_mass) {
    MATH_ENGINE_TRY(check_header<"projectiles">(arrays));
    MATH_ENGINE_REQUIRE(arrays->shared != nullptr, INVALID_ARGUMENT,
                        "projectiles.shared must point to a projectile");
    MATH_ENGINE_TRY(forces::check_projectile(arrays->shared, own_mass));
    MATH_ENGINE_REQUIRE(frame_id == arrays->shared->frame_id, INVALID_ARGUMENT,
                        "block.frame_id must equal projectile.frame_id");
    return ok;
}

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
    MATH_ENGINE_TRY(check_projectiles(arrays, block->frame_id, forces::OwnMass::used));
    Footprint footprint(block->first, block->count);
    for_each_field([&](const auto& field) { footprint.may_read(field); }, *arrays);
    const bool all_shared = footprint.reads_nothing();
    footprint.start_at(0);
    MATH_ENGINE_TRY(check_arrays<"out_linear_acceleration_mps2", "out_angular_acceleration_radps2">(
        *block, out_linear_acceleration_mps2, out_angular_acceleration_radps2, out_statuses,
        footprint));

    const Flock flock = flock_of(*block, *arrays, *out_linear_acceleration_mps2,
                                 *out_angular_acceleration_radps2, traps);
    if (all_shared) {
        evaluate(ForceJob<true>{flock}, *block, out_statuses);
    } else {
        evaluate(ForceJob<false>{flock}, *block, out_statuses);
    }
    return ok;
}

Status math_engine_batch_projectile_load_f64(double /*local_time_seconds*/, const Block* block,
                                             const AbiMasses* properties, void* projectiles,
                                             const Vectors* out_force_n,
                                             const Vectors* out_torque_nm, Status* out_statuses) {
    const SuspendedTraps traps;
    const auto* const arrays = static_cast<const Projectiles*>(projectiles);
    MATH_ENGINE_TRY(check_masses(properties));
    MATH_ENGINE_TRY(check_bodies<"block">(block));
    MATH_ENGINE_TRY(check_projectiles(arrays, block->frame_id, forces::OwnMass::ignored));
    const Masses masses(*properties);
    Footprint footprint(block->first, block->count);
    for_each_field([&](const auto& field) { footprint.may_read(field); }, *arrays);
    masses.add_to(footprint);
    const bool all_shared = footprint.reads_nothing();
    footprint.start_at(0);
    footprint.reads<"block.orientation">(block->orientation);
    MATH_ENGINE_TRY(check_arrays<"out_force_n", "out_torque_nm">(*block, out_force_n, out_torque_nm,
                                                                 out_statuses, footprint));

    const Flock flock = flock_of(*block, *arrays, *out_force_n, *out_torque_nm, traps);
    if (all_shared) {
        evaluate(LoadJob<true>{flock, block->orientation, masses}, *block, out_statuses);
    } else {
        evaluate(LoadJob<false>{flock, block->orientation, masses}, *block, out_statuses);
    }
    return ok;
}
