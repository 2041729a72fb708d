// Stiff problems, for the claims and the races. Each has its rates, and gives the elements of its
// Jacobian to `set(row, column, value)`, so that every solver can store them in its own way.
//
// The first three and their final states are from the Test Set for IVP Solvers (University of
// Bari). A problem's `floor` is its absolute tolerance over its relative one.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

namespace verify::problems {

/// Robertson's three reactions.
struct Rober {
    static constexpr const char* name = "ROBER";
    static constexpr double duration = 1e11;
    static constexpr double floor = 1e-6;
    static constexpr std::array published{0.2083340149701255e-7, 0.8333360770334713e-13,
                                          0.9999999791665050};
    std::vector<double> start{1, 0, 0};

    static void rate(const double* y, double* out) {
        out[0] = -0.04 * y[0] + 1e4 * y[1] * y[2];
        out[2] = 3e7 * y[1] * y[1];
        out[1] = -out[0] - out[2];
    }

    static void jacobian(const double* y, const auto& set) {
        set(0, 0, -0.04), set(0, 1, 1e4 * y[2]), set(0, 2, 1e4 * y[1]);
        set(1, 0, 0.04), set(1, 1, -1e4 * y[2] - 6e7 * y[1]), set(1, 2, -1e4 * y[1]);
        set(2, 1, 6e7 * y[1]);
    }
};

/// Van der Pol's oscillator at mu = 1000.
struct Vdpol {
    static constexpr const char* name = "VDPOL";
    static constexpr double duration = 2000;
    static constexpr double floor = 1e-3;
    static constexpr std::array published{1.706167732170469, -0.8928097010248125e-3};
    std::vector<double> start{2, 0};

    static void rate(const double* y, double* out) {
        out[0] = y[1];
        out[1] = 1000 * (1 - y[0] * y[0]) * y[1] - y[0];
    }

    static void jacobian(const double* y, const auto& set) {
        set(0, 1, 1);
        set(1, 0, -2000 * y[0] * y[1] - 1), set(1, 1, 1000 * (1 - y[0] * y[0]));
    }
};

/// The response of a plant to light.
struct Hires {
    static constexpr const char* name = "HIRES";
    static constexpr double duration = 321.8122;
    static constexpr double floor = 1e-4;
    static constexpr std::array published{
        0.7371312573325668e-3, 0.1442485726316185e-3, 0.5888729740967575e-4, 0.1175651343283149e-2,
        0.2386356198831331e-2, 0.6238968252742796e-2, 0.2849998395185769e-2, 0.2850001604814231e-2};
    std::vector<double> start{1, 0, 0, 0, 0, 0, 0, 0.0057};

    static void rate(const double* y, double* out) {
        const double binding = 280 * y[5] * y[7];
        out[0] = -1.71 * y[0] + 0.43 * y[1] + 8.32 * y[2] + 0.0007;
        out[1] = 1.71 * y[0] - 8.75 * y[1];
        out[2] = -10.03 * y[2] + 0.43 * y[3] + 0.035 * y[4];
        out[3] = 8.32 * y[1] + 1.71 * y[2] - 1.12 * y[3];
        out[4] = -1.745 * y[4] + 0.43 * (y[5] + y[6]);
        out[5] = -binding + 0.69 * y[3] + 1.71 * y[4] - 0.43 * y[5] + 0.69 * y[6];
        out[6] = binding - 1.81 * y[6];
        out[7] = -out[6];
    }

    static void jacobian(const double* y, const auto& set) {
        set(0, 0, -1.71), set(0, 1, 0.43), set(0, 2, 8.32);
        set(1, 0, 1.71), set(1, 1, -8.75);
        set(2, 2, -10.03), set(2, 3, 0.43), set(2, 4, 0.035);
        set(3, 1, 8.32), set(3, 2, 1.71), set(3, 3, -1.12);
        set(4, 4, -1.745), set(4, 5, 0.43), set(4, 6, 0.43);
        set(5, 3, 0.69), set(5, 4, 1.71), set(5, 5, -280 * y[7] - 0.43), set(5, 6, 0.69);
        set(5, 7, -280 * y[5]);
        set(6, 5, 280 * y[7]), set(6, 6, -1.81), set(6, 7, 280 * y[5]);
        set(7, 5, -280 * y[7]), set(7, 6, 1.81), set(7, 7, -280 * y[5]);
    }
};

/// The Brusselator with diffusion along a line (Hairer and Wanner). Its two concentrations take
/// turns in the state, which makes the Jacobian a band.
struct Brusselator {
    static constexpr const char* name = "Brusselator";
    static constexpr double duration = 10;
    static constexpr double floor = 1;
    static constexpr std::size_t bandwidth = 2;
    std::vector<double> start;
    double diffusion;

    explicit Brusselator(std::size_t state_count) : start(state_count, 3) {
        const double gaps = static_cast<double>(state_count) / 2 + 1;
        diffusion = 0.02 * gaps * gaps;
        for (std::size_t i = 0; i < state_count; i += 2) {
            start[i] = 1 + std::sin(std::numbers::pi * static_cast<double>(i + 2) / gaps);
        }
    }

    void rate(const double* y, double* out) const {
        const std::size_t n = start.size();
        const double d = diffusion;
        constexpr double wall[] = {1, 3};
        for (std::size_t i = 0; i < n; i += 2) {
            const double* const left = i > 0 ? y + i - 2 : wall;
            const double* const right = i + 2 < n ? y + i + 2 : wall;
            const double u = y[i];
            const double v = y[i + 1];
            const double du = 1 + u * u * v - 4 * u + d * ((left[0] - u) + (right[0] - u));
            out[i + 1] = 3 * u - u * u * v + d * ((left[1] - v) + (right[1] - v));
            out[i] = du;
        }
    }

    void jacobian(const double* y, const auto& set) const {
        const std::size_t n = start.size();
        const double d = diffusion;
        for (std::size_t i = 0; i < n; i += 2) {
            const double u = y[i];
            const double v = y[i + 1];
            set(i, i, 2 * u * v - 4 - 2 * d), set(i, i + 1, u * u);
            set(i + 1, i, 3 - 2 * u * v), set(i + 1, i + 1, -u * u - 2 * d);
        }
        for (std::size_t i = 2; i < n; ++i) {
            set(i, i - 2, d), set(i - 2, i, d);
        }
    }
};

template <class Problem>
concept Banded = requires {
    Problem::bandwidth;
};

/// The largest error of a state, over its size plus the floor. It is NaN if one of them is.
inline double mixed_error(std::span<const double> state, std::span<const double> truth,
                          double floor) {
    double largest = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        const double error = std::abs(state[i] - truth[i]) / (floor + std::abs(truth[i]));
        largest = std::isnan(error) ? error : std::max(largest, error);
    }
    return largest;
}

} // namespace verify::problems
