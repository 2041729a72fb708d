#include "reference/ode/collocation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "reference/ode/operations.hpp"

namespace reference::ode {
namespace {

/// A multiplication in hardware, as a share of one in MPFR.
constexpr double hardware_share = 1.0 / 16;

Matrix::Entry entry_of(const Number& x) {
    return mpfr_get_ld(x.raw(), MPFR_RNDN);
}

/// Legendre's polynomials 0 to n, at x in [-1, 1].
Numbers legendre(std::size_t n, const Number& x) {
    Numbers p{1, x};
    for (double k = 1; p.size() <= n; ++k) {
        p.push_back(((2 * k + 1) * x * p.back() - k * p[p.size() - 2]) / (k + 1));
    }
    return p;
}

/// The jth zero of P(s) - P(s - 1), from the right, by Newton's method from Chebyshev's.
Number radau_point(std::size_t s, std::size_t j) {
    const auto n = static_cast<double>(s);
    Number x = std::cos(2 * std::numbers::pi * static_cast<double>(j) / (2 * n - 1));
    for (int i = 0; j > 0 && i < 16; ++i) {
        const Numbers p = legendre(s, x);
        x = x - (p[s] - p[s - 1]) * (1 + x) / (n * (p[s] + p[s - 1]));
    }
    return x;
}

} // namespace

// Radau's quadrature is exact to degree 2 s - 2, so it gives the Legendre coefficients of the
// polynomial through s values. Every matrix goes by way of those, and so is well conditioned.
Collocation::Collocation(std::size_t stages)
    : to_legendre_(stages, Numbers(stages)), to_powers_(stages, Numbers(stages)) {
    const auto s = static_cast<double>(stages);
    std::vector<Numbers> integrals; // Of each of Legendre's polynomials, up to each node.
    for (std::size_t j = 0; j < stages; ++j) {
        const Number x = radau_point(stages, j);
        const Numbers p = legendre(stages, x);
        const Number weight = (1 + x) / (2 * s * s * p[stages - 1] * p[stages - 1]);
        nodes_.push_back((1 + x) / 2);
        integrals.push_back({nodes_.back()});
        for (std::size_t k = 0; k < stages; ++k) {
            const auto odd = static_cast<double>(2 * k + 1);
            to_legendre_[k][j] = odd * weight * p[k];
            if (k > 0) {
                integrals.back().push_back((p[k + 1] - p[k - 1]) / (2 * odd));
            }
        }
    }
    integration_ = product(integrals, to_legendre_);
    for (std::size_t k = 0; k < stages; ++k) {
        Number coefficient = k % 2 == 0 ? 1 : -1;
        for (std::size_t m = 0; m < stages; ++m) {
            to_legendre_[k][m] = to_legendre_[k][m] / nodes_[m];
            to_powers_[m][k] = coefficient;
            const auto next = static_cast<double>(m + 1);
            const auto degree = static_cast<double>(k);
            coefficient = coefficient * ((next - 1 - degree) * (next + degree)) / (next * next);
        }
    }
}

Collocation::Stages Collocation::product(const std::vector<Numbers>& matrix, const Stages& stages) {
    Stages result(matrix.size(), Numbers(stages[0].size()));
    Number term;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        for (std::size_t j = 0; j < stages.size(); ++j) {
            for (std::size_t c = 0; c < result[i].size(); ++c) {
                mpfr_mul(term.raw(), matrix[i][j].raw(), stages[j][c].raw(), MPFR_RNDN);
                result[i][c] += term;
            }
        }
    }
    work_ += static_cast<double>(matrix.size() * stages.size() * stages[0].size());
    return result;
}

// The unknowns are ordered by component, so that a banded Jacobian gives a banded matrix. False if
// a mode grows too fast for the step: the method would damp it, and in both passes alike.
bool Collocation::linearise(const Step& step, const Stages& changes, const Stages& slopes,
                            Matrix& newton) {
    const std::size_t s = nodes_.size();
    const std::size_t n = step.y.size();
    double count = 0;
    newton = Matrix(n * s);
    for (std::size_t j = 0; j < s; ++j) {
        Matrix jacobian(n); // Times the step.
        Numbers y = step.y + changes[j];
        for (std::size_t by = 0; by < n; ++by) {
            const Size nudge =
                std::sqrt(rounding()) * std::max(y[by].size(), 1e-6L * step.scales[by]);
            const Number value = std::exchange(y[by], y[by] + number_of_size(nudge));
            const Numbers nudged = step.f(nodes_[j] * step.length, y);
            const Number per_nudge = step.length / (y[by] - value);
            y[by] = value;
            for (std::size_t of = 0; of < n; ++of) {
                if (nudged[of] != slopes[j][of]) {
                    jacobian(of, by) = entry_of((nudged[of] - slopes[j][of]) * per_nudge);
                }
            }
        }
        if ((j == 0 || j == s - 1) && !(jacobian.growth_rate(count) < static_cast<Size>(s) / 4)) {
            work_ += hardware_share * count;
            return false;
        }
        for (std::size_t i = 0; i < s; ++i) {
            const Size weight = entry_of(integration_[i][j]);
            for (std::size_t of = 0; of < n; ++of) {
                for (std::size_t by = 0; by < n; ++by) {
                    newton(of * s + i, by * s + j) =
                        (of == by && i == j ? 1 : 0) - weight * jacobian(of, by);
                }
            }
        }
    }
    work_ += hardware_share * (count + newton.factor()) + static_cast<double>(2 * s * n * n);
    return true;
}

// Newton's method. Its residuals have every digit, so the matrix needs only a few.
std::optional<Collocation::Stages> Collocation::solve_stages(const Step& step, Size tolerance) {
    const std::size_t s = nodes_.size();
    const std::size_t n = step.y.size();
    Stages changes(s, Numbers(n));
    Matrix newton;
    Size last = HUGE_VALL;
    bool is_stale = true;
    for (int iteration = 0; iteration < 12 + WorkingPrecision::bits() / 12; ++iteration) {
        Stages slopes;
        for (std::size_t j = 0; j < s; ++j) {
            slopes.push_back(step.f(nodes_[j] * step.length, step.y + changes[j]));
            slopes.back().resize(n);
        }
        if (!std::ranges::all_of(slopes, is_finite) ||
            (is_stale && !linearise(step, changes, slopes, newton))) {
            break;
        }
        const Stages integrals = product(integration_, slopes);
        std::vector<Matrix::Entry> correction(n * s);
        for (std::size_t i = 0; i < n * s; ++i) {
            correction[i] = entry_of(step.length * integrals[i % s][i / s] - changes[i % s][i / s]);
        }
        newton.solve(correction);
        Size largest = 0;
        for (std::size_t i = 0; i < n * s; ++i) {
            changes[i % s][i / s] += number_of_size(correction[i]);
            const Size relative = std::abs(correction[i]) / step.scales[i / s];
            largest = relative <= largest ? largest : std::isnan(relative) ? HUGE_VALL : relative;
        }
        work_ += static_cast<double>(16 * n * s);
        if (largest <= tolerance / 16) {
            return changes;
        }
        if (!(largest < last)) {
            break;
        }
        is_stale = largest > 1e-3L * last;
        last = largest;
    }
    return std::nullopt;
}

Collocation::Attempt Collocation::attempt(const Slope& f, const Numbers& y, const Number& step,
                                          Size tolerance, Size unit) {
    const std::size_t s = nodes_.size();
    Step problem{f, y, step, {}};
    for (const Number& component : y) {
        problem.scales.push_back(std::max(unit, component.size()));
    }
    const std::optional<Stages> changes = solve_stages(problem, tolerance);
    if (!changes) {
        return {};
    }
    // The last two coefficients overstate the error some hundred times. They also show what the
    // step before has left in the fast modes, s times larger, whatever this step's length.
    const Stages coefficients = product(to_legendre_, *changes);
    Attempt result;
    Size excess = 0;
    for (std::size_t i = 0; i < y.size(); ++i) {
        result.errors.push_back(coefficients[s - 1][i].size() + coefficients[s - 2][i].size());
        excess = std::max(excess, result.errors[i] /
                                      (static_cast<Size>(s) * tolerance * problem.scales[i]));
    }
    result.factor = std::clamp<Size>(std::pow(excess, -1 / static_cast<Size>(s - 1)), 0.25, 3);
    if (excess > 32) {
        return result;
    }
    for (const Number& component : y) {
        result.y.push_back({component});
    }
    Number power = 1;
    for (const Numbers& row : product(to_powers_, coefficients)) {
        power *= step;
        for (std::size_t i = 0; i < y.size(); ++i) {
            result.y[i].push_back(row[i] / power);
        }
    }
    return result;
}

} // namespace reference::ode
