// The polynomial of a step of Radau IIA, which is 0 at the step's start and has the stages'
// increments at the nodes. Each table here maps those increments to something of it.
#pragma once

#include "ode/dense.hpp"
#include "ode/implicit/octet.hpp"

namespace math_engine::ode::implicit {

struct Collocation : Tableau {
    /// The lanes of `probes`. Slopes are by the step's fraction.
    enum Probe : std::size_t { start_slope, end_slope, middle, middle_slope };

    double widest_gap = 0;
    /// The polynomial that is 1 at node j is this times x times the distances to the other nodes.
    double scales[most_stages]{};
    Column probes[most_stages]{};
    Column rows[most_stages]{}; ///< The nested rows of ode/dense.hpp, times h.
    Column tilt{1}; ///< Those of x (1 - x)^6, which changes the slope at the start alone.

    constexpr explicit Collocation(const Tableau& tableau) : Tableau(tableau) {
        for (std::size_t r = 1; r < most_nested_rows; ++r) {
            multiply_rows(tilt, 1);
        }
        for (std::size_t j = 0; j < stages; ++j) {
            widest_gap = std::max(widest_gap, c[j] - (j > 0 ? c[j - 1] : 0));
            scales[j] = 1 / basis(j, c[j]).value;
            probes[j][start_slope] = scales[j] * basis(j, 0).slope;
            probes[j][end_slope] = scales[j] * basis(j, 1).slope;
            probes[j][middle] = scales[j] * basis(j, 0.5).value;
            probes[j][middle_slope] = scales[j] * basis(j, 0.5).slope;
            rows[j][0] = scales[j];
            for (std::size_t k = 0; k < stages; ++k) {
                if (k != j) {
                    multiply_rows(rows[j], c[k]);
                }
            }
        }
    }

    [[nodiscard]] constexpr std::size_t order() const { return 2 * stages - 1; }

    /// The increments of a step that follows this one and is `ratio` times as long, at its `nodes`.
    template <class L>
    void extrapolate(const Column& nodes, double ratio, Column* out) const {
        const Octet<L> x = Octet<L>::all(1) + ratio * Octet<L>::load(nodes);
        Octet<L> earlier = x;
        for (std::size_t j = 0; j < stages; ++j) {
            (scales[j] * earlier).store(out[j]);
            earlier = earlier * (x - Octet<L>::all(c[j]));
        }
        Octet<L> later = Octet<L>::all(1);
        for (std::size_t j = stages; j-- > 0;) {
            (Octet<L>::load(out[j]) * later - Octet<L>::all(j + 1 == stages ? 1 : 0)).store(out[j]);
            later = later * (x - Octet<L>::all(c[j]));
        }
    }

  private:
    [[nodiscard]] constexpr Interpolated<double> basis(std::size_t j, double x) const {
        Interpolated<double> product{x, 1};
        for (std::size_t k = 0; k < stages; ++k) {
            if (k != j) {
                product = {product.value * (x - c[k]), product.slope * (x - c[k]) + product.value};
            }
        }
        return product;
    }

    /// By x - root.
    static constexpr void multiply_rows(Column& nested, double root) {
        for (std::size_t r = most_nested_rows - 1; r-- > 0;) {
            nested[r + 1] += followed_by_s[r] ? nested[r] : -nested[r];
            nested[r] *= followed_by_s[r] ? -root : 1 - root;
        }
    }
};

inline constexpr Collocation collocations[] = {Collocation(tableaux::radau_5),
                                               Collocation(tableaux::radau_9),
                                               Collocation(tableaux::radau_13)};

inline const Collocation& with_stages(std::uint64_t stages) {
    return collocations[(stages - 3) / 2];
}

} // namespace math_engine::ode::implicit
