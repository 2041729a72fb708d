// How a state is the positions and velocities of x'' = a(t, x).
#pragma once

#include <math_engine/math_engine_ode.h>

#include <algorithm>

namespace math_engine::ode::symplectic {

/// The positions and then the velocities make a phase. A caller's state is one as it stands.
struct Coordinates {
    std::size_t count; ///< Of positions.
    /// Where a model's state has each element of a phase; else NULL.
    const std::size_t* places;
    /// NULL for a model, whose rate serves.
    math_engine_ode_rate_f64_fn acceleration;
    void* user_data;

    [[nodiscard]] std::size_t place(std::size_t i) const {
        return places != nullptr ? places[i] : i;
    }

    // Each moves the half of a phase that begins at its element `first`.

    void gather(const double* state, std::size_t first, double* half) const {
        if (places == nullptr) {
            std::copy_n(state + first, count, half);
            return;
        }
        for (std::size_t i = 0; i < count; ++i) {
            half[i] = state[places[first + i]];
        }
    }

    void scatter(const double* half, std::size_t first, double* state) const {
        if (places == nullptr) {
            std::copy_n(half, count, state + first);
            return;
        }
        for (std::size_t i = 0; i < count; ++i) {
            state[places[first + i]] = half[i];
        }
    }

    /// The first-order form of a caller's acceleration, as a `math_engine_ode_rate_f64_fn`.
    static math_engine_status_t rate(double time, const double* state, std::size_t /*count*/,
                                     void* coordinates, double* out_rate) {
        const auto& self = *static_cast<const Coordinates*>(coordinates);
        self.gather(state, self.count, out_rate);
        return self.acceleration(time, state, self.count, self.user_data, out_rate + self.count);
    }
};

} // namespace math_engine::ode::symplectic
