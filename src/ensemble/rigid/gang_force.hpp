// The ready-made forces on a gang of bodies.
#pragma once

#include "forces/coefficients.hpp"
#include "forces/rigid_body.hpp"
#include "forces/table.hpp"
#include "numeric/gang.hpp"

#include <array>

namespace math_engine::ensemble {

/// A struct of doubles for each lane, laid out as the same struct of gangs.
template <template <class> class Shape>
class ForEachLane {
  public:
    void set(std::size_t lane, const Shape<double>& numbers) {
        const auto flat = std::bit_cast<std::array<double, count>>(numbers);
        for (std::size_t i = 0; i < count; ++i) {
            doubles_[i * gang_width + lane] = flat[i];
        }
    }

    [[nodiscard]] Shape<double> get(std::size_t lane) const {
        std::array<double, count> flat;
        for (std::size_t i = 0; i < count; ++i) {
            flat[i] = doubles_[i * gang_width + lane];
        }
        return std::bit_cast<Shape<double>>(flat);
    }

    template <class G>
    [[nodiscard]] Shape<G>& as() {
        return *reinterpret_cast<Shape<G>*>(doubles_);
    }

  private:
    static constexpr std::size_t count = sizeof(Shape<double>) / sizeof(double);

    alignas(gang_width * sizeof(double)) double doubles_[count * gang_width]{};
};

class GangForce {
  public:
    // Each is for a force that has passed the single call's checks.

    void set(std::size_t lane, const forces::AbiProjectile& projectile) {
        const auto& [drag, lift, magnus] = projectile.coefficients;
        projectiles_.set(lane, forces::numbers_of(projectile, projectile.mass_kg));
        coefficients_.set(lane, {drag, lift, magnus});
        tables_[lane] = projectile.coefficients_table;
    }

    void set(std::size_t lane, const math_engine_rigid_body_f64_t& body) {
        bodies_.set(lane, forces::numbers_of(body, forces::factors_of(body.inertia_kg_m2)));
        is_projectile_ = false;
    }

    /// Takes out of `lanes` those for which only the single call can tell what a table gives.
    template <class G>
    Accelerations<G> evaluate(const Vec3<G>& velocity, const Quaternion<G>& orientation,
                              const Vec3<G>& spin, LaneSet& lanes) {
        if (!is_projectile_) {
            return bodies_.as<G>().accelerations(orientation, spin);
        }
        const forces::Projectile<G>& projectile = projectiles_.as<G>();
        Vec3<G> flow = velocity - projectile.wind;
        G speed = sqrt(dot(flow, flow));
        forces::Coefficients<G> coefficients = coefficients_.as<G>();
        LaneSet rest =
            lanes_where(lanes, [this](std::size_t lane) { return tables_[lane] != nullptr; });
        G ratio = rest != 0 ? forces::spin_ratio_of(projectile.length, spin,
                                                    forces::direction_of(spin), speed)
                            : G(0);
        while (rest != 0) {
            const forces::Table* const table = tables_[std::countr_zero(rest)];
            const LaneSet alike =
                lanes_where(rest, [&](std::size_t lane) { return tables_[lane] == table; });
            rest &= ~alike;
            forces::Coefficients<G> found = coefficients;
            lanes &= ~alike | forces::look_up(*table, speed, ratio, found).lanes();
            auto has_it = G::Condition::of(alike);
            coefficients = {select(has_it, found.drag, coefficients.drag),
                            select(has_it, found.lift, coefficients.lift),
                            select(has_it, found.magnus, coefficients.magnus)};
        }
        return forces::projectile_accelerations(projectile, coefficients, flow, speed, spin);
    }

  private:
    ForEachLane<forces::Projectile> projectiles_;
    ForEachLane<forces::Coefficients> coefficients_;
    ForEachLane<forces::RigidBody> bodies_;
    const forces::Table* tables_[gang_width]{};
    bool is_projectile_ = true;
};

} // namespace math_engine::ensemble
