// One step of Radau IIA with many stages (Hairer and Wanner, Solving Ordinary Differential
// Equations II, IV.5), for where stiffness would keep a Taylor series short. Its result is the
// collocation polynomial, which is accurate all through the step and so can stand in for a series.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "reference/ode/matrix.hpp"
#include "reference/ode/polynomial.hpp"

namespace reference::ode {

class Collocation {
  public:
    /// The derivative by the offset into the step. Values past the components are ignored.
    using Slope = std::function<Numbers(const Number& offset, const Numbers& y)>;

    struct Attempt {
        Expansion y{};              ///< In the offset; empty if the step failed.
        std::vector<Size> errors{}; ///< Estimated, for each component.
        Size factor = 0.25;         ///< By which the next step should be longer.
    };

    /// The degree of the polynomial is the number of stages.
    explicit Collocation(std::size_t stages);

    /// A component's error is held near `tolerance` times its size, or times `unit` if larger.
    Attempt attempt(const Slope& f, const Numbers& y, const Number& step, Size tolerance,
                    Size unit);

    /// As Series::work(), without that of the slopes.
    double work() const { return work_; }

  private:
    /// For each stage, a vector of components.
    using Stages = std::vector<Numbers>;

    struct Step {
        const Slope& f;
        const Numbers& y;
        const Number& length;
        std::vector<Size> scales;
    };

    std::optional<Stages> solve_stages(const Step& step, Size tolerance);
    bool linearise(const Step& step, const Stages& changes, const Stages& slopes, Matrix& newton);
    Stages product(const std::vector<Numbers>& matrix, const Stages& stages);

    Numbers nodes_;                    ///< In (0, 1].
    std::vector<Numbers> integration_; ///< The Runge-Kutta matrix.
    /// From a change at each node to the Legendre coefficients of that change over the offset.
    std::vector<Numbers> to_legendre_;
    std::vector<Numbers> to_powers_;
    double work_ = 0;
};

} // namespace reference::ode
