// The constants of Radau IIA against their definitions, in rational arithmetic. Collocation at the
// roots of this polynomial has order 2s - 1 (Hairer and Wanner, II, IV.5).
#include "ode/implicit/collocation.hpp"

#include <gmpxx.h>
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace math_engine::ode::implicit {
namespace {

using Exact = mpq_class;
using Coefficients = std::vector<Exact>; ///< From the constant on.

Coefficients times_factor(Coefficients p, const Exact& root) {
    p.insert(p.begin(), 0);
    for (std::size_t k = 0; k + 1 < p.size(); ++k) {
        p[k] -= root * p[k + 1];
    }
    return p;
}

Coefficients derivative_of(Coefficients p) {
    for (std::size_t k = 0; k < p.size(); ++k) {
        p[k] *= k;
    }
    return {p.begin() + 1, p.end()};
}

Coefficients integral_of(Coefficients p) {
    for (std::size_t k = 0; k < p.size(); ++k) {
        p[k] /= k + 1;
    }
    return times_factor(p, 0);
}

Exact value_of(const Coefficients& p, const Exact& x) {
    Exact sum;
    for (std::size_t k = p.size(); k-- > 0;) {
        sum = sum * x + p[k];
    }
    return sum;
}

/// It is 1 at node j, and 0 at the others.
Coefficients lagrange(const std::vector<Exact>& nodes, std::size_t j) {
    Coefficients p{1};
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        p = k == j ? p : times_factor(p, nodes[k]);
    }
    const Exact there = value_of(p, nodes[j]);
    for (Exact& coefficient : p) {
        coefficient /= there;
    }
    return p;
}

/// The roots of the (s - 1)-th derivative of x^(s - 1) (x - 1)^s, by Newton's method.
std::vector<Exact> nodes_near(const Tableau& tableau) {
    Coefficients p{1};
    for (std::size_t k = 0; k < 2 * tableau.stages - 1; ++k) {
        p = times_factor(p, k < tableau.stages ? 1 : 0);
    }
    for (std::size_t k = 1; k < tableau.stages; ++k) {
        p = derivative_of(p);
    }
    std::vector<Exact> nodes(tableau.c, tableau.c + tableau.stages);
    for (Exact& x : nodes) {
        x -= value_of(p, x) / value_of(derivative_of(p), x);
        EXPECT_LT(std::abs(value_of(p, x).get_d() / value_of(derivative_of(p), x).get_d()), 1e-30);
    }
    return nodes;
}

bool is_nearest(double value, const Exact& exact) {
    const auto distance = [&](double x) -> Exact { return abs(Exact(x) - exact); };
    return distance(value) <= distance(std::nextafter(value, HUGE_VAL)) &&
           distance(value) <= distance(std::nextafter(value, -HUGE_VAL));
}

class Radau : public testing::TestWithParam<std::size_t> {
  protected:
    const Collocation& tableau = with_stages(GetParam());
    const std::size_t stages = GetParam();
    const std::vector<Exact> nodes = nodes_near(tableau);
};

TEST_P(Radau, HasTheNearestDoublesForItsNodesAndMatrix) {
    ASSERT_EQ(tableau.stages, stages);
    for (std::size_t j = 0; j < stages; ++j) {
        EXPECT_TRUE(is_nearest(tableau.c[j], nodes[j])) << j;
        EXPECT_TRUE(j == 0 || tableau.c[j - 1] < tableau.c[j]);
        const Coefficients integral = integral_of(lagrange(nodes, j));
        for (std::size_t i = 0; i < stages; ++i) {
            EXPECT_TRUE(is_nearest(tableau.a[j][i], value_of(integral, nodes[i]))) << i << j;
        }
    }
}

/// For y' = z y, the modes must solve (I - z A) x = r. That is a rational function of z of degree
/// s, so more than 2s values settle it.
TEST_P(Radau, HasModesThatSolveNewtonsSystem) {
    for (int k = -10; k <= 10; ++k) {
        const Exact z = k * std::abs(k) / 4.0;
        for (std::size_t j = 0; j < stages; ++j) {
            std::vector<Exact> x(stages);
            double terms = 0;
            for (std::size_t m = 0; m < tableau.modes(); ++m) {
                const Exact a = tableau.to_modes[j][m];
                const Exact b = tableau.to_modes[j][4 + m];
                const Exact c = tableau.shifts[m] - z;
                const Exact d = tableau.shifts[4 + m];
                const Exact real = (a * c + b * d) / (c * c + d * d);
                const Exact imaginary = (b * c - a * d) / (c * c + d * d);
                terms += std::abs(real.get_d()) + std::abs(imaginary.get_d());
                for (std::size_t i = 0; i < stages; ++i) {
                    x[i] +=
                        tableau.from_real[m][i] * real + tableau.from_imaginary[m][i] * imaginary;
                }
            }
            for (std::size_t i = 0; i < stages; ++i) {
                Exact residual = x[i] - (i == j ? 1 : 0);
                for (std::size_t l = 0; l < stages; ++l) {
                    residual -= z * tableau.a[l][i] * x[l];
                }
                EXPECT_LE(std::abs(residual.get_d()), 0x1p-50 * terms * (1 + std::abs(z.get_d())));
            }
        }
    }
}

TEST_P(Radau, ReadsItsPolynomialRightly) {
    std::vector<Exact> points = nodes;
    points.emplace_back(0);
    for (std::size_t j = 0; j < stages; ++j) {
        const Coefficients p = lagrange(points, j);
        const auto expect = [](double value, const Exact& exact) {
            EXPECT_NEAR(value, exact.get_d(), 0x1p-47 * (1 + std::abs(exact.get_d())));
        };
        expect(tableau.probes[j][Collocation::start_slope], value_of(derivative_of(p), 0));
        expect(tableau.probes[j][Collocation::end_slope], value_of(derivative_of(p), 1));
        expect(tableau.probes[j][Collocation::middle], value_of(p, 0.5));
        expect(tableau.probes[j][Collocation::middle_slope], value_of(derivative_of(p), 0.5));
        for (int k = 1; k <= 8; ++k) {
            const auto row = [&](std::size_t r) { return tableau.rows[j][r]; };
            expect(interpolate(0.0, row, most_nested_rows, 1, k / 8.0).value, value_of(p, k / 8.0));
        }
    }
}

TEST_P(Radau, TiltsItsStartAlone) {
    for (int k = 1; k <= 8; ++k) {
        const auto row = [&](std::size_t r) { return tableau.tilt[r]; };
        const double x = k / 8.0;
        EXPECT_DOUBLE_EQ(interpolate(0.0, row, most_nested_rows, 1, x).value,
                         x * std::pow(1 - x, 6));
    }
}

INSTANTIATE_TEST_SUITE_P(Stages, Radau, testing::Values(3, 5, 7));

} // namespace
} // namespace math_engine::ode::implicit
