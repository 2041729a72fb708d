// The pair RK5(4)7M of Dormand and Prince (1980), with Shampine's dense output of order 4.
// Numerators and denominators are exact in a double, so each quotient is correctly rounded.
#pragma once

#include <cstddef>

namespace math_engine::tableaux {

struct DormandPrince54 {
    static constexpr unsigned order = 5;
    /// The row of `a` that holds the weights: this stage is the result, and the next first stage.
    static constexpr std::size_t result_stage = 6;
    static constexpr std::size_t stages = 7;

    static constexpr double c[stages] = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};

    static constexpr double a[stages][stages] = {
        {},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
    };

    /// The weights of order 5 less those of order 4.
    static constexpr double error[stages] = {
        71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40};

    /// At a fraction s of a step, with t = 1 - s and d_j the slopes weighted by row j, the dense
    /// output is the cubic Hermite interpolant plus h s^2 t^2 (d_0 + s (d_1 + t (d_2 + s d_3))).
    static constexpr double dense[1][stages] = {
        {-12715105075.0 / 11282082432, 0, 87487479700.0 / 32700410799, -10690763975.0 / 1880347072,
         701980252875.0 / 199316789632, -1453857185.0 / 822651844, 69997945.0 / 29380423},
    };
};

} // namespace math_engine::tableaux
