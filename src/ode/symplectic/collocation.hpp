// Dense output for a step of x'' = a(t, x) whose stages are too rough to give it.
//
// The accelerations at some points of the step are interpolated and integrated twice. The first
// round has only the two ends. Each further one takes the positions at its points from the round
// before, which gains two orders.
#pragma once

#include "ode/dense.hpp"
#include "ode/symplectic/coordinates.hpp"
#include "ode/symplectic/splitting.hpp"

#include <array>

namespace math_engine::ode::symplectic {

// Near Lobatto's points, where interpolation is well conditioned.
inline constexpr std::array ends{0.0, 1.0};
inline constexpr std::array three_inside{0.0, 0.172673, 0.5, 0.827327, 1.0};
inline constexpr std::array four_inside{0.0, 0.117472, 0.357384, 0.642616, 0.882528, 1.0};
inline constexpr std::array seven_inside{0.0,      0.050121, 0.161407, 0.318441, 0.5,
                                         0.681559, 0.838593, 0.949879, 1.0};

inline constexpr std::size_t most_rows = seven_inside.size() + 1;

/// Turns a polynomial's values at the points into its coefficients (Bjorck and Pereyra).
template <const auto& Points>
inline void interpolate_at(double* terms) {
    constexpr std::size_t count = Points.size();
    static constexpr auto inverse_gaps = [] {
        std::array<std::array<double, count>, count> inverses{};
        for (std::size_t k = 1; k < count; ++k) {
            for (std::size_t j = k; j < count; ++j) {
                inverses[k][j] = 1 / (Points[j] - Points[j - k]);
            }
        }
        return inverses;
    }();
    for (std::size_t k = 1; k < count; ++k) {
        for (std::size_t j = count - 1; j >= k; --j) {
            terms[j] = (terms[j] - terms[j - 1]) * inverse_gaps[k][j];
        }
    }
    for (std::size_t k = count - 1; k-- > 1;) {
        for (std::size_t j = k; j + 1 < count; ++j) {
            terms[j] -= Points[k] * terms[j + 1];
        }
    }
}

/// The power rows of h times the integral of `count` terms. Returns how far they miss `change`.
inline double integrate(const double* terms, std::size_t count, double h, double change,
                        double* rows) {
    double sum = 0;
    for (std::size_t k = count; k-- > 0;) {
        sum += rows[k] = h / static_cast<double>(k + 1) * terms[k];
    }
    return change - sum;
}

/// The rows of the position at `x` in the state, and of its velocity at `v`. Each is bent to the
/// step's own result, by a smooth step that keeps its derivatives at both ends.
template <const auto& Points>
inline void fit(const array::Trial& trial, std::size_t x, std::size_t v) {
    constexpr std::size_t count = Points.size();
    double acceleration[count] = {trial.slopes[0][v]};
    for (std::size_t j = 1; j + 1 < count; ++j) {
        acceleration[j] = trial.slopes[first_spare + j - 1][v];
    }
    acceleration[count - 1] = trial.slopes[result_stage][v];
    interpolate_at<Points>(acceleration);

    double velocity[1 + most_rows] = {trial.origin[v]};
    double* const v_rows = velocity + 1;
    double miss =
        integrate(acceleration, count, trial.h, trial.result[v] - trial.origin[v], v_rows);
    v_rows[1] += 3 * miss;
    v_rows[2] -= 2 * miss;

    double x_rows[most_rows] = {};
    miss = integrate(velocity, std::max<std::size_t>(count, 3) + 1, trial.h,
                     trial.result[x] - trial.origin[x], x_rows);
    x_rows[2] += 10 * miss;
    x_rows[3] -= 15 * miss;
    x_rows[4] += 6 * miss;

    for (std::size_t k = 0; k < trial.row_count; ++k) {
        trial.rows[k * trial.stride + x] = x_rows[k];
        trial.rows[k * trial.stride + v] = v_rows[k];
    }
}

template <const auto& Points>
inline Status collocate(array::Trial& trial) {
    for (std::size_t j = 1; j + 1 < Points.size(); ++j) {
        double* const slope = trial.slopes[first_spare + j - 1];
        MATH_ENGINE_TRY(trial.state_at(Points[j], trial.stage));
        std::fill_n(slope, trial.rate.count, unwritten);
        MATH_ENGINE_TRY(trial.rate.evaluate(trial.time_at(Points[j]), trial.stage, slope));
        MATH_ENGINE_TRY(is_finite(slope, trial.rate.count) ? ok : array::non_finite_rate(trial));
    }
    const Coordinates& coordinates = *trial.coordinates;
    for (std::size_t i = 0; i < coordinates.count; ++i) {
        fit<Points>(trial, coordinates.place(i), coordinates.place(coordinates.count + i));
    }
    return ok;
}

template <const auto&... Rounds>
struct Collocation {
    static constexpr std::size_t most_points = std::max({Rounds.size()...});
    /// A record of dense output tells power rows by their number.
    static constexpr std::size_t rows = std::max(most_points, most_nested_rows) + 1;

    static Status make_dense(array::Trial& trial) {
        Status status = collocate<ends>(trial);
        ((status = status == ok ? collocate<Rounds>(trial) : status), ...);
        return status;
    }
};

} // namespace math_engine::ode::symplectic
