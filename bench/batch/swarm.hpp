// Many bodies as a structure of arrays, with all that a batch call on them needs.
#pragma once

#include <math_engine/math_engine_batch.h>

#include <cstdint>
#include <vector>

namespace bench {

struct Swarm {
    /// Balls on slightly different courses. Unless `rigid`, they have only what linear motion
    /// reads.
    Swarm(std::size_t count, bool rigid);
    Swarm(const Swarm&) = delete;
    Swarm& operator=(const Swarm&) = delete;

    /// Scatters the speeds and spins over a 6 x 4 table, and gives the Balls a lift. They take
    /// their coefficients from that table if `tabulated`, and otherwise keep constant ones.
    void scatter(bool tabulated);

    /// Each returns how many bodies failed.
    std::size_t propagate(const Swarm& out, double* out_error_bounds);
    std::size_t step(std::uint32_t method, const Swarm& out);
    std::size_t step(std::uint32_t method) { return step(method, *this); }

    static constexpr double interval = 0.001; ///< A quarter of a radian of the spin.

    math_engine_context_t context;
    math_engine_batch_range_t range;
    math_engine_batch_state_f64_t state;

  private:
    double* add_array(double value, double spread);

    std::vector<std::vector<double>> arrays_;
    std::vector<math_engine_status_t> statuses_;
    std::vector<double> workspace_;
    math_engine_projectile_f64_t ball_;
    math_engine_batch_projectile_f64_t balls_;
};

} // namespace bench
