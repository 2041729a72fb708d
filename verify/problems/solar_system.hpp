// The Sun and the five outer planets, from Hairer, Lubich and Wanner, Geometric Numerical
// Integration. In astronomical units, days and solar masses.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>

namespace verify::problems::solar_system {

inline constexpr std::size_t bodies = 6;
inline constexpr std::size_t coordinates = 3 * bodies;
inline constexpr double gravitation = 2.95912208286e-4;
inline constexpr double year = 365.25;

/// The Sun's has those of the inner planets too.
inline constexpr double masses[bodies] = {1.00000597682,      0.000954786104043,  0.000285583733151,
                                          0.0000437273164546, 0.0000517759138449, 1 / 1.3e8};

// clang-format off
/// The positions, and then the velocities.
inline constexpr double start[2 * coordinates] = {
      0,           0,           0,
     -3.5023653,  -3.8169847,  -1.5507963,
      9.0755314,  -3.0458353,  -1.6483708,
      8.3101420, -16.2901086,  -7.2521278,
     11.4707666, -25.7294829, -10.8169456,
    -15.5387357, -25.2225594,  -3.1902382,
      0,           0,           0,
      0.00565429, -0.00412490, -0.00190589,
      0.00168318,  0.00483525,  0.00192462,
      0.00354178,  0.00137102,  0.00055029,
      0.00288930,  0.00114527,  0.00039677,
      0.00276725, -0.00170702, -0.00136504};
// clang-format on

inline void accelerate(const double* x, double* out) {
    double a[coordinates] = {};
    for (std::size_t i = 0; i < bodies; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double d[] = {x[3 * j] - x[3 * i], x[3 * j + 1] - x[3 * i + 1],
                                x[3 * j + 2] - x[3 * i + 2]};
            const double square = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
            const double pull = gravitation / (square * std::sqrt(square));
            for (std::size_t k = 0; k < 3; ++k) {
                a[3 * i + k] += masses[j] * pull * d[k];
                a[3 * j + k] -= masses[i] * pull * d[k];
            }
        }
    }
    for (std::size_t i = 0; i < coordinates; ++i) {
        out[i] = a[i];
    }
}

inline long double energy(std::span<const double> state) {
    const auto wide = [&](std::size_t i) -> long double { return state[i]; };
    long double sum = 0;
    for (std::size_t i = 0; i < bodies; ++i) {
        for (std::size_t k = coordinates + 3 * i; k < coordinates + 3 * i + 3; ++k) {
            sum += masses[i] * wide(k) * wide(k) / 2;
        }
        for (std::size_t j = 0; j < i; ++j) {
            const auto apart = [&](std::size_t k) { return wide(3 * j + k) - wide(3 * i + k); };
            sum -= gravitation / std::hypot(apart(0), apart(1), apart(2)) * masses[i] * masses[j];
        }
    }
    return sum;
}

} // namespace verify::problems::solar_system
