// What moves a batch of bodies: the engine's projectile, or a Python function.
#pragma once

#include "arrays.hpp"
#include "interrupt.hpp"

#include <math_engine/math_engine_inertial.h>

#include <deque>

namespace native {

constexpr std::uint64_t batch_frame = 1;
constexpr std::size_t state_rows = 13;

/// The engine's projectile. Each number is given as an array: one for all bodies, or one for each.
class Projectiles {
  public:
    Projectiles(const py::dict& numbers, std::size_t count) : numbers_(numbers), count_(count) {
        check(math_engine_projectile_f64_init(batch_frame, &shared_));
        check(math_engine_batch_projectile_f64_init(&shared_, &each));
        shared_.mass_kg = 1; // It must be valid even where each body has its own.
        set("gravity_mps2", shared_.gravity_mps2, each.gravity_mps2);
        set("wind_mps", shared_.wind_mps, each.wind_mps);
        set("lift_reference_direction", shared_.lift_reference_direction,
            each.lift_reference_direction);
        set("fluid_density_kg_per_m3", shared_.fluid_density_kg_per_m3,
            each.fluid_density_kg_per_m3);
        set("reference_area_m2", shared_.reference_area_m2, each.reference_area_m2);
        set("characteristic_length_m", shared_.characteristic_length_m,
            each.characteristic_length_m);
        set("mass_kg", shared_.mass_kg, each.mass_kg);
        set("spin_decay_per_second", shared_.spin_decay_per_second, each.spin_decay_per_second);
        set("drag_coefficient", shared_.coefficients.drag, each.drag_coefficient);
        set("lift_coefficient", shared_.coefficients.lift, each.lift_coefficient);
        set("magnus_coefficient", shared_.coefficients.magnus, each.magnus_coefficient);
        check(math_engine_projectile_f64_validate(&shared_));
    }
    Projectiles(const Projectiles&) = delete; ///< `each` points into this.
    Projectiles& operator=(const Projectiles&) = delete;

    math_engine_batch_projectile_f64_t each{};

  private:
    void set(std::span<const double> given, double& shared, const double*& several) const {
        set_one_or_each(given, count_, shared, several,
                        "a projectile needs one number, or one for each body");
    }

    void set(const char* name, double& shared, const double*& several) {
        set(arrays_.emplace_back(numbers_[name]).span(), shared, several);
    }

    void set(const char* name, math_engine_vec3_f64_t& shared,
             math_engine_batch_const_vec3_f64_t& several) {
        const std::span given = arrays_.emplace_back(numbers_[name]).span();
        const std::size_t length = given.size() / 3;
        set(given.subspan(0, length), shared.x, several.x);
        set(given.subspan(length, length), shared.y, several.y);
        set(given.subspan(2 * length, length), shared.z, several.z);
    }

    py::dict numbers_;
    std::size_t count_;
    std::deque<Doubles<const double>> arrays_;
    math_engine_projectile_f64_t shared_{};
};

/// A Python function from the time, a block's states and its first body to 6 rows of accelerations,
/// or of forces and torques.
struct PythonForce {
    static math_engine_status_t call(double time, const math_engine_batch_block_f64_t* block,
                                     void* force, const math_engine_batch_vec3_f64_t* linear,
                                     const math_engine_batch_vec3_f64_t* angular,
                                     math_engine_status_t*) {
        const PythonForce& self = *static_cast<PythonForce*>(force);
        return self.interrupt.guard([&] {
            const Locked lock;
            const Doubles<const double> result(
                call_python(self.function, time, states_of(*block), block->first));
            if (result.size() != 6 * block->count) {
                throw py::value_error("the force has the wrong size");
            }
            const double* row = result.data();
            for (double* out :
                 {linear->x, linear->y, linear->z, angular->x, angular->y, angular->z}) {
                std::copy_n(row, block->count, out);
                row += block->count;
            }
        });
    }

    static math_engine_status_t load(double time, const math_engine_batch_block_f64_t* block,
                                     const math_engine_batch_mass_properties_f64_t*, void* self,
                                     const math_engine_batch_vec3_f64_t* force,
                                     const math_engine_batch_vec3_f64_t* torque,
                                     math_engine_status_t* statuses) {
        return call(time, block, self, force, torque, statuses);
    }

    static py::object states_of(const math_engine_batch_block_f64_t& block) {
        py::object states = make_array(py::make_tuple(state_rows, block.count));
        const Doubles<double> rows(states);
        double* out = rows.data();
        const auto& p = block.position_m;
        const auto& v = block.linear_velocity_mps;
        const auto& q = block.orientation;
        const auto& w = block.angular_velocity_radps;
        for (const double* row :
             {p.x, p.y, p.z, v.x, v.y, v.z, q.w, q.x, q.y, q.z, w.x, w.y, w.z}) {
            out = std::copy_n(row, block.count, out);
        }
        return states;
    }

    const py::object& function;
    Interrupt& interrupt;
};

} // namespace native
